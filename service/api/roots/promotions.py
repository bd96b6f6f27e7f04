from strawberry import ID
from strawberry.scalars import JSON

from wayline.service.api.context import Info
from wayline.service.api.fields import Action, actions_from, described, field, mutation, object_type
from wayline.service.api.types.jobs import Job, JobPayload
from wayline.service.core.monitors.authoring import PromotionOptions
from wayline.service.domains.journeys.queries import find_journey
from wayline.service.domains.tests.queries import accepted_tests
from wayline.service.workflows.promote import latest_promotion, promote, why_not_promote


@object_type
class Promotion:
    """How a journey stands to being promoted. `monitors(journeyId:)` lists what came of it."""

    job: Job | None = described("The job of the journey's latest promotion.")
    actions: list[Action] = described("The one action, `promote`.")


@object_type
class Query:
    @field
    async def promotion(self, info: Info, journey_id: ID) -> Promotion:
        """Whether a journey can be promoted, and how its latest promotion went."""
        async with info.context.read() as db:
            journey = await find_journey(db, info.context.actor, journey_id)
            test = (await accepted_tests(db, [journey.id])).get(journey.id)
            job = await latest_promotion(db, journey.id)
        refusal = why_not_promote(info.context.actor, journey, test, job)
        return Promotion(job=Job(row=job) if job else None, actions=actions_from(promote=refusal))


@object_type
class Mutation:
    @mutation
    async def journey_promote(
        self,
        info: Info,
        id: ID,
        target: str | None = None,
        name: str | None = None,
        interval: str | None = None,
        timeout: str | None = None,
        selector: JSON | None = None,
        owner: str | None = None,
        dry_run: bool = False,
    ) -> JobPayload:
        """Compiles a journey's accepted test into a monitor of `target`, and deploys that once it has passed twice.

        `selector` is as in a monitor's file. The job's outcome has `name`, `path`, `typedValues`, `writes`,
        `secrets` and `warnings`, or else a `cause`. With `dryRun`, no monitor is written.
        """
        options = PromotionOptions(
            target=target,
            name=name,
            interval=interval,
            timeout=timeout,
            selector=selector,
            owner=owner,
            dry_run=dry_run,
        )
        async with info.context.transaction() as db:
            return JobPayload(job=Job(row=await promote(db, info.context.actor, id, options)))
