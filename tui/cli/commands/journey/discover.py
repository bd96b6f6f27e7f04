"""Have new journeys drafted from the project's scenarios, by a model or by rules."""

from typing import TYPE_CHECKING

import click

from wayline.service.client.operations.agents import JOURNEY_DISCOVER
from wayline.service.client.operations.journeys import JOURNEY, WholeJourney
from wayline.tui.cli import remote
from wayline.tui.cli.agent_jobs import model_option, run_agent
from wayline.tui.cli.jobs import wait_option
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import say

if TYPE_CHECKING:
    from wayline.service.client.client import Client


@click.command(help=__doc__, epilog='Example: wayline journey discover --intent "buy a gift" --persona customer')
@click.option("--intent", metavar="TEXT", help="One line on the journey that you want.")
@click.option("--persona", metavar="NAME", help="Only this persona's journeys.")
@click.option("--limit", type=click.IntRange(1, 30), default=10, show_default=True, help="At most this many drafts.")
@model_option
@wait_option
@json_option
def command(intent: str | None, persona: str | None, limit: int, model: str | None, wait: bool, as_json: bool) -> None:
    from wayline.service.client.json_fields import DiscoveryOutcome

    job = run_agent(JOURNEY_DISCOVER(intent=intent, persona=persona, limit=limit, model=model), wait, as_json)
    journey_ids = DiscoveryOutcome.model_validate(job["outcome"]).journey_ids

    async def drafts(client: "Client") -> list[WholeJourney]:
        return [await client.get(JOURNEY(id=id)) for id in journey_ids]

    if as_json:
        print_json(remote.with_client(drafts))
    elif journey_ids:
        say("`wayline journey show NAME` shows a draft with the reason for each step.")
