"""Bring the service's changes into a working copy."""

from pathlib import Path

import click

from wayline.service.core.text import counted
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.remote import with_client
from wayline.tui.cli.transfer import describe, list_paths, moved_json, root_for
from wayline.tui.cli.waiting import waiting
from wayline.tui.printing import say


@click.command(epilog="Example: wayline pull && git diff")
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Where both sides changed a file, take the service's side.")
@json_option
def command(folder: Path | None, force: bool, as_json: bool) -> None:
    """Bring the service's changes, such as accepted proposals, into a working copy, byte for byte.

    A file that was changed here is never overwritten without --force.
    """
    from wayline.service.client import sync
    from wayline.service.client.address import find_address
    from wayline.tui.cli.set_aside import say_set_aside, set_aside_aligned

    root = root_for(folder)
    address = find_address(root)
    root.mkdir(parents=True, exist_ok=True)
    with waiting("Pulling"):
        moved = with_client(lambda client: sync.pull(client, root, force=force), address)
        aside = set_aside_aligned(root)
    if as_json:
        print_json(moved_json(moved) | {"setAside": aside})
        return
    list_paths(moved)
    say(f"Pulled {describe(moved)} from {moved.project}." if moved.written or moved.removed else "Nothing to pull.")
    say_set_aside(aside)
    if moved.left:
        say(f"{counted(len(moved.left), 'file')} changed here; `wayline push` sends that.", "yellow")
