"""Deploy an earlier version of a monitor again."""

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.monitors import MONITOR_ROLLBACK
from wayline.tui.cli import remote
from wayline.tui.cli.completion import monitor_argument
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.transfer import say_monitors
from wayline.tui.printing import say


@click.command("rollback", epilog="Example: wayline monitor rollback checkout 3")
@monitor_argument()
@click.argument("version", type=click.IntRange(1, 2**31 - 1), required=False)
@json_option
def command(name: str, version: int | None, as_json: bool) -> None:
    """Restore a version of a monitor's file as a new version, and deploy it.

    Without VERSION, that is the one before the current one, or the last of a monitor that was removed.
    """
    payload = remote.mutate(MONITOR_ROLLBACK(id=name, version=version))
    monitor = present(payload["monitor"])
    summary = present(payload["report"])
    if as_json:
        print_json({**monitor, "report": summary})
        return
    say_monitors(summary, diffs=True)
    say(f"`wayline pull` brings {monitor['path']} into your working copy.")
