"""The commands that change a journey's steps, name or status."""

from typing import BinaryIO

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.journeys import (
    JOURNEY,
    JOURNEY_ADD_STEP,
    JOURNEY_APPROVE,
    JOURNEY_ARCHIVE,
    JOURNEY_COMMENT,
    JOURNEY_MOVE_STEP,
    JOURNEY_REMOVE_STEP,
    JOURNEY_RENAME,
    JOURNEY_REPLACE_STEP,
    JOURNEY_RESTORE,
    JOURNEY_SAVE,
    JOURNEY_UNDO,
)
from wayline.service.client.operations.schema_types import JourneyInput, StepInput
from wayline.service.core.errors import BadInput
from wayline.tui.cli import remote
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.files import read_given
from wayline.tui.cli.journeys import change, print_changed, print_journey, step_input, step_options, version_option
from wayline.tui.cli.output import json_option


@click.command(
    short_help="Save a journey from a JSON file, as a draft.",
    epilog="Example: wayline journey save checkout.json --journey-id 3fa8",
)
@click.argument("file", type=click.File("rb"))
@click.option("--journey-id", metavar="ID", help="Replace what this journey says, instead of making a new one.")
@version_option
@json_option
def save(file: BinaryIO, journey_id: str | None, version: int | None, as_json: bool) -> None:
    """Save a journey as a draft. FILE, or - for standard input, holds:

    {"name": "Buy a gift", "persona": "Visitor", "steps": [{"scenarioId": "3fa8"}, {"proposalId": "9c1d"}]}

    What `wayline journey show --json` prints fits too; its version then guards against another's edit.
    """
    from wayline.service.core.journeys.journey_file import read_journey_file

    given = read_journey_file(file.name, read_given(file))
    if journey_id and given.id and given.id == remote.get(JOURNEY(id=journey_id))["id"]:
        version = version or given.version
    steps = [
        StepInput(scenarioId=step.scenario_id, proposalId=step.proposal_id, reason=step.reason) for step in given.steps
    ]
    content = JourneyInput(name=given.name, persona=given.persona, description=given.description, steps=steps)
    print_changed(remote.mutate(JOURNEY_SAVE(input=content, id=journey_id, version=version)), as_json)


@click.command(epilog='Example: wayline journey add "Buy a product" "Change a quantity" --after 3')
@journey_argument
@step_options
@click.option("--before", type=click.IntRange(1, 1000), metavar="POSITION", help="Before this step.")
@click.option("--after", type=click.IntRange(1, 1000), metavar="POSITION", help="After this step.")
@version_option
@json_option
def add(
    id: str,
    scenario: str | None,
    proposal: str | None,
    reason: str,
    before: int | None,
    after: int | None,
    version: int | None,
    as_json: bool,
) -> None:
    """Add a step, by default at the end."""
    if before and after:
        raise BadInput("give --before or --after, not both")
    step = step_input(scenario, proposal, reason)
    change(
        id,
        version,
        as_json,
        lambda expected: JOURNEY_ADD_STEP(
            id=id, version=expected, step=step, position=before or after, before=bool(before)
        ),
    )


@click.command(epilog='Example: wayline journey remove "Buy a product" 2')
@journey_argument
@click.argument("position", type=click.IntRange(1, 1000))
@version_option
@json_option
def remove(id: str, position: int, version: int | None, as_json: bool) -> None:
    """Remove the step at a position."""
    change(id, version, as_json, lambda expected: JOURNEY_REMOVE_STEP(id=id, version=expected, position=position))


@click.command(epilog='Example: wayline journey move "Buy a product" 4 2')
@journey_argument
@click.argument("position", type=click.IntRange(1, 1000))
@click.argument("to", type=click.IntRange(1, 1000))
@version_option
@json_option
def move(id: str, position: int, to: int, version: int | None, as_json: bool) -> None:
    """Move a step to another position."""
    change(id, version, as_json, lambda expected: JOURNEY_MOVE_STEP(id=id, version=expected, position=position, to=to))


@click.command(epilog='Example: wayline journey replace "Buy a product" 2 "Browse a category"')
@journey_argument
@click.argument("position", type=click.IntRange(1, 1000))
@step_options
@version_option
@json_option
def replace(
    id: str, position: int, scenario: str | None, proposal: str | None, reason: str, version: int | None, as_json: bool
) -> None:
    """Put another scenario in a step's place."""
    step = step_input(scenario, proposal, reason)
    change(
        id,
        version,
        as_json,
        lambda expected: JOURNEY_REPLACE_STEP(id=id, version=expected, position=position, step=step),
    )


@click.command(epilog='Example: wayline journey rename 3fa8 "Buy a gift"')
@journey_argument
@click.argument("name")
@version_option
@json_option
def rename(id: str, name: str, version: int | None, as_json: bool) -> None:
    """Rename a journey."""
    change(id, version, as_json, lambda expected: JOURNEY_RENAME(id=id, version=expected, name=name))


@click.command(epilog='Example: wayline journey undo "Buy a product"')
@journey_argument
@version_option
@json_option
def undo(id: str, version: int | None, as_json: bool) -> None:
    """Take back the last edit."""
    change(id, version, as_json, lambda expected: JOURNEY_UNDO(id=id, version=expected))


@click.command(epilog='Example: wayline journey comment "Buy a product" "Cover gift wrap" --step 3')
@journey_argument
@click.argument("text")
@click.option("--step", "position", type=click.IntRange(1), help="The step that it is about; default the journey.")
@click.option("--rescope", is_flag=True, help="It asks for another scope.")
@json_option
def comment(id: str, text: str, position: int | None, rescope: bool, as_json: bool) -> None:
    """Leave feedback for the next refinement."""
    step_id = None
    if position:
        steps = remote.get(JOURNEY(id=id))["steps"]
        if position > len(steps):
            raise BadInput(f"there is no step {position}; the journey has {len(steps)}")
        step_id = steps[position - 1]["id"]
    payload = remote.mutate(JOURNEY_COMMENT(id=id, text=text, stepId=step_id, rescope=rescope))
    print_journey(remote.get(JOURNEY(id=present(payload["journey"])["id"])), as_json)


@click.command(epilog='Example: wayline journey approve "Buy a product"')
@journey_argument
@version_option
@json_option
def approve(id: str, version: int | None, as_json: bool) -> None:
    """Approve a draft or stale journey, pinning its scenarios as they stand."""
    change(id, version, as_json, lambda expected: JOURNEY_APPROVE(id=id, version=expected))


@click.command(epilog='Example: wayline journey archive "Buy a product"')
@journey_argument
@version_option
@json_option
def archive(id: str, version: int | None, as_json: bool) -> None:
    """Put a journey away."""
    change(id, version, as_json, lambda expected: JOURNEY_ARCHIVE(id=id, version=expected))


@click.command(epilog='Example: wayline journey restore "Buy a product"')
@journey_argument
@json_option
def restore(id: str, as_json: bool) -> None:
    """Bring an archived journey back as a draft."""
    print_changed(remote.mutate(JOURNEY_RESTORE(id=id)), as_json)
