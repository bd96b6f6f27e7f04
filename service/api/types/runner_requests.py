from datetime import datetime

import strawberry
from strawberry.scalars import JSON

from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, column, field, object_type
from wayline.service.api.types.runners import Runner
from wayline.service.api.types.runs import Run
from wayline.service.db.tables import runners as tables
from wayline.service.db.tables.runners import RequestStatus
from wayline.service.domains.monitors.runs import requested_runs


@object_type
class RunnerRequest(Backed):
    """Something that a user asked of one runner."""

    row: strawberry.Private[tables.RunnerRequest]
    id: strawberry.ID = column("The request's id.")
    kind: str = column("What the runner was asked to do, such as `run_monitor`.")
    arguments: JSON = column("The request's arguments, which depend on its kind.")
    requested_by: str = column("Who made the request.")
    created_at: datetime = column("When the request was made.")
    status: RequestStatus = column("Where the request stands. It has ended unless it is WAITING or RUNNING.")
    progress: JSON = column(
        "The request's progress, a list that grows. A run adds `{number, name, status, durationMs}` as each step "
        "starts and ends."
    )
    answer: JSON | None = column("The runner's answer, which depends on the request's kind.")
    error: str | None = column("Why the request ended without an answer.")

    @field
    async def runner(self, info: Info) -> Runner:
        """The runner that was asked."""
        return Runner(row=await info.context.row(tables.Runner, self.row.runner_id))

    @field
    async def run(self, info: Info) -> Run | None:
        """The run that answered the request."""
        row = await info.context.load_optional(requested_runs, self.row.id if self.row.answer else None)
        return Run(row=row) if row else None
