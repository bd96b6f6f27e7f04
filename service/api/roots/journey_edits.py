from collections.abc import Awaitable, Callable

from strawberry import ID

from wayline.service.api.context import Info
from wayline.service.api.fields import mutation, object_type
from wayline.service.api.roots.journeys import StepInput
from wayline.service.api.types.journeys import Journey, JourneyPayload
from wayline.service.db.tables import journeys as tables
from wayline.service.domains.journeys.comment import comment
from wayline.service.domains.journeys.edit import Edit, open_for_edit
from wayline.service.domains.journeys.queries import find_journey


async def _edit(
    info: Info, id: ID, version: int, change: Callable[[Edit], Awaitable[tables.Journey]]
) -> JourneyPayload:
    async with info.context.transaction() as db:
        return JourneyPayload(
            journey=Journey(row=await change(await open_for_edit(db, info.context.actor, id, version)))
        )


@object_type
class Mutation:
    @mutation
    async def journey_move_step(
        self, info: Info, id: ID, expected_version: int, position: int, to: int
    ) -> JourneyPayload:
        """Moves a step. Like every edit, it makes the journey a draft at its next version."""
        return await _edit(info, id, expected_version, lambda edit: edit.move(position, to))

    @mutation
    async def journey_remove_step(self, info: Info, id: ID, expected_version: int, position: int) -> JourneyPayload:
        """Removes a step from a journey."""
        return await _edit(info, id, expected_version, lambda edit: edit.remove(position))

    @mutation
    async def journey_replace_step(
        self, info: Info, id: ID, expected_version: int, position: int, step: StepInput
    ) -> JourneyPayload:
        """Puts another step in the place of a journey's step."""
        return await _edit(info, id, expected_version, lambda edit: edit.swap(position, step.request()))

    @mutation
    async def journey_add_step(
        self,
        info: Info,
        id: ID,
        expected_version: int,
        step: StepInput,
        position: int | None = None,
        before: bool = False,
    ) -> JourneyPayload:
        """Adds a step after or before the one at `position`; with no position, at the end."""
        return await _edit(info, id, expected_version, lambda edit: edit.add(step.request(), position, before=before))

    @mutation
    async def journey_rename(self, info: Info, id: ID, expected_version: int, name: str) -> JourneyPayload:
        """Renames a journey."""
        return await _edit(info, id, expected_version, lambda edit: edit.rename(name))

    @mutation
    async def journey_undo(self, info: Info, id: ID, expected_version: int) -> JourneyPayload:
        """Takes back the last edit, as a new version. Repeated, it goes further back."""
        return await _edit(info, id, expected_version, Edit.undo)

    @mutation
    async def journey_comment(
        self, info: Info, id: ID, text: str, step_id: ID | None = None, rescope: bool = False
    ) -> JourneyPayload:
        """Leaves feedback, on a step or the journey, for the next refinement. `rescope` asks for another scope."""
        async with info.context.transaction() as db:
            feedback = await comment(db, info.context.actor, id, text, step_id, rescope=rescope)
            return JourneyPayload(journey=Journey(row=await find_journey(db, info.context.actor, feedback.journey_id)))
