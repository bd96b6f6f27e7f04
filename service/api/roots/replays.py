from strawberry import ID

from wayline.service.api.context import Info
from wayline.service.api.fields import Payload, described, field, mutation, object_type
from wayline.service.api.types.replays import Replay
from wayline.service.domains.executions.queries import find_execution
from wayline.service.domains.journeys.queries import find_journey
from wayline.service.domains.replays import queries, review


@object_type
class ReplayPayload(Payload):
    """A replay after a mutation."""

    replay: Replay | None = described("The replay that was opened or reviewed.", default=None)


@object_type
class Query:
    @field
    async def replay(self, info: Info, execution_id: ID) -> Replay | None:
        """An execution's replay; null if it was not traced, or has not ended."""
        async with info.context.read() as db:
            row = await queries.replay_of(db, await find_execution(db, info.context.actor, execution_id))
        return Replay(row=row) if row else None

    @field
    async def journey_replay(self, info: Info, journey_id: ID) -> Replay | None:
        """The newest replay in which an approved journey's current version passed whole: the one to review."""
        async with info.context.read() as db:
            journey = await find_journey(db, info.context.actor, journey_id)
            standing = (await queries.standing_replays(db, [journey.id])).get(journey.id)
            return Replay(row=await queries.find_replay(db, info.context.actor, standing)) if standing else None


@object_type
class Mutation:
    @mutation
    async def replay_open(self, info: Info, execution_id: ID) -> ReplayPayload:
        """Notes that the caller has opened a replay, which `replayReview` asks for."""
        async with info.context.transaction() as db:
            return ReplayPayload(replay=Replay(row=await review.note_opening(db, info.context.actor, execution_id)))

    @mutation
    async def replay_review(self, info: Info, execution_id: ID) -> ReplayPayload:
        """Marks a passing replay reviewed, which takes it out of the inbox."""
        async with info.context.transaction() as db:
            return ReplayPayload(replay=Replay(row=await review.mark_reviewed(db, info.context.actor, execution_id)))
