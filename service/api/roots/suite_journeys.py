from strawberry import ID
from strawberry.scalars import JSON

from wayline.service.api.context import Info
from wayline.service.api.fields import Action, actions_from, described, field, mutation, object_type
from wayline.service.api.types.executions import Execution
from wayline.service.api.types.jobs import Job, JobPayload
from wayline.service.api.types.tests import JourneyTest
from wayline.service.core.journeys.suite_journey import RecordedExecution, SuitePromotion
from wayline.service.core.monitors.protocol import read_message
from wayline.service.domains.access.actor import Right
from wayline.service.domains.journeys.queries import find_journey
from wayline.service.domains.journeys.rules import why_not_run
from wayline.service.workflows.promote_suite import promote_in_suite, why_not_promote_in
from wayline.service.workflows.suite_journey import record_execution, suite_plan, why_not_test


@object_type
class SuiteExecutionPayload(JobPayload):
    """An execution that a checkout made under a team's suite."""

    execution: Execution | None = described("The execution as it was recorded.", default=None)
    test: JourneyTest | None = described("The test that came of the execution, with `asTest`.", default=None)


@object_type
class SuiteJourney:
    """How a journey stands to a team's suite."""

    plan: JSON = described(
        "What a checkout is to run: `version`, `aligned`, and each of `scenarios` as a path, a name and a revision."
    )
    actions: list[Action] = described("What the caller may record of it: `run`, `generate` and `promote`.")


@object_type
class Query:
    @field
    async def suite_journey(self, info: Info, journey_id: ID, suite: str) -> SuiteJourney:
        """Which scenarios a checkout is to run for a journey, under the suite of that name."""
        actor = info.context.actor
        async with info.context.read() as db:
            journey = await find_journey(db, actor, journey_id)
            plan = await suite_plan(db, journey)
            actions = actions_from(
                run=why_not_run(actor, journey),
                generate=await why_not_test(db, actor, journey),
                promote=await why_not_promote_in(db, actor, journey, plan, suite),
            )
        return SuiteJourney(plan=JSON(plan.model_dump(mode="json")), actions=actions)


@object_type
class Mutation:
    @mutation
    async def suite_execution_record(
        self, info: Info, journey_id: ID, execution: JSON, as_test: bool = False
    ) -> SuiteExecutionPayload:
        """Records what came of a suite's plan. With `asTest`, one that passed and is proven is the journey's test.

        `execution` has `suite`, `version`, `aligned`, `result`, `error`, `durationMs`, `steps` and `proof`.
        """
        info.context.actor.require(Right.EDIT)
        resources = info.context.resources
        done = read_message(RecordedExecution, execution, "execution")
        row, test = await record_execution(
            resources.database, resources.evidence, info.context.actor, journey_id, done, as_test=as_test
        )
        return SuiteExecutionPayload(
            execution=Execution(row=row), test=JourneyTest(row=test) if test else None, job=Job(row=row.job)
        )

    @mutation
    async def suite_promote(self, info: Info, journey_id: ID, rehearsal: JSON) -> JobPayload:
        """Makes a monitor of a journey whose test is a team's suite, once a checkout has seen it pass twice.

        `rehearsal` has `suite`, `version`, `durationMs`, `proof`, `steps` as in a monitor's source, and `options`,
        which are the arguments of `journeyPromote`. The job has ended, with the outcome of any other promotion.
        """
        info.context.actor.require(Right.EDIT)
        rehearsed = read_message(SuitePromotion, rehearsal, "rehearsal")
        async with info.context.transaction() as db:
            return JobPayload(job=Job(row=await promote_in_suite(db, info.context.actor, journey_id, rehearsed)))
