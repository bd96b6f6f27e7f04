"""Join an approved journey's scenarios into one feature again, and show what that changed."""

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.agents import ALIGNMENT, JOURNEY_ALIGN
from wayline.service.core.errors import BadInput, Conflict
from wayline.tui.cli import remote
from wayline.tui.cli.agent_jobs import model_option, run_agent
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.jobs import wait_option
from wayline.tui.cli.output import json_option, print_json, say_diff
from wayline.tui.cli.transfer import root_for
from wayline.tui.printing import progress


@click.command(help=__doc__, epilog='Example: wayline journey align "Buy a product" --reuse')
@journey_argument
@click.option("--reuse", is_flag=True, help="Keep the stored alignment, and write it over the working copy's file.")
@model_option
@wait_option
@json_option
def command(id: str, reuse: bool, model: str | None, wait: bool, as_json: bool) -> None:
    from wayline.service.client.json_fields import AlignmentOutcome
    from wayline.service.client.sync import pull_one

    if reuse and not wait:
        raise BadInput("--reuse writes the file when the job ends, so it cannot go with --no-wait")
    job = run_agent(JOURNEY_ALIGN(id=id, model=model, reuse=reuse), wait, as_json)
    if not AlignmentOutcome.model_validate(job["outcome"]).alignment_id:
        raise Conflict("the journey changed meanwhile; approving it aligns it again")
    alignment = present(remote.get(ALIGNMENT(id=present(job["subjectId"]))))
    if reuse:
        content = alignment["text"].encode()
        remote.with_client(lambda client: pull_one(client, root_for(None), alignment["path"], content, force=True))
    if as_json:
        print_json(alignment)
    else:
        say_diff(alignment["diff"].splitlines())
    progress(f"Wrote {alignment['path']}." if reuse else "`wayline pull` brings it into the working copy.")
