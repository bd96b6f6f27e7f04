"""The commands that have the assistant write or repair a monitor."""

import itertools
from pathlib import Path

import click

from wayline.service.client.operations.assistant import MONITOR_REPAIR, MONITOR_WRITE
from wayline.service.host.system import shell_line
from wayline.tui.cli.assistant import assistant_options, finish, read_local_run, run_assistant
from wayline.tui.labels import read_labels
from wayline.tui.printing import progress


@click.command(
    short_help="Have the assistant write a monitor, and propose it.",
    epilog='Example: wayline monitor write "search finds the teapot" --url https://shop.example.com/',
)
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
def write(
    intent: str,
    url: str,
    allow_host: tuple[str, ...],
    name: str | None,
    owner: str | None,
    interval: str | None,
    selector: tuple[str, ...],
    runner: str | None,
    run: Path | None,
    look: bool,
    model: str | None,
    wait: bool,
    as_json: bool,
) -> None:
    """Have the assistant explore a site, assemble a monitor from what worked, try it, and propose it.

    It needs a worker with WAYLINE_MODEL. With no exploration runner it saves a draft under runs/ instead: run that
    locally, and repeat this command with --run. Exits with 1 when nothing was proposed.
    """
    labels = {"matchLabels": read_labels(selector, "--selector")} if selector else None
    local_run = read_local_run(run, look) if run else None
    call = MONITOR_WRITE(
        intent=intent,
        url=url,
        allowHosts=allow_host,
        name=name,
        owner=owner,
        interval=interval,
        selector=labels,
        runner=runner,
        look=look,
        localRun=local_run,
        model=model,
    )
    outcome = run_assistant(call, wait, as_json)
    drafts = run.parent if run else Path("runs")
    finish(outcome, as_json, _save_draft(outcome.draft, drafts) if outcome.draft else None)


def _save_draft(text: str, parent: Path) -> Path:
    from wayline.service.core.monitors.seen_run import DRAFT_FILE

    folders = (parent / f"draft-{number}" for number in itertools.count(1))
    folder = next(folder for folder in folders if not folder.exists())
    folder.mkdir(parents=True)
    file = folder / DRAFT_FILE
    file.write_text(text, "utf-8", newline="")
    progress(f"Saved a draft. Read it and run it, and then repeat this command with --run {shell_line([folder])}:")
    progress(f"  {shell_line(['wayline', 'monitor', 'run', file, '--out', folder])}")
    return file


@click.command(
    short_help="Have the assistant propose a repair of a failing monitor.",
    epilog="Example: wayline monitor repair shop-checkout",
)
@click.argument("name")
@assistant_options
def repair(
    name: str, runner: str | None, run: Path | None, look: bool, model: str | None, wait: bool, as_json: bool
) -> None:
    """Have the assistant repair a monitor from the evidence of its latest failed run, and propose that.

    The proposal marks every assertion that it changes or removes. It needs a worker with WAYLINE_MODEL. Exits with 1
    when nothing was proposed, as when the assistant finds that the application is at fault.
    """
    local_run = read_local_run(run, look) if run else None
    call = MONITOR_REPAIR(id=name, runner=runner, look=look, localRun=local_run, model=model)
    finish(run_assistant(call, wait, as_json), as_json)
