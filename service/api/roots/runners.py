import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress

from strawberry import ID

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Payload, described, field, mutation, object_type, subscription
from wayline.service.api.types.runner_requests import RunnerRequest
from wayline.service.api.types.runners import Runner
from wayline.service.db.base import now
from wayline.service.db.tables import runners as tables
from wayline.service.db.tables.runners import RequestStatus
from wayline.service.domains.runners import queries, requests
from wayline.service.workflows.deploy import remove_runner


@object_type
class RunnerPayload(Payload):
    """A runner after a mutation."""

    runner: Runner | None = described("The runner that was removed.", default=None)


async def follow_request(info: Info, id: ID) -> AsyncGenerator[tables.RunnerRequest, None]:
    """The request now and after each change, until it has ended."""
    async with info.context.read() as db:
        row = await requests.find_request(db, info.context.actor, id)
    key = row.id
    while row.status in {RequestStatus.WAITING, RequestStatus.RUNNING}:
        yield row
        with suppress(TimeoutError):
            async with asyncio.timeout((row.deadline - now()).total_seconds() + 0.01):
                row = await info.context.next(key, row.revision, lambda db, at: requests.changed_since(db, key, at))
    yield row


@object_type
class Query:
    @field
    async def runner(self, info: Info, id: ID) -> Runner:
        """One runner, by id or name."""
        async with info.context.read() as db:
            return Runner(row=await queries.find_runner(db, info.context.actor, id))

    @field
    async def runners(
        self, info: Info, search: str = "", first: int = FIRST, after: str | None = None
    ) -> Connection[Runner]:
        """Runners by name. `search` looks at names and labels."""
        return await connect(info, Runner, queries.listing(info.context.actor, search), first, after)

    @field
    async def runner_request(self, info: Info, id: ID) -> RunnerRequest:
        """One request, for whoever made it or holds the explore grant for its runner."""
        async with info.context.read() as db:
            return RunnerRequest(row=await requests.find_request(db, info.context.actor, id))


@object_type
class Mutation:
    @mutation
    async def runner_remove(self, info: Info, id: ID) -> RunnerPayload:
        """Takes a runner off the lists and out of the metrics. It comes back if it checks in again."""
        async with info.context.transaction() as db:
            return RunnerPayload(runner=Runner(row=await remove_runner(db, info.context.actor, id)))


@object_type
class Subscription:
    @subscription
    async def runner_request(self, info: Info, id: ID) -> AsyncGenerator[RunnerRequest, None]:
        """A request now and after each change, until it has ended."""
        async for row in follow_request(info, id):
            yield RunnerRequest(row=row)
