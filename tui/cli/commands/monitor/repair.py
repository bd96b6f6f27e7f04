"""Have the assistant propose a repair of a failing monitor."""

from pathlib import Path

import click

from wayline.service.client.operations.assistant import MONITOR_REPAIR
from wayline.tui.cli.agent_jobs import run_agent
from wayline.tui.cli.assistant import assistant_options, finish, read_local_run


@click.command(epilog="Example: wayline monitor repair shop-checkout")
@click.argument("name")
@assistant_options
def command(name: str, run: Path | None, look: bool, wait: bool, as_json: bool, **given: str | None) -> None:
    """Have the assistant repair a monitor from the evidence of its latest failed run, and propose that.

    The proposal marks every assertion that it changes or removes. It needs a worker with WAYLINE_MODEL. Exits with 1
    when nothing was proposed, as when the assistant finds that the application is at fault.
    """
    local = run and read_local_run(run, look)
    finish(run_agent(MONITOR_REPAIR, wait, as_json, id=name, look=look, localRun=local, **given), as_json)
