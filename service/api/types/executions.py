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
    id: strawberry.ID = column("Its id.")
    position: int = column("From 1, across all scenarios.")
    scenario_position: int = column("Which scenario of the run it belongs to, from 1. Each row of an outline is one.")
    scenario_id: strawberry.ID | None = column("The scenario that it came from.")
    scenario_name: str = column("That scenario's name.")
    keyword: str = column("As written, with its trailing space.")
    text: str = column("With an outline's values filled in.")
    path: str = column("The file that it stands in.")
    line: int | None = column("Its line there.")
    status: StepStatus = described("Cucumber's statuses, and WAITING and RUNNING on the way there.")
    started_at: datetime | None = column("When it began.")
    duration_ms: int | None = column("How long it took.")
    error: str | None = column("What went wrong, and at which line of its definition.")
    output: str = column("What it printed.")
    snippet: str | None = column("For an undefined step, a definition to paste.")

    @field
    async def evidence(self, info: Info) -> list[Evidence]:
        """For a step that went wrong, the page's screenshot and snapshot."""
        if not self.row.error:
            return []
        return [Evidence(row=row) for row in await info.context.load(evidence_of, self.row.id)]


@object_type
class Execution(Backed):
    """One run of a journey in a browser."""

    row: strawberry.Private[tables.Execution]
    id: strawberry.ID = column("Its id.")
    journey_version: int = column("The version that it ran.")
    test_id: strawberry.ID | None = column("The test that it ran; null when it ran the scenarios as they are.")
    purpose: Purpose = column("MANUAL: someone asked. GENERATION: a first gate. TARGETED, FULL: after a bug's fix.")
    traced: bool = column("Whether it takes a Playwright trace.")
    status: ExecutionStatus = column("INTERRUPTED means that its worker has gone quiet.")
    result: Result | None = column("FAILED: the application is wrong. ERROR: the test or the worker is.")
    error: str | None = column("The first thing that went wrong.")
    duration_ms: int | None = column("How long it took.")
    files: JSON = column("The hash of each file that it ran, by path.")
    created_at: datetime = column("When it was queued.")

    @field
    def base_url(self) -> str:
        """Its target's address."""
        return str(self.row.target["baseUrl"])

    @field
    def job(self) -> Job:
        """The job that runs it. Its log is the live tail."""
        return Job(row=self.row.job)

    @field
    async def journey(self, info: Info) -> Journey:
        """The journey, as it stands now."""
        return Journey(row=await info.context.row(journeys.Journey, self.row.journey_id))

    @field
    async def steps(self, info: Info) -> list[ExecutionStep]:
        """In order. The event `execution.progressed` says that they have changed."""
        rows = await info.context.load(steps_of, self.row.id)
        return [ExecutionStep(row=row, status=self.row.status_of(row)) for row in rows]

    @field
    async def evidence(self, info: Info) -> list[Evidence]:
        """What belongs to the whole run. A step holds its own."""
        return [Evidence(row=row) for row in await info.context.load(evidence_of, self.row.id)]

    @field
    def actions(self, info: Info) -> list[Action]:
        """`cancel`, which is `jobCancel` on its job."""
        return actions_from(cancel=why_not_cancel(info.context.actor, self.row.job))
