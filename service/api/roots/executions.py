from strawberry import ID

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import described, field, mutation, object_type
from wayline.service.api.types.executions import Execution
from wayline.service.api.types.jobs import Job, JobPayload
from wayline.service.db.tables.executions import Result
from wayline.service.domains.executions import queries
from wayline.service.domains.journeys.queries import find_journey
from wayline.service.workflows.run_journey import run_journey


@object_type
class ExecutionPayload(JobPayload):
    """A queued execution."""

    execution: Execution | None = described("The execution that was queued.", default=None)


@object_type
class Query:
    @field
    async def execution(self, info: Info, id: ID) -> Execution:
        """One execution, by id."""
        async with info.context.read() as db:
            return Execution(row=await queries.find_execution(db, info.context.actor, id))

    @field
    async def executions(
        self,
        info: Info,
        journey_id: ID | None = None,
        result: Result | None = None,
        search: str = "",
        first: int = FIRST,
        after: str | None = None,
    ) -> Connection[Execution]:
        """Executions, newest first. `search` reads their journeys' names."""
        async with info.context.read() as db:
            journey = (await find_journey(db, info.context.actor, journey_id)).id if journey_id else None
        return await connect(
            info, Execution, queries.listing(info.context.actor, journey, result, search), first, after
        )


@object_type
class Mutation:
    @mutation
    async def journey_run(self, info: Info, id: ID, target: str | None = None) -> ExecutionPayload:
        """Executes an approved journey in a browser, on the default target or a named one of `wayline.toml`."""
        async with info.context.transaction() as db:
            row = await run_journey(db, info.context.actor, id, target)
        return ExecutionPayload(execution=Execution(row=row), job=Job(row=row.job))
