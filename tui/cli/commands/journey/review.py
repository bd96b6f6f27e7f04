"""Read a journey's replay action by action, and mark it reviewed."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.executions import EXECUTION
from wayline.service.client.operations.journeys import JOURNEY
from wayline.service.client.operations.replays import JOURNEY_REPLAY, REPLAY_OPEN, REPLAY_REVIEW
from wayline.service.core.errors import NotFound
from wayline.tui.cli import remote
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.executions import hand_over_evidence
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.notation import short
from wayline.tui.printing import progress, say

if TYPE_CHECKING:
    from wayline.service.client.client import Client
    from wayline.service.core.traces.model import Replay


@click.command(epilog='Example: wayline journey review "Buy a product" --out trace')
@journey_argument
@click.option("--execution", metavar="ID", help="Another traced run than the one that is up for review.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Save Playwright's traces here.")
@click.option("--mark-reviewed", is_flag=True, help="Say that the replay, which you have opened, is right.")
@json_option
def command(id: str, execution: str | None, out: Path | None, mark_reviewed: bool, as_json: bool) -> None:
    """Read a journey's replay action by action, and mark it reviewed.

    The Replay tab of `wayline tui runs` also shows each action's screenshot and page.
    """

    async def open_or_mark(client: "Client") -> None:
        execution_id = execution or await _up_for_review(client, id)
        if mark_reviewed:
            await _mark(client, execution_id, as_json)
        else:
            await _open(client, execution_id, as_json)
        if out:
            await hand_over_evidence(client, await client.get(EXECUTION(id=execution_id)), out)

    remote.with_client(open_or_mark)


async def _up_for_review(client: "Client", id: str) -> str:
    if not (replay := await client.get(JOURNEY_REPLAY(id=id))):
        journey = await client.get(JOURNEY(id=id))
        remedy = "`wayline journey generate` makes one" if journey["status"] == "APPROVED" else "approve it first"
        raise NotFound(f"{journey['name']!r} has no passing replay of an approved version; {remedy}")
    return replay["execution"]["id"]


async def _mark(client: "Client", execution_id: str, as_json: bool) -> None:
    marked = (await client.mutate(REPLAY_REVIEW(id=execution_id)))["replay"]
    if as_json:
        print_json(marked)
    else:
        say("Marked as reviewed.")


async def _open(client: "Client", execution_id: str, as_json: bool) -> None:
    from wayline.service.core.traces.model import Replay

    opened = present((await client.mutate(REPLAY_OPEN(id=execution_id)))["replay"])
    replay = Replay.model_validate_json(await client.download(opened["evidence"]["url"]))
    if as_json:
        print_json({**opened, **replay.model_dump(include={"steps", "pages"})})
        return
    _print_replay(replay)
    ending = f"Reviewed by {opened['reviewedBy']}." if opened["reviewedBy"] else "If it is right, add --mark-reviewed."
    report = f"wayline bug report {short(opened['execution']['id'])} TEXT --action NUMBER"
    progress(f"\n{ending} To report a bug: {report}")


def _print_replay(replay: "Replay") -> None:
    scenario = None
    for step in replay.steps:
        if step.scenario and step.scenario != scenario:
            scenario = step.scenario
            say(scenario)
        say(f"  {step.title}")
        for action in step.actions:
            say(f"  {action.number:4}  {action.title}", "cyan")
            for trouble in action.troubles:
                say(f"          {trouble}", "yellow")
