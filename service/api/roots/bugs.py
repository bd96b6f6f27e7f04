from strawberry import ID

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Payload, described, field, mutation, object_type
from wayline.service.api.types.jobs import Job, JobPayload
from wayline.service.api.types.replays import Bug
from wayline.service.domains.access.actor import Right
from wayline.service.domains.bugs import close, queries
from wayline.service.domains.bugs.report import Sighting, report
from wayline.service.domains.journeys.queries import find_journey
from wayline.service.domains.replays.queries import read_replay
from wayline.service.workflows import fix_bug


@object_type
class BugPayload(Payload):
    """A bug after a mutation."""

    bug: Bug | None = described("The bug that the mutation filed or changed.", default=None)


@object_type
class Query:
    @field
    async def bug(self, info: Info, id: ID) -> Bug:
        """One bug, by id."""
        async with info.context.read() as db:
            return Bug(row=await queries.find_bug(db, info.context.actor, id))

    @field
    async def bugs(
        self,
        info: Info,
        journey_id: ID | None = None,
        closed: bool | None = None,
        first: int = FIRST,
        after: str | None = None,
    ) -> Connection[Bug]:
        """Bugs, newest first. `closed` means fixed or dismissed."""
        async with info.context.read() as db:
            journey = (await find_journey(db, info.context.actor, journey_id)).id if journey_id else None
        return await connect(info, Bug, queries.listing(info.context.actor, journey, closed), first, after)


@object_type
class Mutation:
    @mutation
    async def bug_report(
        self, info: Info, execution_id: ID, description: str, action: int | None = None, locator: str | None = None
    ) -> BugPayload:
        """Files a bug against a replay, at the action of that number. It starts nothing."""
        actor = info.context.actor
        resources = info.context.resources
        actor.require(Right.EDIT)
        replay = await read_replay(resources.database, resources.evidence, actor, execution_id)
        async with info.context.transaction() as db:
            row = await report(db, actor, execution_id, replay, Sighting(description, action, locator))
        return BugPayload(bug=Bug(row=row))

    @mutation
    async def bug_fix(self, info: Info, id: ID, model: str | None = None) -> JobPayload:
        """Has the agent change the step definitions, and verifies that. The outcome has `fixed`, or a `cause`."""
        async with info.context.transaction() as db:
            return JobPayload(job=Job(row=await fix_bug.ask_agent(db, info.context.actor, id, model)))

    @mutation
    async def bug_mark_fixed(self, info: Info, id: ID, note: str = "") -> JobPayload:
        """Says that the application or the definitions were fixed, and verifies that as `bugFix` does."""
        async with info.context.transaction() as db:
            return JobPayload(job=Job(row=await fix_bug.mark_fixed(db, info.context.actor, id, note)))

    @mutation
    async def bug_dismiss(self, info: Info, id: ID, note: str = "") -> BugPayload:
        """Closes a bug with no fix."""
        async with info.context.transaction() as db:
            return BugPayload(bug=Bug(row=await close.dismiss(db, info.context.actor, id, note)))
