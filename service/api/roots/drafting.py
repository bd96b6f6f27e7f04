from strawberry import ID

from wayline.service.api.context import Info
from wayline.service.api.fields import mutation, object_type
from wayline.service.api.types.jobs import Job, JobPayload
from wayline.service.workflows.draft import request_discovery, request_refinement


@object_type
class Mutation:
    @mutation
    async def journey_discover(
        self,
        info: Info,
        intent: str | None = None,
        persona: str | None = None,
        limit: int = 10,
        model: str | None = None,
    ) -> JobPayload:
        """Drafts up to `limit` new journeys. The job's outcome has `journeyIds`, and `model` (null for rules)."""
        async with info.context.transaction() as db:
            job = await request_discovery(db, info.context.actor, intent or "", persona or "", limit, model)
        return JobPayload(job=Job(row=job))

    @mutation
    async def journey_refine(
        self, info: Info, id: ID, feedback: str | None = None, model: str | None = None
    ) -> JobPayload:
        """Has a journey rewritten from its unresolved feedback and `feedback`. One refinement runs at a time."""
        async with info.context.transaction() as db:
            job = await request_refinement(db, info.context.actor, id, feedback or "", model)
        return JobPayload(job=Job(row=job))
