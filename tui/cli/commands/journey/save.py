"""Save a journey from a JSON file, as a draft."""

from typing import BinaryIO

import click

from wayline.service.client.operations.journeys import JOURNEY, JOURNEY_SAVE
from wayline.service.client.operations.schema_types import JourneyInput, StepInput
from wayline.tui.cli import remote
from wayline.tui.cli.files import read_given
from wayline.tui.cli.journeys import print_changed, version_option
from wayline.tui.cli.output import json_option


@click.command(epilog="Example: wayline journey save checkout.json --journey-id 3fa8")
@click.argument("file", type=click.File("rb"))
@click.option("--journey-id", metavar="ID", help="Replace what this journey says, instead of making a new one.")
@version_option
@json_option
def command(file: BinaryIO, journey_id: str | None, version: int | None, as_json: bool) -> None:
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
