from strawberry import ID

from wayline.service.api.context import Info
from wayline.service.api.fields import field, mutation, object_type
from wayline.service.api.types.alignments import Alignment
from wayline.service.api.types.jobs import Job, JobPayload
from wayline.service.domains.alignments import latest_alignment
from wayline.service.domains.journeys.queries import find_journey
from wayline.service.workflows.align import request_alignment


@object_type
class Query:
    @field
    async def alignment(self, info: Info, journey_id: ID, version: int | None = None) -> Alignment | None:
        """A journey's newest alignment, or that of one version. Null until a job has made one."""
        async with info.context.read() as db:
            journey = await find_journey(db, info.context.actor, journey_id)
            row = await latest_alignment(db, journey.id, version)
        return Alignment(row=row) if row else None


@object_type
class Mutation:
    @mutation
    async def journey_align(self, info: Info, id: ID, model: str | None = None, reuse: bool = False) -> JobPayload:
        """Aligns an approved journey again. With `reuse`, a stored alignment stays and only its file is rewritten."""
        async with info.context.transaction() as db:
            return JobPayload(job=Job(row=await request_alignment(db, info.context.actor, id, model, reuse=reuse)))
