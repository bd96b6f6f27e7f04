from datetime import datetime

import strawberry
from strawberry.scalars import JSON

from wayline.service.api.connection import Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Action, Backed, Payload, actions_from, column, described, field, object_type
from wayline.service.db.paging import MAX_ROWS
from wayline.service.db.tables import job_pages, token_use
from wayline.service.db.tables import jobs as tables
from wayline.service.db.tables.jobs import JobStatus
from wayline.service.domains.jobs import control, queries
from wayline.service.domains.jobs.pages import pages_by_job
from wayline.service.domains.jobs.token_use import token_use_by_job


@object_type
class LogLine(Backed):
    """One line of a job's log."""

    row: strawberry.Private[tables.LogLine]
    number: int = column("The line's number in the log, from 1, with no gaps.")
    text: str = column("The line as plain text, which may quote users and pages.")
    at: datetime = column("When the line was written.")


@object_type
class TokenUse(Backed):
    """What a job has asked of its model, over all its attempts."""

    row: strawberry.Private[token_use.TokenUse]
    model: str = column("The language model, as `provider:model`.")
    requests: int = column("How many requests the model answered.")
    input_tokens: int = column("How many tokens were sent; an estimate if the provider reports none.")
    output_tokens: int = column("How many tokens were received; an estimate if the provider reports none.")
    budget: int = column(
        "The job's limit on input and output tokens together. It fails rather than send a request beyond that."
    )


@object_type
class JobPage(Backed):
    """The page that a job's exploration showed last. The event `job.page` announces each."""

    row: strawberry.Private[job_pages.JobPage]
    title: str = column("What had just happened on the page, such as `After fragment 3`.")
    url: str = column("The page's address.")
    snapshot: str = column("The page as text, an element a line.")


@object_type
class Job(Backed):
    """A unit of agent or browser work."""

    row: strawberry.Private[tables.Job]
    id: strawberry.ID = column("The job's id.")
    kind: str = column("What the job does, such as `run_journey`.")
    title: str = column("What the job does, in one line for people.")
    subject_id: strawberry.ID | None = column("The id of what the job works on.")
    status: JobStatus = column("Where the job stands. A job whose execution finds a fault has still succeeded.")
    attempt: int = column("How often a worker has taken the job.")
    log_length: int = column("How many lines the job's log has.")
    outcome: JSON | None = column(
        "What the job made; the keys depend on its kind. A failed job has only `code`, as in a mutation's errors."
    )
    error: str | None = column("Why the job failed.")
    requested_by: str = column("Who asked for the job.")
    created_at: datetime = column("When the job was queued.")
    started_at: datetime | None = column("When the job's latest attempt began.")
    finished_at: datetime | None = column("When the job ended.")

    @field
    async def log(self, info: Info, first: int = MAX_ROWS, after: str | None = None) -> Connection[LogLine]:
        """The job's log so far. The subscription `jobLog` follows it."""
        return await connect(info, LogLine, queries.log(self.row.id), first, after)

    @field
    async def token_use(self, info: Info) -> TokenUse | None:
        """What the job has spent on a language model; null for a job that uses none."""
        use = await info.context.load_optional(token_use_by_job, self.row.id)
        return TokenUse(row=use) if use else None

    @field
    async def page(self, info: Info) -> JobPage | None:
        """The page that the assistant last explored. Only the person for whom it explored sees it, for an hour."""
        page = await info.context.load_optional(pages_by_job, self.row.id)
        return JobPage(row=page) if page and page.seen_for == info.context.actor.handle else None

    @field
    def actions(self, info: Info) -> list[Action]:
        """The job's actions: `cancel` and `retry`."""
        actor = info.context.actor
        return actions_from(
            cancel=control.why_not_cancel(actor, self.row), retry=control.why_not_retry(actor, self.row)
        )


@object_type
class JobPayload(Payload):
    """A job after a mutation."""

    job: Job | None = described("The job that the mutation queued or changed.", default=None)
