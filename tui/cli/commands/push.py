"""Send a working copy's changes to the service."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.client.operations.files import TOTALS
from wayline.service.client.operations.findings import CheckSummary
from wayline.service.core.errors import BadInput, WaylineError
from wayline.service.core.text import counted
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.remote import with_client
from wayline.tui.cli.transfer import root_for
from wayline.tui.cli.waiting import waiting
from wayline.tui.printing import progress, say

if TYPE_CHECKING:
    from wayline.service.client.client import Client


@click.command(epilog="Example: wayline push --mirror --dry-run --format markdown")
@click.argument(
    "folder", metavar="[DIR]", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option(
    "--dry-run", is_flag=True, help="Say what would change, where it would run and what would go stale; change nothing."
)
@click.option("--force", is_flag=True, help="Where both sides changed a file, keep this side, and list those files.")
@click.option("--mirror", is_flag=True, help="Make the service equal this tree, as a CI job does after a merge.")
@click.option("--override-branch", is_flag=True, help="Push although [push] branch in wayline.toml would refuse.")
@click.option(
    "--format", "form", type=click.Choice(["text", "markdown"]), default="text", help="markdown gives a comment."
)
@json_option
def command(
    folder: Path | None, dry_run: bool, force: bool, mirror: bool, override_branch: bool, form: str, as_json: bool
) -> None:
    """Send a working copy's features, step definitions, monitors and wayline.toml to the service.

    All files go or none. Only what this working copy once had is ever removed, unless --mirror is given.
    A mirror keeps what the service wrote and git has not had yet, and exits with 1 if git changed the same lines.
    The findings of `wayline check` and the verdicts of `wayline prove` go along, and never stop a push.
    """
    from wayline.service.client import mirror as mirroring
    from wayline.service.client import sync
    from wayline.service.client.address import find_address
    from wayline.tui.cli.findings import say_check, send_findings
    from wayline.tui.cli.push_report import as_markdown, pushed_json, say_pushed
    from wayline.tui.cli.verdicts import send_unsent

    if as_json and form == "markdown":
        raise BadInput("--json and --format markdown cannot both be given")
    root = root_for(folder)
    send = mirroring.mirror if mirror else sync.push

    async def push(client: "Client") -> tuple[sync.Pushed, dict[str, int], CheckSummary | None]:
        try:
            pushed = await send(client, root, dry_run=dry_run, force=force, override_branch=override_branch)
        except WaylineError as error:
            if error.code != "NO_SUCH_PROJECT" or dry_run or not await sync.create_project(client.address):
                raise
            progress(f"Created the project {client.address.project}.")
            pushed = await send(client, root, force=force, override_branch=override_branch)
        lists = await client.get(TOTALS())
        totals = {"features": lists["features"]["totalCount"], "scenarios": lists["scenarios"]["totalCount"]}
        check = None if dry_run else await send_findings(client, root)
        if not dry_run:
            await send_unsent(client, root)
        return pushed, totals, check

    with waiting("Pushing"):
        pushed, totals, check = with_client(push, find_address(root))
    if as_json:
        print_json({**pushed_json(pushed), **totals, "dryRun": dry_run, "check": check})
    elif form == "markdown":
        say(as_markdown(pushed, dry_run=dry_run))
    else:
        say_pushed(pushed, dry_run=dry_run)
        held = f"{counted(totals['features'], 'feature')} and {counted(totals['scenarios'], 'scenario')}"
        say(f"The project {pushed.project} has {held}.")
        if totals["features"]:  # A working copy may hold only monitors.
            say_check(check)
        if pushed.left and not mirror:
            left = counted(len(pushed.left), "file")
            say(f"{left} changed on the service; `wayline pull` brings that here.", "yellow")
    if pushed.conflicts:
        sys.exit(1)
