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
        """The execution that was recorded. Its evidence has Playwright's own traces."""
        return Execution(row=self.row.execution)

    @field
    def evidence(self) -> Evidence:
        """The JSON file with the replay's steps, actions, screenshots, pages, console and network."""
        return Evidence(row=self.row.evidence)

    @field
    def opened(self, info: Info) -> bool:
        """Whether the caller has opened the replay."""
        return info.context.actor.handle in self.row.opened_by

    @field
    def reviewed_by(self) -> str | None:
        """Who marked the replay reviewed."""
        return self.row.review.reviewed_by if self.row.review else None

    @field
    def reviewed_at(self) -> datetime | None:
        """When the replay was marked reviewed."""
        return self.row.review.reviewed_at if self.row.review else None

    @field
    def actions(self, info: Info) -> list[Action]:
        """The replay's actions: `review`, and `report`, which is `bugReport`."""
        actor = info.context.actor
        return actions_from(review=why_not_review(actor, self.row), report=actor.lacks(Right.EDIT))


@object_type
class Bug(Backed):
    """What a person saw go wrong in a replay."""

    row: strawberry.Private[tables.Bug]
    id: strawberry.ID = column("The bug's id.")
    status: BugStatus = column("Where the bug stands. It is FIXING while a job fixes it or verifies a fix.")
    description: str = column("What is wrong, in the words of the person who filed the bug.")
    execution_id: strawberry.ID = column("The id of the execution in whose replay the bug was seen.")
    action_number: int | None = column("The number of the replay's action at which the bug was filed, from 1.")
    action: str | None = column("The action at which the bug was filed, in words.")
    step: str | None = column("The Gherkin step that the bug's action belongs to.")
    scenario_id: strawberry.ID | None = column(
        "The id of the scenario in which the bug was seen. A targeted verification stops after it."
    )
    scenario_name: str | None = column("The name of the scenario in which the bug was seen.")
    locator: str | None = column("The element that was picked, as a selector of the script API.")
    page_url: str | None = column("The address of the page after the bug's action.")
    reported_by: str = column("Who filed the bug.")
    created_at: datetime = column("When the bug was filed.")
    fix_failure: str | None = column("Why the bug's status is FIX_FAILED.")
    replay_id: strawberry.ID | None = column("The id of the full execution that showed the bug to be fixed.")
    note: str = column("How the bug was fixed, or why it was dismissed.")
    closed_by: str | None = column("Who fixed or dismissed the bug.")
    closed_at: datetime | None = column("When the bug was fixed or dismissed.")

    @field
    async def journey(self, info: Info) -> Journey:
        """The bug's journey, as it stands now."""
        return Journey(row=await info.context.row(journeys.Journey, self.row.journey_id))

    @field
    def job(self) -> Job | None:
        """The latest job that tried to fix the bug."""
        return Job(row=self.row.job) if self.row.job else None

    @field
    async def actions(self, info: Info) -> list[Action]:
        """The bug's actions: `fix`, by the agent or by marking it fixed, and `dismiss`."""
        actor = info.context.actor
        journey = await info.context.row(journeys.Journey, self.row.journey_id)
        test = await info.context.load_optional(accepted_tests, journey.id)
        return actions_from(fix=why_not_fix(actor, self.row, journey, test), dismiss=why_not_settle(actor, self.row))
