from datetime import datetime

import strawberry
from strawberry.scalars import JSON

from wayline.service.api.context import Info
from wayline.service.api.fields import Action, Backed, actions_from, column, described, field, object_type
from wayline.service.api.types.evidence import Evidence
from wayline.service.api.types.jobs import Job
from wayline.service.api.types.journeys import Journey
from wayline.service.db.tables import executions as tables
from wayline.service.db.tables import journeys
from wayline.service.db.tables.executions import ExecutionStatus, Purpose, Result, StepStatus
from wayline.service.domains.evidence.records import evidence_of
from wayline.service.domains.executions.queries import steps_of
from wayline.service.domains.jobs.control import why_not_cancel


@object_type
class ExecutionStep(Backed):
    """One Gherkin step, or a hook that failed, in an execution."""

    row: strawberry.Private[tables.ExecutionStep]
    id: strawberry.ID = column("The step's id.")
    position: int = column("The step's position across all scenarios of the execution, from 1.")
    scenario_position: int = column(
        "The position of the step's scenario in the execution, from 1. Each row of an outline counts as one."
    )
    scenario_id: strawberry.ID | None = column("The id of the scenario that the step came from.")
    scenario_name: str = column("The name of the step's scenario.")
    keyword: str = column("The step's keyword as written, with its trailing space.")
    text: str = column("The step's text, with an outline's values filled in.")
    path: str = column("The file that the step stands in.")
    line: int | None = column("The step's line in its file.")
    status: StepStatus = described("The step's status: one of Cucumber's, or WAITING or RUNNING before it has one.")
    started_at: datetime | None = column("When the step began.")
    duration_ms: int | None = column("How long the step took.")
    error: str | None = column("What went wrong in the step, and at which line of its definition.")
    output: str = column("What the step printed.")
    snippet: str | None = column("For an undefined step, a definition to paste.")

    @field
    async def evidence(self, info: Info) -> list[Evidence]:
        """For a step that went wrong, the page's screenshot and snapshot."""
        if not self.row.error:
            return []
        return [Evidence(row=row) for row in await info.context.load(evidence_of, self.row.id)]


@object_type
class Execution(Backed):
    """One run of a journey, in a browser or under a team's suite."""

    row: strawberry.Private[tables.Execution]
    id: strawberry.ID = column("The execution's id.")
    journey_version: int = column("The journey's version that was executed.")
    test_id: strawberry.ID | None = column(
        "The id of the test that was executed; null when the scenarios were executed as they are."
    )
    purpose: Purpose = column(
        "Why it was started. MANUAL: someone asked. GENERATION: a test's first gate. TARGETED, FULL: a bug's fix."
    )
    traced: bool = column("Whether the execution takes a Playwright trace.")
    status: ExecutionStatus = column("Where the execution stands. INTERRUPTED means that its worker has gone quiet.")
    result: Result | None = column(
        "How the execution ended. FAILED: the application is wrong. ERROR: the test or the worker is."
    )
    error: str | None = column("The first thing that went wrong in the execution.")
    duration_ms: int | None = column("How long the execution took.")
    files: JSON = column("The hash of each file that the execution ran, by path.")
    created_at: datetime = column("When the execution was queued.")

    @field
    def base_url(self) -> str:
        """The address of the execution's target; `suite:NAME` for a suite, which knows its own."""
        return str(self.row.target["baseUrl"])

    @field
    def suite(self) -> str | None:
        """The team's suite under which a checkout ran the journey; null if a worker ran it."""
        return self.row.target.get("suite")

    @field
    def job(self) -> Job:
        """The job that carries the execution out. Its log shows the progress."""
        return Job(row=self.row.job)

    @field
    async def journey(self, info: Info) -> Journey:
        """The journey that was executed, as it stands now."""
        return Journey(row=await info.context.row(journeys.Journey, self.row.journey_id))

    @field
    async def steps(self, info: Info) -> list[ExecutionStep]:
        """The execution's steps, in order. The event `execution.progressed` says that they have changed."""
        rows = await info.context.load(steps_of, self.row.id)
        return [ExecutionStep(row=row, status=self.row.status_of(row)) for row in rows]

    @field
    async def evidence(self, info: Info) -> list[Evidence]:
        """The evidence of the execution as a whole. Each step holds its own."""
        return [Evidence(row=row) for row in await info.context.load(evidence_of, self.row.id)]

    @field
    def actions(self, info: Info) -> list[Action]:
        """The execution's one action, `cancel`, which is `jobCancel` on its job."""
        return actions_from(cancel=why_not_cancel(info.context.actor, self.row.job))
