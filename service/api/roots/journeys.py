from strawberry import ID

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import described, field, input_type, mutation, object_type
from wayline.service.api.types.journeys import Journey, JourneyPayload
from wayline.service.db.tables.journeys import JourneyStatus
from wayline.service.domains.journeys import queries, save
from wayline.service.domains.journeys.content import StepRequest
from wayline.service.domains.journeys.status import restore
from wayline.service.workflows.journey_status import approve, archive


@input_type
class StepInput:
    """A step: a scenario or a proposal, never both."""

    scenario_id: ID | None = described("The id of an existing scenario.", default=None)
    proposal_id: ID | None = described("The id of a pending proposal that creates or updates a scenario.", default=None)
    reason: str = described("Why the step is in the journey.", default="")

    def request(self) -> StepRequest:
        return StepRequest(self.scenario_id, self.proposal_id, self.reason)


@input_type
class JourneyInput:
    """All that a journey says."""

    name: str = described("The journey's name: the outcome that it reaches.")
    persona: str = described("Who takes the journey.")
    steps: list[StepInput] = described("The journey's steps, in order; at most 200.")
    description: str | None = described(
        "What the journey is about, beyond its name. Null keeps the present description.", default=None
    )


@object_type
class Query:
    @field
    async def journey(self, info: Info, id: ID) -> Journey:
        """One journey, by id or unique name."""
        async with info.context.read() as db:
            return Journey(row=await queries.find_journey(db, info.context.actor, id))

    @field
    async def journeys(
        self,
        info: Info,
        status: JourneyStatus | None = None,
        persona: str | None = None,
        implemented: bool | None = None,
        search: str = "",
        first: int = FIRST,
        after: str | None = None,
    ) -> Connection[Journey]:
        """Journeys by name. Archived ones are listed only when `status` asks for them."""
        wanted = queries.JourneyFilter(status, persona, implemented, search)
        return await connect(info, Journey, queries.listing(info.context.actor, wanted), first, after)


@object_type
class Mutation:
    @mutation
    async def journey_save(
        self, info: Info, input: JourneyInput, id: ID | None = None, expected_version: int | None = None
    ) -> JourneyPayload:
        """Makes a draft or, given an `id`, replaces what that journey says."""
        actor = info.context.actor
        draft = save.Draft(input.name, input.persona, [step.request() for step in input.steps], input.description)
        async with info.context.transaction() as db:
            row = await (
                save.overwrite(db, actor, id, expected_version, draft) if id else save.create(db, actor, draft)
            )
        return JourneyPayload(journey=Journey(row=row))

    @mutation
    async def journey_approve(self, info: Info, id: ID, expected_version: int | None = None) -> JourneyPayload:
        """Approves a draft or stale journey, pins each step to its scenario as it stands, and queues its alignment."""
        async with info.context.transaction() as db:
            return JourneyPayload(journey=Journey(row=await approve(db, info.context.actor, id, expected_version)))

    @mutation
    async def journey_archive(self, info: Info, id: ID, expected_version: int | None = None) -> JourneyPayload:
        """Puts a journey away. `journeyRestore` brings it back."""
        async with info.context.transaction() as db:
            return JourneyPayload(journey=Journey(row=await archive(db, info.context.actor, id, expected_version)))

    @mutation
    async def journey_restore(self, info: Info, id: ID) -> JourneyPayload:
        """Brings an archived journey back as a draft."""
        async with info.context.transaction() as db:
            return JourneyPayload(journey=Journey(row=await restore(db, info.context.actor, id)))
