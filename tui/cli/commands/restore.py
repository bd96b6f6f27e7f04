"""Restore a backup into a new home or an empty database."""

from pathlib import Path

import click

from wayline.service.host import extras
from wayline.tui.cli import backups
from wayline.tui.cli.output import json_option
from wayline.tui.cli.progress_bar import progress_bar


@click.command(epilog="Example: WAYLINE_HOME=~/restored wayline restore /srv/backups/before-the-upgrade")
@click.argument("folder", callback=backups.local_folder)
@click.option("--check", "only_check", is_flag=True, help="Only check that the backup is whole. It needs no database.")
@click.option("--without-key", is_flag=True, help="Neither restore the master key nor ask for it.")
@json_option
def command(folder: Path, only_check: bool, without_key: bool, as_json: bool) -> None:
    """Restore the database, the master key and the evidence from FOLDER, which `wayline backup` made.

    Run it with the settings that the service will have, before that first starts. It never overwrites data, and
    migrates the backup of an earlier Wayline.
    """
    extras.require("server")
    from wayline.service.backup.restore import check, restore

    with progress_bar("in all") as progress:
        manifest = check(folder, progress)
        if not only_check:
            with backups.database_url(create=True) as url:
                restore(url, folder, manifest, progress, with_key=not without_key)
    backups.report("Found nothing wrong with" if only_check else "Restored", folder, manifest, as_json)
