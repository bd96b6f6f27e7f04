"""Copy the database, the master key and the evidence to a folder."""

from datetime import UTC, datetime
from pathlib import Path

import click

from wayline.service.host import extras
from wayline.tui.cli import backups
from wayline.tui.cli.output import json_option
from wayline.tui.cli.progress_bar import progress_bar


@click.command(epilog="Example: wayline backup /srv/backups/before-the-upgrade")
@click.argument("folder", required=False, callback=backups.local_folder)
@click.option("--without-key", is_flag=True, help="Leave the master key out, because you keep it elsewhere.")
@click.option("--allow-missing-evidence", is_flag=True, help="Go on if the store has lost evidence.")
@json_option
def command(folder: Path | None, without_key: bool, allow_missing_evidence: bool, as_json: bool) -> None:
    """Copy the database, the master key and the evidence of all projects to FOLDER, while Wayline runs or not.

    FOLDER must be new; by default it is made here, and named after the time. Use the service's settings: its
    WAYLINE_HOME, and its WAYLINE_DATABASE_URL, WAYLINE_EVIDENCE_URL and WAYLINE_MASTER_KEY if it has them.
    """
    extras.require("server")
    from wayline.service.backup.folder import require_new
    from wayline.service.backup.take import take

    folder = folder or Path(f"wayline-backup-{datetime.now(UTC):%Y%m%dT%H%M%SZ}")
    require_new(folder)
    with backups.database_url(create=False) as url, progress_bar("in all") as progress:
        manifest = take(url, folder, progress, with_key=not without_key, allow_missing=allow_missing_evidence)
    backups.report("Backed up to", folder, manifest, as_json)
