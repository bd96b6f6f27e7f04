"""Have the assistant propose a repair of a failing monitor."""

from pathlib import Path

import click

from wayline.service.client.operations.assistant import MONITOR_REPAIR
from wayline.tui.cli.assistant import assistant_options, finish, read_local_run, run_assistant


@click.command(epilog="Example: wayline monitor repair shop-checkout")
@click.argument("name")
@assistant_options
def command(
    name: str, runner: str | None, run: Path | None, look: bool, model: str | None, wait: bool, as_json: bool
) -> None:
    """Have the assistant repair a monitor from the evidence of its latest failed run, and propose that.

    The proposal marks every assertion that it changes or removes. It needs a worker with WAYLINE_MODEL. Exits with 1
    when nothing was proposed, as when the assistant finds that the application is at fault.
    """
    local_run = read_local_run(run, look) if run else None
    call = MONITOR_REPAIR(id=name, runner=runner, look=look, localRun=local_run, model=model)
    finish(run_assistant(call, wait, as_json), as_json)
