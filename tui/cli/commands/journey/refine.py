"""Have a journey rewritten from its unresolved feedback."""

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.agents import JOURNEY_REFINE
from wayline.service.client.operations.journeys import JOURNEY
from wayline.tui.cli import remote
from wayline.tui.cli.agent_jobs import model_option, run_agent
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.jobs import wait_option
from wayline.tui.cli.journeys import print_journey
from wayline.tui.cli.output import json_option


@click.command(help=__doc__, epilog='Example: wayline journey refine "Buy a product" --feedback "End by signing out"')
@journey_argument
@click.option("--feedback", metavar="TEXT", help="More feedback, beside the comments that are there.")
@model_option
@wait_option
@json_option
def command(id: str, feedback: str | None, model: str | None, wait: bool, as_json: bool) -> None:
    job = run_agent(JOURNEY_REFINE(id=id, feedback=feedback, model=model), wait, as_json)
    print_journey(remote.get(JOURNEY(id=present(job["subjectId"]))), as_json)
