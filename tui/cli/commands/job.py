"""List, follow, cancel and retry jobs."""

import sys
from typing import TYPE_CHECKING

import click

from wayline.service.client.operations.jobs import JOB, JOB_CANCEL, JOB_RETRY, JOBS
from wayline.tui.cli import remote
from wayline.tui.cli.jobs import exit_status_of, follow_job, require_success, wait_option
from wayline.tui.cli.output import json_option, print_json, when
from wayline.tui.cli.table import print_table
from wayline.tui.notation import short
from wayline.tui.printing import say

if TYPE_CHECKING:
    from wayline.service.client.client import Client


@click.group(epilog="Example: wayline job list --status failed")
def command() -> None:
    """List, follow, cancel and retry agent and browser jobs."""


@command.command("list", epilog="Example: wayline job list --status running")
@click.option("--status", type=click.Choice(["pending", "running", "succeeded", "failed", "cancelled"], False))
@click.option("--limit", type=click.IntRange(1), default=50, show_default=True)
@json_option
def list_(status: str | None, limit: int, as_json: bool) -> None:
    """List jobs, newest first."""
    jobs = remote.get_all(JOBS, limit=limit, status=status and status.upper())
    if as_json:
        print_json(jobs)
        return
    rows = [
        (short(it["id"]), it["status"].lower(), when(it["createdAt"]), it["requestedBy"], it["title"]) for it in jobs
    ]
    print_table(["id", "status", "queued", "by", "title"], rows, empty="No jobs. `wayline journey run` queues one.")


@command.command(epilog="Example: wayline job show 3fa8")
@click.argument("id")
@json_option
def show(id: str, as_json: bool) -> None:
    """Show where a job stands."""
    _print(remote.get(JOB, id=id), as_json)


@command.command(epilog="Example: wayline job log 3fa8")
@click.argument("id")
@json_option
def log(id: str, as_json: bool) -> None:
    """Print a job's log, and follow it until the job ends."""

    async def follow(client: "Client") -> remote.Data:
        return await follow_job(client, await client.get(JOB, id=id), as_json=as_json)

    _print(remote.with_client(follow), as_json)


@command.command(epilog="Example: wayline job cancel 3fa8")
@click.argument("id")
@json_option
def cancel(id: str, as_json: bool) -> None:
    """End a pending or running job."""
    _print(remote.mutate(JOB_CANCEL, id=id)["job"], as_json)


@command.command(epilog="Example: wayline job retry 3fa8")
@click.argument("id")
@wait_option
@json_option
def retry(id: str, wait: bool, as_json: bool) -> None:
    """Queue a failed or cancelled job again, and exit as the command that first queued it would."""

    async def again(client: "Client") -> remote.Data:
        job: remote.Data = (await client.mutate(JOB_RETRY, id=id))["job"]
        return await follow_job(client, job, as_json=as_json, after=job["logLength"]) if wait else job

    job = remote.with_client(again)
    require_success(job)
    _print(job, as_json)
    sys.exit(exit_status_of(job))


def _print(job: remote.Data, as_json: bool) -> None:
    if as_json:
        print_json(job)
    else:
        say(
            f"{short(job['id'])} {job['title']}: {job['status'].lower()}"
            + (f" ({job['error']})" if job["error"] else "")
        )
