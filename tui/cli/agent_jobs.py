"""What the commands that start an agent share."""

import click

from wayline.service.client.operation import Call, present
from wayline.service.client.operations.agents import TOKEN_USE
from wayline.service.client.operations.jobs import JobRow, QueuedJob
from wayline.service.core.text import counted
from wayline.tui.cli import remote
from wayline.tui.cli.jobs import follow_job, require_success
from wayline.tui.cli.output import F, print_json
from wayline.tui.notation import short
from wayline.tui.printing import progress, say


def model_option(command: F) -> F:
    help = "PROVIDER:MODEL, or `rules` for none; by default the worker's WAYLINE_MODEL."
    return click.option("--model", metavar="NAME", help=help)(command)


def run_agent(call: Call[QueuedJob], wait: bool, as_json: bool) -> JobRow:
    """Queues an agent's job, and gives it once it has succeeded. Without `wait`, the command ends here."""
    job = present(remote.mutate(call)["job"])
    if not wait:
        if as_json:
            print_json(job)
        else:
            say(f"Queued; `wayline job log {short(job['id'])}` follows it.")
        raise click.exceptions.Exit
    ended = remote.with_client(lambda client: follow_job(client, job, as_json=as_json))
    if use := remote.get(TOKEN_USE(id=job["id"]))["tokenUse"]:
        spent = use["inputTokens"] + use["outputTokens"]
        progress(f"Used {spent:,} of {use['budget']:,} tokens in {counted(use['requests'], 'request')}.")
    require_success(ended)
    return ended
