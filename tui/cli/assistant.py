"""What `monitor write` and `monitor repair` share."""

import base64
import json
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from wayline.service.client.operation import Call
from wayline.service.client.operations.jobs import QueuedJob
from wayline.service.client.operations.proposals import PROPOSAL
from wayline.service.core.errors import BadInput
from wayline.tui.cli import remote
from wayline.tui.cli.agent_jobs import model_option, run_agent
from wayline.tui.cli.exploring import runner_option
from wayline.tui.cli.jobs import wait_option
from wayline.tui.cli.output import F, json_option, print_json
from wayline.tui.cli.proposals import print_proposal
from wayline.tui.notation import short
from wayline.tui.printing import say

if TYPE_CHECKING:
    from wayline.service.core.kinds.outcomes import Assisted


def assistant_options(command: F) -> F:
    folder = click.Path(exists=True, file_okay=False, path_type=Path)
    options = [
        runner_option,
        click.option("--look", is_flag=True, help="Let the model see screenshots; it must take images."),
        click.option("--run", type=folder, metavar="DIR", help="Work from the --out folder of a local run."),
        model_option,
        wait_option,
        json_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


def read_local_run(folder: Path, look: bool) -> dict[str, object]:
    """A local run for the assistant: its result, its last pages, and the script of any draft in its folder."""
    from wayline.service.core.monitors.protocol import read_message
    from wayline.service.core.monitors.read import read_monitor
    from wayline.service.core.monitors.seen_run import DRAFT_FILE, MAX_PAGES, MAX_SNAPSHOT, SeenPage, SeenRun
    from wayline.service.core.results.runs import RunResult
    from wayline.service.host.disk import read_file

    result, draft = folder / "result.json", folder / DRAFT_FILE
    way_on = f"`wayline monitor run {draft if draft.exists() else 'FILE'} --out {folder}`"
    if not result.exists():
        raise BadInput(f"{folder} has no result.json; {way_on} writes one")
    seen = SeenRun(result=read_message(RunResult, _json(result), str(result)))
    if draft.exists():
        if draft.stat().st_mtime > result.stat().st_mtime:
            raise BadInput(f"{draft} was changed after that run; {way_on} runs it again")
        seen.script = read_monitor(str(draft), read_file(draft)).monitor.spec.script
    for file in _in_order(folder, ".snapshot.json")[-MAX_PAGES:]:
        saved = _json(file)
        page = {
            "name": file.name.removesuffix(".snapshot.json"),
            "url": saved.get("url"),
            "snapshot": saved.get("text"),
        }
        seen.pages.append(read_message(SeenPage, page, str(file)))
        seen.pages[-1].snapshot = (seen.pages[-1].snapshot or "")[:MAX_SNAPSHOT]
    pictures = _in_order(folder, ".png") if look else []
    return seen.model_dump(mode="json") | {"screenshot": _small(pictures[-1]) if pictures else None}


def finish(outcome: "Assisted", as_json: bool, draft: Path | None = None) -> NoReturn:
    """Prints the assistant's proposal, and exits with 1 if it made none."""
    proposal = remote.get(PROPOSAL(id=str(outcome.proposal_id))) if outcome.proposal_id else None
    if as_json:
        print_json({"proposal": proposal, "explanation": outcome.explanation, "draft": draft and str(draft)})
    elif proposal:
        say()
        print_proposal(proposal, as_json)
        say(f"`wayline proposal accept {short(proposal['id'])}` deploys it.")
    raise click.exceptions.Exit(0 if proposal else 1)


def _in_order(folder: Path, suffix: str) -> list[Path]:
    """The files of a run's steps, by step and then by age."""
    numbers = {file: file.name.partition("-")[0] for file in folder.glob(f"*{suffix}")}
    numbered = [file for file, number in numbers.items() if number.isdecimal()]
    return sorted(numbered, key=lambda file: (int(numbers[file]), file.stat().st_mtime))


def _json(file: Path) -> dict[str, object]:
    try:
        value = json.loads(file.read_bytes())
    except ValueError as error:
        raise BadInput(f"{file}: this is not JSON: {error}") from None
    if not isinstance(value, dict):
        raise BadInput(f"{file}: this is not what `wayline monitor run --out` writes")
    return value


def _small(picture: Path) -> str:
    from wayline.workers.runner.evidence import for_a_look

    try:
        return base64.b64encode(for_a_look(picture.read_bytes())).decode()
    except OSError:
        raise BadInput(f"{picture}: this cannot be read as a picture") from None


def run_assistant(call: Call[QueuedJob], wait: bool, as_json: bool) -> "Assisted":
    from wayline.service.core.kinds.outcomes import Assisted

    return Assisted.model_validate(run_agent(call, wait, as_json)["outcome"])
