"""Leave feedback for the next refinement."""

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.journeys import JOURNEY, JOURNEY_COMMENT
from wayline.service.core.errors import BadInput
from wayline.tui.cli import remote
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.journeys import print_journey
from wayline.tui.cli.output import json_option


@click.command(help=__doc__, epilog='Example: wayline journey comment "Buy a product" "Cover gift wrap" --step 3')
@journey_argument
@click.argument("text")
@click.option("--step", "position", type=click.IntRange(1), help="The step that it is about; default the journey.")
@click.option("--rescope", is_flag=True, help="It asks for another scope.")
@json_option
def command(id: str, text: str, position: int | None, rescope: bool, as_json: bool) -> None:
    step_id = None
    if position:
        steps = remote.get(JOURNEY(id=id))["steps"]
        if position > len(steps):
            raise BadInput(f"there is no step {position}; the journey has {len(steps)}")
        step_id = steps[position - 1]["id"]
    payload = remote.mutate(JOURNEY_COMMENT(id=id, text=text, stepId=step_id, rescope=rescope))
    print_journey(remote.get(JOURNEY(id=present(payload["journey"])["id"])), as_json)
