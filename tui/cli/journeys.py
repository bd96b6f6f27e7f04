"""What the `journey` commands share: the timeline, and changing a journey at the version that was read."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from wayline.service.client.operation import Call, present
from wayline.service.client.operations.journeys import (
    JOURNEY,
    ChangedJourney,
    JourneyDetail,
    JourneyStepRow,
    WholeJourney,
)
from wayline.service.client.operations.schema_types import StepInput
from wayline.service.core.errors import BadInput
from wayline.tui.cli.output import F, print_diff, print_json
from wayline.tui.cli.remote import with_client
from wayline.tui.notation import short
from wayline.tui.printing import say

if TYPE_CHECKING:
    from wayline.service.client.client import Client


def version_option(command: F) -> F:
    help = "Refuse unless the journey is still at this version."
    return click.option("--expected-version", "version", type=click.IntRange(1, 2**31 - 1), help=help)(command)


def step_options(command: F) -> F:
    command = click.option("--reason", default="", help="Why the step is there.")(command)
    command = click.option("--proposal", metavar="ID", help="A pending proposal, in place of SCENARIO.")(command)
    return click.argument("scenario", required=False)(command)


def step_input(scenario: str | None, proposal: str | None, reason: str) -> StepInput:
    if bool(scenario) == bool(proposal):
        raise BadInput("give either SCENARIO or --proposal ID")
    return {"scenarioId": scenario, "proposalId": proposal, "reason": reason}


def change(id: str, version: int | None, as_json: bool, edit: Callable[[int], Call[ChangedJourney]]) -> None:
    """Sends the `edit` for the expected version, by default the current one, and prints the journey."""

    async def apply(client: "Client") -> ChangedJourney:
        expected = version or (await client.get(JOURNEY(id=id)))["version"]
        return await client.mutate(edit(expected))

    print_changed(with_client(apply), as_json)


def print_changed(payload: ChangedJourney, as_json: bool) -> None:
    journey = present(payload["journey"])
    if as_json:
        print_json(journey)
        return
    _print_heading(journey)
    for step in journey["steps"]:
        _print_step(step)


def print_journey(journey: WholeJourney, as_json: bool) -> None:
    """Prints a journey with each step's place, what changed in its scenario, and the open feedback."""
    if as_json:
        print_json(journey)
        return
    _print_heading(journey)
    for step in journey["steps"]:
        scenario, pinned = step["scenario"], step["pinned"]
        _print_step(step, f"  {scenario['path']}:{scenario['line']}" if scenario else "")
        if step["changed"] and scenario and pinned and not scenario["deletedAt"]:
            print_diff(pinned["background"] + pinned["text"], scenario["background"] + scenario["text"], " " * 7)
    for feedback in journey["unresolvedFeedback"]:
        about = f" (on {feedback['stepName']})" if feedback["stepName"] else ""
        say(f"○ {feedback['author']}{about}: {feedback['text']}")


def _print_heading(journey: JourneyDetail) -> None:
    state = f"{journey['status']} v{journey['version']}"
    say(" · ".join([journey["name"], journey["persona"], state, short(journey["id"])]))
    if journey["description"]:
        say(journey["description"])


def _print_step(step: JourneyStepRow, place: str = "") -> None:
    text = f"{step['position']:3}  {step['name']}{place}"
    if warning := _warning(step):
        say(f"{text}  ! {warning}", "yellow")
    else:
        say(text)
    if step["reason"]:
        say(f"       {step['reason']}")


def _warning(step: JourneyStepRow) -> str | None:
    if step["fault"]:
        return step["fault"]
    if step["changed"]:
        return "changed"
    return None if step["implemented"] else "not implemented"
