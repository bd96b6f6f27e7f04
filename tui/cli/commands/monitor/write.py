"""Have the assistant write a monitor, and propose it."""

import itertools
import shlex
from pathlib import Path

import click

from wayline.service.client.operations.assistant import MONITOR_WRITE
from wayline.tui.cli.agent_jobs import run_agent
from wayline.tui.cli.assistant import assistant_options, finish, read_local_run
from wayline.tui.labels import read_labels
from wayline.tui.printing import progress


@click.command(epilog='Example: wayline monitor write "search finds the teapot" --url https://shop.example.com/')
@click.argument("intent")
@click.option("--url", required=True, help="The page to start on.")
@click.option("--allow-host", multiple=True, metavar="HOST", help="Another host that its pages may reach.")
@click.option("--name", help="The monitor's name.  [default: the model's choice]")
@click.option("--owner", help="Who answers for a failure.")
@click.option("--interval", metavar="DURATION", help="From one run to the next.  [default: 5m]")
@click.option(
    "--selector", metavar="KEY=VALUE", multiple=True, help="A label of its runners.  [default: role=synthetic-runner]"
)
@assistant_options
def command(
    allow_host: tuple[str, ...],
    selector: tuple[str, ...],
    run: Path | None,
    look: bool,
    wait: bool,
    as_json: bool,
    **given: str | None,
) -> None:
    """Have the assistant explore a site, assemble a monitor from what worked, try it, and propose it.

    It needs a worker with WAYLINE_MODEL. With no exploration runner it saves a draft under runs/ instead: run that
    locally, and repeat this command with --run. Exits with 1 when nothing was proposed.
    """
    labels = {"matchLabels": read_labels(selector, "--selector")} if selector else None
    local = run and read_local_run(run, look)
    job = run_agent(
        MONITOR_WRITE, wait, as_json, allowHosts=allow_host, selector=labels, look=look, localRun=local, **given
    )
    finish(
        job, as_json, job["outcome"]["draft"] and _save(job["outcome"]["draft"], run.parent if run else Path("runs"))
    )


def _save(text: str, parent: Path) -> Path:
    from wayline.service.core.monitors.seen_run import DRAFT_FILE

    folder = next(it for number in itertools.count(1) if not (it := parent / f"draft-{number}").exists())
    folder.mkdir(parents=True)
    (file := folder / DRAFT_FILE).write_text(text, "utf-8")
    progress(f"Saved a draft. Read it and run it, and then repeat this command with --run {shlex.quote(str(folder))}:")
    progress(f"  {shlex.join(['wayline', 'monitor', 'run', str(file), '--out', str(folder)])}")
    return file
