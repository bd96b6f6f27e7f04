"""Join an approved journey's scenarios into one feature again, and show what that changed."""

import click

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
    from wayline.service.client.sync import pull_one

    if reuse and not wait:
        raise BadInput("--reuse writes the file when the job ends, so it cannot go with --no-wait")
    job = run_agent(JOURNEY_ALIGN, wait, as_json, id=id, model=model, reuse=reuse)
    if not job["outcome"]["alignmentId"]:
        raise Conflict("the journey changed meanwhile; approving it aligns it again")
    alignment = remote.get(ALIGNMENT, id=job["subjectId"])
    if reuse:
        file = (root_for(None), alignment["path"], alignment["text"].encode())
        remote.with_client(lambda client: pull_one(client, *file, force=True))
    if as_json:
        print_json(alignment)
    else:
        say_diff(alignment["diff"].splitlines())
    progress(f"Wrote {alignment['path']}." if reuse else "`wayline pull` brings it into the working copy.")
