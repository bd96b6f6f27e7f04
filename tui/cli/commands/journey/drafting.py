"""The commands that have an agent draft, refine or align a journey."""

from typing import TYPE_CHECKING

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.agents import ALIGNMENT, JOURNEY_ALIGN, JOURNEY_DISCOVER, JOURNEY_REFINE
from wayline.service.client.operations.journeys import JOURNEY, WholeJourney
from wayline.service.core.errors import BadInput, Conflict
from wayline.tui.cli import remote
from wayline.tui.cli.agent_jobs import model_option, run_agent
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.jobs import wait_option
from wayline.tui.cli.journeys import print_journey
from wayline.tui.cli.output import json_option, print_json, say_diff
from wayline.tui.cli.transfer import root_for
from wayline.tui.printing import progress, say

if TYPE_CHECKING:
    from wayline.service.client.client import Client


@click.command(epilog='Example: wayline journey discover --intent "buy a gift" --persona customer')
@click.option("--intent", metavar="TEXT", help="One line on the journey that you want.")
@click.option("--persona", metavar="NAME", help="Only this persona's journeys.")
@click.option("--limit", type=click.IntRange(1, 30), default=10, show_default=True, help="At most this many drafts.")
@model_option
@wait_option
@json_option
def discover(intent: str | None, persona: str | None, limit: int, model: str | None, wait: bool, as_json: bool) -> None:
    """Have new journeys drafted from the project's scenarios, by a model or by rules."""
    from wayline.service.core.kinds.outcomes import Discovered

    job = run_agent(JOURNEY_DISCOVER(intent=intent, persona=persona, limit=limit, model=model), wait, as_json)
    journey_ids = Discovered.model_validate(job["outcome"]).journey_ids

    async def drafts(client: "Client") -> list[WholeJourney]:
        return [await client.get(JOURNEY(id=str(id))) for id in journey_ids]

    if as_json:
        print_json(remote.with_client(drafts))
    elif journey_ids:
        say("`wayline journey show NAME` shows a draft with the reason for each step.")


@click.command(epilog='Example: wayline journey refine "Buy a product" --feedback "End by signing out"')
@journey_argument
@click.option("--feedback", metavar="TEXT", help="More feedback, beside the comments that are there.")
@model_option
@wait_option
@json_option
def refine(id: str, feedback: str | None, model: str | None, wait: bool, as_json: bool) -> None:
    """Have a journey rewritten from its unresolved feedback."""
    job = run_agent(JOURNEY_REFINE(id=id, feedback=feedback, model=model), wait, as_json)
    print_journey(remote.get(JOURNEY(id=present(job["subjectId"]))), as_json)


@click.command(epilog='Example: wayline journey align "Buy a product" --reuse')
@journey_argument
@click.option("--reuse", is_flag=True, help="Keep the stored alignment, and write it over the working copy's file.")
@model_option
@wait_option
@json_option
def align(id: str, reuse: bool, model: str | None, wait: bool, as_json: bool) -> None:
    """Join an approved journey's scenarios into one feature again, and show what that changed."""
    from wayline.service.client.sync import pull_one
    from wayline.service.core.kinds.outcomes import Aligned
    from wayline.tui.cli.set_aside import say_set_aside, set_aside_aligned

    if reuse and not wait:
        raise BadInput("--reuse writes the file when the job ends, so it cannot go with --no-wait")
    job = run_agent(JOURNEY_ALIGN(id=id, model=model, reuse=reuse), wait, as_json)
    if not Aligned.model_validate(job["outcome"]).alignment_id:
        raise Conflict("the journey changed meanwhile; approving it aligns it again")
    alignment = present(remote.get(ALIGNMENT(id=present(job["subjectId"]))))
    if reuse:
        content = alignment["text"].encode()
        remote.with_client(lambda client: pull_one(client, root_for(None), alignment["path"], content, force=True))
        say_set_aside(set_aside_aligned(root_for(None)))
    if as_json:
        print_json(alignment)
    else:
        say_diff(alignment["diff"].splitlines())
    progress(f"Wrote {alignment['path']}." if reuse else "`wayline pull` brings it into the working copy.")
