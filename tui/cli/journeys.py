"""What the `journey` commands share: the timeline, and changing a journey at the version that was read."""

from typing import TYPE_CHECKING

import click

from wayline.service.client.operations.journeys import JOURNEY
from wayline.service.core.errors import BadInput
from wayline.tui.cli.output import F, print_diff, print_json
from wayline.tui.cli.remote import Data, with_client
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


def step_input(scenario: str | None, proposal: str | None, reason: str) -> Data:
    if bool(scenario) == bool(proposal):
        raise BadInput("give either SCENARIO or --proposal ID")
    return {"scenarioId": scenario, "proposalId": proposal, "reason": reason}


def change(operation: str, id: str, version: int | None, as_json: bool, **variables: object) -> None:
    async def apply(client: "Client") -> Data:
        seen = version or (await client.get(JOURNEY, id=id))["version"]
        return await client.mutate(operation, id=id, version=seen, **variables)

    print_journey(with_client(apply)["journey"], as_json)


def print_journey(journey: Data, as_json: bool) -> None:
    if as_json:
        print_json(journey)
        return
    say(
        f"{journey['name']} · {journey['persona']} · {journey['status']} v{journey['version']} · {short(journey['id'])}"
    )
    if journey["description"]:
        say(journey["description"])
    for step in journey["steps"]:
        _print_step(step)
    for feedback in journey.get("unresolvedFeedback", ()):
        about = f" (on {feedback['stepName']})" if feedback["stepName"] else ""
        say(f"○ {feedback['author']}{about}: {feedback['text']}")


def _print_step(step: Data) -> None:
    scenario, pinned = step.get("scenario"), step.get("pinned")
    place = f"  {scenario['path']}:{scenario['line']}" if scenario else ""
    note = step["fault"] or ("changed" if step["changed"] else "" if step["implemented"] else "not implemented")
    say(f"{step['position']:3}  {step['name']}{place}{note and f'  ! {note}'}", "yellow" if note else None)
    if step["reason"]:
        say(f"       {step['reason']}")
    if step["changed"] and scenario and pinned and not scenario["deletedAt"]:
        print_diff(pinned["background"] + pinned["text"], scenario["background"] + scenario["text"], " " * 7)
