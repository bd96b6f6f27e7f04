"""List, follow, cancel and retry jobs."""

import sys
from typing import TYPE_CHECKING

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.jobs import JOB, JOB_CANCEL, JOB_RETRY, JOBS, JobRow
from wayline.service.client.operations.schema_types import JobStatus
from wayline.tui.cli import remote
from wayline.tui.cli.jobs import exit_status_of, follow_job, require_success, wait_option
from wayline.tui.cli.output import as_enum, json_option, print_json, when
from wayline.tui.cli.table import print_table
from wayline.tui.notation import short
from wayline.tui.printing import say

if TYPE_CHECKING:
    from wayline.service.client.client import Client


@click.group(epilog="Example: wayline job list --status failed")
def command() -> None:
    """List, follow, cancel and retry agent and browser jobs."""


@command.command("list", epilog="Example: wayline job list --status running")
@click.option(
    "--status", type=click.Choice(["pending", "running", "succeeded", "failed", "cancelled"], False), callback=as_enum
)
@click.option("--limit", type=click.IntRange(1), default=50, show_default=True)
@json_option
def list_(status: JobStatus | None, limit: int, as_json: bool) -> None:
    """List jobs, newest first."""
    jobs = remote.get_all(JOBS(status=status), limit=limit)
    if as_json:
        print_json(jobs)
        return
    rows = [
        (short(job["id"]), job["status"].lower(), when(job["createdAt"]), job["requestedBy"], job["title"])
        for job in jobs
    ]
    print_table(["id", "status", "queued", "by", "title"], rows, empty="No jobs. `wayline journey run` queues one.")


@command.command(epilog="Example: wayline job show 3fa8")
@click.argument("id")
@json_option
def show(id: str, as_json: bool) -> None:
    """Show where a job stands."""
    _print(remote.get(JOB(id=id)), as_json)


@command.command(epilog="Example: wayline job log 3fa8")
@click.argument("id")
@json_option
def log(id: str, as_json: bool) -> None:
    """Print a job's log, and follow it until the job ends."""

    async def follow(client: "Client") -> JobRow:
        return await follow_job(client, await client.get(JOB(id=id)), as_json=as_json)

    _print(remote.with_client(follow), as_json)


@command.command(epilog="Example: wayline job cancel 3fa8")
@click.argument("id")
@json_option
def cancel(id: str, as_json: bool) -> None:
    """End a pending or running job."""
    _print(present(remote.mutate(JOB_CANCEL(id=id))["job"]), as_json)


@command.command(epilog="Example: wayline job retry 3fa8")
@click.argument("id")
@wait_option
@json_option
def retry(id: str, wait: bool, as_json: bool) -> None:
    """Queue a failed or cancelled job again, and exit as the command that first queued it would."""

    async def again(client: "Client") -> JobRow:
        job = present((await client.mutate(JOB_RETRY(id=id)))["job"])
        return await follow_job(client, job, as_json=as_json, after=job["logLength"]) if wait else job

    job = remote.with_client(again)
    require_success(job)
    _print(job, as_json)
    sys.exit(exit_status_of(job))


def _print(job: JobRow, as_json: bool) -> None:
    if as_json:
        print_json(job)
        return
    error = f" ({job['error']})" if job["error"] else ""
    say(f"{short(job['id'])} {job['title']}: {job['status'].lower()}{error}")
