"""Send a working copy's changes to the service."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.client.operations.files import TOTALS
from wayline.service.client.operations.findings import CheckSummary
from wayline.service.core.errors import WaylineError
from wayline.service.core.text import counted
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.remote import with_client
from wayline.tui.cli.transfer import describe, list_paths, moved_json, root_for, say_write_summary
from wayline.tui.cli.waiting import waiting
from wayline.tui.printing import progress, say

if TYPE_CHECKING:
    from wayline.service.client.client import Client


@click.command(epilog="Example: wayline push --dry-run")
@click.argument(
    "folder", metavar="[DIR]", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option(
    "--dry-run", is_flag=True, help="Say what would change, where it would run and what would go stale; change nothing."
)
@click.option("--force", is_flag=True, help="Where both sides changed a file, keep this side.")
@json_option
def command(folder: Path | None, dry_run: bool, force: bool, as_json: bool) -> None:
    """Send a working copy's features, step definitions, monitors and wayline.toml to the service.

    All files go or none. Only what this working copy once had is ever removed.
    The findings of `wayline check` go along, and never stop a push.
    """
    from wayline.service.client import sync
    from wayline.service.client.address import find_address
    from wayline.tui.cli.findings import say_check, send_findings

    root = root_for(folder)

    async def push(client: "Client") -> tuple[sync.Pushed, dict[str, int], CheckSummary | None]:
        try:
            moved = await sync.push(client, root, dry_run=dry_run, force=force)
        except WaylineError as error:
            if error.code != "NO_SUCH_PROJECT" or dry_run or not await sync.create_project(client.address):
                raise
            progress(f"Created the project {client.address.project}.")
            moved = await sync.push(client, root, force=force)
        lists = await client.get(TOTALS())
        totals = {"features": lists["features"]["totalCount"], "scenarios": lists["scenarios"]["totalCount"]}
        check = None if dry_run else await send_findings(client, root)
        return moved, totals, check

    with waiting("Pushing"):
        moved, totals, check = with_client(push, find_address(root))
    if as_json:
        print_json({**moved_json(moved), **moved.report, **totals, "dryRun": dry_run, "check": check})
        return
    list_paths(moved)
    if moved.written or moved.removed:
        say(f"{'Would push' if dry_run else 'Pushed'} {describe(moved)}.")
    else:
        say("Nothing to push.")
    say_write_summary(moved.report, dry_run=dry_run)
    held = f"{counted(totals['features'], 'feature')} and {counted(totals['scenarios'], 'scenario')}"
    say(f"The project {moved.project} has {held}.")
    if totals["features"]:  # A working copy may hold only monitors.
        say_check(check)
    if moved.left:
        say(f"{counted(len(moved.left), 'file')} changed on the service; `wayline pull` brings that here.", "yellow")
