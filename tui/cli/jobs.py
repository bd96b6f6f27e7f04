"""For commands that queue a job: follow its log, and end with its outcome."""

import math
import time
from typing import TYPE_CHECKING

import click

from wayline.service.client.failures import from_job
from wayline.service.client.operation import members
from wayline.service.client.operations.jobs import JobRow
from wayline.service.core.errors import Broken, Refused
from wayline.tui.cli.output import F
from wayline.tui.notation import short
from wayline.tui.printing import progress, say

if TYPE_CHECKING:
    from wayline.service.client.client import Client

_SECONDS_BETWEEN_OUTAGES = 10
_COLOURS = {"✓": "green", "✗": "red", "?": "yellow"}


def wait_option(command: F) -> F:
    return click.option("--no-wait", "wait", flag_value=False, default=True, help="Queue the job and return.")(command)


async def follow_job(client: "Client", job: JobRow, *, as_json: bool, after: int = 0) -> JobRow:
    """Prints the log, and gives the job once it has ended. Interrupting this leaves the job running."""
    from wayline.service.client.follow import follow_log

    last_loss = -math.inf

    def on_loss(_: Broken) -> None:
        nonlocal last_loss
        if time.monotonic() - last_loss > _SECONDS_BETWEEN_OUTAGES:
            progress("The connection was lost; trying again…", "yellow")
        last_loss = time.monotonic()

    progress(f"{job['title']} (job {short(job['id'])})")
    async for batch in follow_log(client, job["id"], after, on_loss, give_up=True):
        job = batch["job"]
        for line in batch["lines"]:
            say(line["text"], _COLOURS.get(line["text"].lstrip()[:1]), err=as_json)
    return job


def require_success(job: JobRow) -> None:
    """Raises unless the job has done its work. A blocked generation has: its log and its test say what blocks it."""
    if job["status"] == "CANCELLED":
        raise Refused(f"the job {short(job['id'])} was cancelled")
    if job["status"] == "FAILED" and "accepted" not in members(job["outcome"]):
        raise from_job(job)


def exit_status_of(job: JobRow) -> int:
    """The exit status for a job's outcome. A job succeeds even if its execution, fix or promotion fails."""
    match job["outcome"]:
        case {"cause": _} | {"accepted": False} | {"result": "failed"}:
            return 1
        case {"result": "error"}:
            return 3
    return 0
