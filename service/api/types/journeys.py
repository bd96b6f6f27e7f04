import asyncio
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import strawberry

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Action, Backed, Payload, actions_from, column, described, field, object_type
from wayline.service.api.types.journey_history import ComparedStep, Feedback, JourneyVersion
from wayline.service.api.types.scenarios import Revision, Scenario
from wayline.service.api.types.tests import JourneyTest
from wayline.service.db.tables import journeys as tables
from wayline.service.db.tables.journeys import JourneyStatus
from wayline.service.domains.executions.queries import latest_of
from wayline.service.domains.journeys import queries, rules
from wayline.service.domains.journeys.compare import compare
from wayline.service.domains.journeys.content import content_at
from wayline.service.domains.tests.queries import accepted_tests, latest_tests
from wayline.service.domains.tests.rules import why_not_generate, why_not_waive
from wayline.service.views.test_state import TestState, test_states
from wayline.service.workflows.draft import why_not_refine

if TYPE_CHECKING:
    from wayline.service.api.types.executions import Execution
    from wayline.service.api.types.proposals import Proposal


@object_type
class JourneyStep(Backed):
    """One scenario in a journey, or a proposal that would make one."""

    row: strawberry.Private[tables.JourneyStep]
    id: strawberry.ID = column("The step's id, which stays when it moves.")
    position: int = column("The step's position in the journey, from 1.")
    name: str = column("The name of the step's scenario or proposal.")
    reason: str = column("Why the step is in the journey.")
    scenario_id: strawberry.ID | None = column(
        "The id of the step's scenario; null while the step waits on a proposal."
    )
    proposal_id: strawberry.ID | None = column("The id of the proposal that the step waits on.")
    implemented: bool = column("Whether the step has a scenario that is implemented.")
    changed: bool = column("Whether the step's scenario was deleted, or means something else than `pinned`.")

    @field
    def scenario(self) -> Scenario | None:
        """The step's scenario as it stands now."""
        return Scenario(row=self.row.scenario) if self.row.scenario else None

    @field
    def pinned(self) -> Revision | None:
        """The step's scenario as it was last approved, or else as it was added."""
        return Revision(row=self.row.pinned) if self.row.pinned else None

    @field
    def proposal(self) -> Annotated["Proposal", strawberry.lazy(".proposals")] | None:
        """The proposal that the step waits on."""
        from wayline.service.api.types.proposals import Proposal

        return Proposal(row=self.row.proposal) if self.row.proposal else None

    @field
    def fault(self) -> str | None:
        """Why the step keeps the journey from being approved."""
        return rules.step_fault(self.row)


@object_type
class Readiness:
    """Whether the application can do all that a journey asks."""

    ready: bool = described("Whether the journey has steps, and all of them are implemented.")
    missing: list[JourneyStep] = described("The steps that are not implemented.")


@object_type
class Journey(Backed):
    """One persona's ordered path through scenarios of any features."""

    row: strawberry.Private[tables.Journey]
    id: strawberry.ID = column("The journey's id.")
    name: str = column("The journey's name: the outcome that it reaches.")
    persona: str = column("Who takes the journey.")
    description: str = column("What the journey is about, beyond its name.")
    status: JourneyStatus = column(
        "Where the journey stands. STALE means that a scenario changed after the journey was approved."
    )
    version: int = column("The journey's version, which every edit, refinement and re-approval raises.")
    created_by: str = column("Who drafted the journey.")
    created_at: datetime = column("When the journey was drafted.")
    updated_at: datetime = column("When the journey last changed.")
    approved_by: str | None = column("Who last approved the journey.")
    approved_at: datetime | None = column("When the journey was last approved.")

    @field
    async def steps(self, info: Info) -> list[JourneyStep]:
        """The journey's steps, in order; at most 200."""
        return [JourneyStep(row=row) for row in await info.context.load(queries.steps_of, self.row.id)]

    @field
    async def readiness(self, info: Info) -> Readiness:
        """Whether all of the journey's scenarios are implemented."""
        steps = await info.context.load(queries.steps_of, self.row.id)
        missing = [JourneyStep(row=step) for step in steps if not step.implemented]
        return Readiness(ready=bool(steps) and not missing, missing=missing)

    @field
    async def feedback(self, info: Info, first: int = FIRST, after: str | None = None) -> Connection[Feedback]:
        """The journey's edits and comments, newest first."""
        return await connect(info, Feedback, queries.feedback_listing(self.row.id), first, after)

    @field
    async def unresolved_feedback(self, info: Info) -> list[Feedback]:
        """The comments that wait for a refinement, oldest first."""
        return [Feedback(row=row) for row in await info.context.load(queries.feedback_of, self.row.id)]

    @field
    async def versions(self, info: Info, first: int = FIRST, after: str | None = None) -> Connection[JourneyVersion]:
        """The journey's versions, newest first."""
        return await connect(info, JourneyVersion, queries.version_listing(self.row.id), first, after)

    @field
    async def comparison(self, info: Info, old: int, new: int | None = None) -> list[ComparedStep]:
        """The steps of one version against those of another, by default the current one."""
        async with info.context.read() as db:
            versions = [await queries.find_version(db, self.row, number) for number in (old, new or self.row.version)]
        return [ComparedStep(row=row) for row in compare(*map(content_at, versions))]

    @field
    async def latest_execution(self, info: Info) -> Annotated["Execution", strawberry.lazy(".executions")] | None:
        """The journey's latest execution."""
        from wayline.service.api.types.executions import Execution

        row = await info.context.load_optional(latest_of, self.row.id)
        return Execution(row=row) if row else None

    @field
    async def test(self, info: Info) -> JourneyTest | None:
        """The latest generation of the journey's test, whatever came of it."""
        row = await info.context.load_optional(latest_tests, self.row.id)
        return JourneyTest(row=row) if row else None

    @field
    async def accepted_test(self, info: Info) -> JourneyTest | None:
        """The journey's latest accepted test. Executions use it unless it is outdated."""
        row = await info.context.load_optional(accepted_tests, self.row.id)
        return JourneyTest(row=row) if row else None

    @field
    async def test_state(self, info: Info) -> TestState:
        """Where the review of the journey's test stands. Open bugs come first."""
        return await info.context.load(test_states, self.row.id)

    @field
    async def actions(self, info: Info) -> list[Action]:
        """The journey's actions.

        They are `edit`, `comment`, `undo`, `refine`, `approve`, `run`, `generate`, `waive`, `archive` and `restore`.
        """
        actor = info.context.actor
        journey = self.row
        steps, latest, test = await asyncio.gather(
            info.context.load(queries.steps_of, journey.id),
            info.context.load(queries.latest_versions, journey.id),
            info.context.load_optional(latest_tests, journey.id),
        )
        return actions_from(
            edit=rules.why_not_edit(actor, journey),
            comment=rules.why_not_edit(actor, journey),
            undo=rules.why_not_undo(actor, journey, latest),
            refine=why_not_refine(actor, journey),
            approve=rules.why_not_approve(actor, journey, steps),
            run=rules.why_not_run(actor, journey),
            generate=rules.why_not_run(actor, journey) or why_not_generate(steps, test),
            waive=why_not_waive(actor, test),
            archive=rules.why_not_archive(actor, journey),
            restore=rules.why_not_restore(actor, journey),
        )


@object_type
class JourneyPayload(Payload):
    """A journey after a mutation."""

    journey: Journey | None = described("The journey after the mutation.", default=None)
