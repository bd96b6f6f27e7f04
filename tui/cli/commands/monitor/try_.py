"""Run a monitor file once on an exploration runner."""

import base64
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.explorations import MONITOR_TRY, TrialDetail
from wayline.service.core.errors import Problem
from wayline.service.core.text import decode
from wayline.service.host.disk import read_file
from wayline.tui.cli import remote
from wayline.tui.cli.exploring import exit_by, look_option, runner_option, saved_look
from wayline.tui.cli.monitors import COLOURS, show_page_facts, show_step
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.run_folder import SavedPage, save_run
from wayline.tui.printing import progress, say

if TYPE_CHECKING:
    from wayline.service.core.results.runs import RunResult


@click.command(
    "try",
    short_help="Run a monitor file once on an exploration runner.",
    epilog="Example: wayline monitor try monitors/checkout.toml --out runs/checkout",
)
@click.argument("file", type=click.Path(path_type=Path))
@runner_option
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write result.json here, a snapshot of each step, and a screenshot of the last.",
)
@look_option
@json_option
def command(file: Path, runner: str | None, out: Path | None, look: bool, as_json: bool) -> None:
    """Run the monitor in FILE once, in a fresh context on an exploration runner. Nothing is deployed.

    Exits with 0 if it passed, 1 if the target failed it, and 3 if the script or the runner is broken.
    """
    from wayline.service.core.results.runs import RunResult

    text = decode(str(file), read_file(file))
    if out:
        out.mkdir(parents=True, exist_ok=True)
    call = MONITOR_TRY(text=text, path=str(file), runner=runner, look=look, trees=bool(out))
    trial = present(remote.mutate(call)["trial"])
    result = RunResult.model_validate(trial["result"])
    if out:
        _save(trial, result, out)
    picture = saved_look(trial["screenshot"]) if look else None
    for warning in trial["warnings"]:
        progress(warning, "yellow")
    if as_json:
        more = {"runner": trial["runner"]["name"], "fileLine": trial["fileLine"], "pages": trial["pages"]}
        print_json(result.model_dump() | more | {"screenshot": picture})
    else:
        _report(trial, result, file, out, picture)
    exit_by(result.result)


def _save(trial: TrialDetail, result: "RunResult", folder: Path) -> None:
    pages = [
        SavedPage(page["number"], page["name"], page["label"], page["url"], page["snapshot"], page.get("tree"))
        for page in trial["pages"]
    ]
    if pages and trial["screenshot"]:
        suffix = "png" if trial["screenshotType"] == "image/png" else "jpg"
        pages[-1] = pages[-1]._replace(screenshot=base64.b64decode(trial["screenshot"]), suffix=suffix)
    save_run(folder, result.model_dump(), pages)


def _report(trial: TrialDetail, result: "RunResult", file: Path, out: Path | None, picture: str | None) -> None:
    verdict = result.result
    colour = COLOURS[verdict]
    if result.error and trial["pages"] and trial["pages"][-1]["snapshot"]:
        say(f"{trial['pages'][-1]['snapshot']}\n")
    for step in result.steps:
        show_step(verdict if step.failed or step.name == result.failed_step else "passed", step.duration_ms, step.name)
    show_page_facts(((step.name, step) for step in result.steps), result.page)
    if result.output:
        say(result.output.rstrip("\n"))
    if result.error:
        say(str(Problem(str(file), result.error.message, trial["fileLine"])), colour)
    if picture:
        progress(f"Screenshot: {picture}")
    evidence = f"; evidence in {out}" if out else ""
    say(f"{file.name} on {trial['runner']['name']}: {verdict} in {result.duration_ms:,} ms{evidence}", colour)
