from datetime import datetime

import strawberry
from strawberry.scalars import JSON

from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, column, field, object_type
from wayline.service.api.types.runners import Runner
from wayline.service.api.types.runs import Run
from wayline.service.db.tables import runners as tables
from wayline.service.db.tables.runners import RequestStatus
from wayline.service.domains.monitors.run_queries import requested_runs


@object_type
class RunnerRequest(Backed):
    """Something that a user asked of one runner."""

    row: strawberry.Private[tables.RunnerRequest]
    id: strawberry.ID = column("Its id.")
    kind: str = column("What was asked, such as `run_monitor`.")
    arguments: JSON = column("What its kind needs.")
    requested_by: str = column("Who asked.")
    created_at: datetime = column("When.")
    status: RequestStatus = column("It has ended unless it is WAITING or RUNNING.")
    progress: JSON = column(
        "A list that grows. For a run: `{number, name, status, durationMs}` as steps start and end."
    )
    answer: JSON | None = column("What its kind answers.")
    error: str | None = column("Why it ended without an answer.")

    @field
    async def runner(self, info: Info) -> Runner:
        """Who was asked."""
        return Runner(row=await info.context.row(tables.Runner, self.row.runner_id))

    @field
    async def run(self, info: Info) -> Run | None:
        """The run that answered it."""
        row = await info.context.load_optional(requested_runs, self.row.id if self.row.answer else None)
        return Run(row=row) if row else None
