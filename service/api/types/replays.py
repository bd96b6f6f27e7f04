from datetime import datetime

import strawberry

from wayline.service.api.context import Info
from wayline.service.api.fields import Action, Backed, actions_from, column, field, object_type
from wayline.service.api.types.evidence import Evidence
from wayline.service.api.types.executions import Execution
from wayline.service.api.types.jobs import Job
from wayline.service.api.types.journeys import Journey
from wayline.service.db.tables import journeys
from wayline.service.db.tables import replays as tables
from wayline.service.db.tables.replays import BugStatus
from wayline.service.domains.access.actor import Right
from wayline.service.domains.bugs.close import why_not_settle
from wayline.service.domains.replays.queries import StoredReplay
from wayline.service.domains.replays.review import why_not_review
from wayline.service.domains.tests.queries import accepted_tests
from wayline.service.workflows.fix_bug import why_not_fix


@object_type
class Replay(Backed):
    """What a traced execution did, for a person to review."""

    row: strawberry.Private[StoredReplay]

    @field
    def execution(self) -> Execution:
        """The execution. Its evidence has Playwright's own traces."""
        return Execution(row=self.row.execution)

    @field
    def evidence(self) -> Evidence:
        """The JSON with its steps, actions, screenshots, pages, console and network."""
        return Evidence(row=self.row.evidence)

    @field
    def opened(self, info: Info) -> bool:
        """Whether the caller has opened it."""
        return info.context.actor.handle in self.row.opened_by

    @field
    def reviewed_by(self) -> str | None:
        """Who marked it reviewed."""
        return self.row.review.reviewed_by if self.row.review else None

    @field
    def reviewed_at(self) -> datetime | None:
        """When."""
        return self.row.review.reviewed_at if self.row.review else None

    @field
    def actions(self, info: Info) -> list[Action]:
        """`review`, and `report`, which is `bugReport`."""
        actor = info.context.actor
        return actions_from(review=why_not_review(actor, self.row), report=actor.lacks(Right.EDIT))


@object_type
class Bug(Backed):
    """What a person saw go wrong in a replay."""

    row: strawberry.Private[tables.Bug]
    id: strawberry.ID = column("Its id.")
    status: BugStatus = column("FIXING while a job fixes it or verifies a fix.")
    description: str = column("What is wrong.")
    execution_id: strawberry.ID = column("The execution in whose replay it was seen.")
    action_number: int | None = column("The action of that replay, from 1.")
    action: str | None = column("That action in words.")
    step: str | None = column("The Gherkin step that it stands under.")
    scenario_id: strawberry.ID | None = column("That step's scenario, at which a targeted verification stops.")
    scenario_name: str | None = column("Its name.")
    locator: str | None = column("The element that was picked, as a selector of the script API.")
    page_url: str | None = column("The page that the action left.")
    reported_by: str = column("Who reported it.")
    created_at: datetime = column("When.")
    fix_failure: str | None = column("Why it is FIX_FAILED.")
    replay_id: strawberry.ID | None = column("The full execution that showed it to be fixed.")
    note: str = column("How it was fixed, or why it was dismissed.")
    closed_by: str | None = column("Who fixed or dismissed it.")
    closed_at: datetime | None = column("When.")

    @field
    async def journey(self, info: Info) -> Journey:
        """The journey, as it stands now."""
        return Journey(row=await info.context.row(journeys.Journey, self.row.journey_id))

    @field
    def job(self) -> Job | None:
        """The latest attempt to fix it."""
        return Job(row=self.row.job) if self.row.job else None

    @field
    async def actions(self, info: Info) -> list[Action]:
        """`fix`, by the agent or by marking it fixed, and `dismiss`."""
        actor, journey = info.context.actor, await info.context.row(journeys.Journey, self.row.journey_id)
        test = await info.context.load_optional(accepted_tests, journey.id)
        return actions_from(fix=why_not_fix(actor, self.row, journey, test), dismiss=why_not_settle(actor, self.row))
