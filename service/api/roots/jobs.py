from collections.abc import AsyncGenerator

from strawberry import ID

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import described, field, mutation, object_type, subscription
from wayline.service.api.types.jobs import Job, JobPayload, LogLine
from wayline.service.db.tables.jobs import JobStatus
from wayline.service.domains.jobs import control, queries


@object_type
class LogBatch:
    """Lines of a job's log, with no gap since the batch before."""

    lines: list[LogLine] = described("The log's new lines, in order.")
    job: Job = described("The job as it stood when the lines were read.")
    last: bool = described("Whether the job has ended and these are its last lines.")


@object_type
class Query:
    @field
    async def job(self, info: Info, id: ID) -> Job:
        """One job, by id."""
        async with info.context.read() as db:
            return Job(row=await queries.find_job(db, info.context.actor, id))

    @field
    async def jobs(
        self,
        info: Info,
        status: JobStatus | None = None,
        subject_id: ID | None = None,
        search: str = "",
        first: int = FIRST,
        after: str | None = None,
    ) -> Connection[Job]:
        """Jobs, newest first."""
        return await connect(info, Job, queries.listing(info.context.actor, status, subject_id, search), first, after)


@object_type
class Mutation:
    @mutation
    async def job_cancel(self, info: Info, id: ID) -> JobPayload:
        """Ends a pending or running job."""
        async with info.context.transaction() as db:
            return JobPayload(job=Job(row=await control.cancel(db, info.context.actor, id)))

    @mutation
    async def job_retry(self, info: Info, id: ID) -> JobPayload:
        """Queues a failed or cancelled job again."""
        async with info.context.transaction() as db:
            return JobPayload(job=Job(row=await control.retry(db, info.context.actor, id)))


@object_type
class Subscription:
    @subscription
    async def job_log(self, info: Info, id: ID, after: int = 0) -> AsyncGenerator[LogBatch, None]:
        """A job's log after a line's number, until the job ends."""
        async with info.context.read() as db:
            job_id = (await queries.find_job(db, info.context.actor, id)).id
        after = max(after, 0)
        while True:
            job, lines = await info.context.next(job_id, after, lambda db, at: queries.log_after(db, job_id, at))
            after = lines[-1].number if lines else after
            last = not job.in_flight and after >= job.log_length
            yield LogBatch(lines=[LogLine(row=line) for line in lines], job=Job(row=job), last=last)
            if last:
                return
