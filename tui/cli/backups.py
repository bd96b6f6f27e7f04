"""What `wayline backup` and `wayline restore` share."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.host import server_urls, settings
from wayline.tui.cli.output import print_json, when
from wayline.tui.printing import progress, say

if TYPE_CHECKING:
    from wayline.service.backup.folder import Manifest


def local_folder(_context: click.Context, _parameter: click.Parameter, given: str | None) -> Path | None:
    if given is None:
        return None
    if "://" in given:
        raise click.BadParameter("a backup is a folder on this machine; copy it to or from a bucket with its own tools")
    return Path(given)


@contextmanager
def database_url(*, create: bool) -> Iterator[str]:
    """The URL of a team's database, or else of the home's embedded one, which runs while the block does."""
    from wayline.service.stack import control

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that nothing half done stays behind
    if url := server_urls.database():
        yield url
        return
    with control.embedded_database(settings.home(), create=create, report=progress) as url:
        yield url


def report(verb: str, folder: Path, manifest: "Manifest", as_json: bool) -> None:
    if as_json:
        summary = manifest.model_dump(mode="json", exclude={"format", "tables"})
        print_json({"path": str(folder.absolute()), "rows": manifest.rows} | summary)
        return
    say(f"{verb} {folder}", "green")
    say(f"  Taken       {when(manifest.taken_at.isoformat())}, by Wayline {manifest.wayline_version}")
    say(f"  Database    {manifest.rows:,} rows")
    say(f"  Evidence    {manifest.evidence_files:,} files")
    if manifest.missing_evidence_files:
        say(f"              {manifest.missing_evidence_files:,} more were missing from the store", "yellow")
    say(f"  Master key  {'in the backup, so keep that private' if manifest.has_key else 'not in the backup'}")
