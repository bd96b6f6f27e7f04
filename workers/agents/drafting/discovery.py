"""Drafts new journeys, by a model or by the planner, and stores them all at once."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Refused
from wayline.service.core.gherkin.personas import persona_name
from wayline.service.core.kinds.outcomes import Discovered
from wayline.service.core.text import counted
from wayline.service.db.database import lock_specification
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.domains.journeys import save
from wayline.service.domains.journeys.content import StepRequest
from wayline.workers.agents import planner
from wayline.workers.agents.drafting.catalogue import read_catalogue
from wayline.workers.agents.drafting.handles import ScenarioHandles
from wayline.workers.agents.drafting.known import KnownJourney, free_name, known_journeys, repeated, scenario_ids
from wayline.workers.agents.drafting.survey import DiscoveryRequest, discover_by_model
from wayline.workers.agents.llm import model_for

_ANYONE = "User"


async def discover(attempt: Attempt, request: DiscoveryRequest) -> None:
    model = await model_for(attempt)
    handles = ScenarioHandles(await read_catalogue(attempt))
    if not handles.catalogue:
        raise Refused("there are no scenarios to draft from; push some, or widen [discovery] tags in wayline.toml")
    await attempt.log(f"Reading {counted(len(handles.catalogue), 'scenario')}.")
    async with attempt.database.read() as db:
        known = await known_journeys(db, attempt.job.project_id)
    planned = await asyncio.to_thread(_plan, handles, request, known)
    answers = await discover_by_model(model, handles, request, known, planned) if model else []
    async with attempt.transaction() as db:
        await lock_specification(db, attempt.job.project_id)
        store = _Store(db, attempt, model.name if model else None, await known_journeys(db, attempt.job.project_id))
        for draft in [] if model else map(_draft_of, planned):
            if await store.is_new(draft.name, draft.steps):
                await store.add(draft)
        for answer in answers:
            if await store.is_new(answer.name, answer.known_steps(handles)):
                draft = await answer.draft(db, attempt.agent, handles)
                await store.add(replace(draft, persona=request.persona or draft.persona))
        await attempt.log(store.summary() if store.ids else _why_none(handles, request), db)
        await attempt.succeed(db, Discovered(journey_ids=list(map(UUID, store.ids)), model=store.model))


def _plan(
    handles: ScenarioHandles, request: DiscoveryRequest, known: Sequence[KnownJourney]
) -> list[planner.Draft[UUID]]:
    existing = [journey.scenario_ids for journey in known if journey.scenario_ids]
    return planner.plan(
        handles.catalogue, existing, intent=request.intent, persona=request.persona, limit=request.limit
    )


def _draft_of(planned: planner.Draft[UUID]) -> save.Draft:
    steps = [StepRequest(step.id, reason=step.reason) for step in planned.steps]
    return save.Draft(planned.name, planned.persona or _ANYONE, steps, planned.description)


def _why_none(handles: ScenarioHandles, request: DiscoveryRequest) -> str:
    personas = sorted({name for candidate in handles.catalogue for name in candidate.personas})
    if request.persona and persona_name(request.persona).casefold() not in map(str.casefold, personas):
        others = f"; they name {', '.join(personas[:30])}" if personas else ""
        return f"Found no journey: the features name no persona {request.persona!r}{others}."
    return f"Found no new journey{' for that intent; try the words that the scenarios use' if request.intent else ''}."


class _Store:
    """Stores the drafts that are still new: people and other discoveries may have added journeys meanwhile."""

    def __init__(self, db: AsyncSession, attempt: Attempt, model: str | None, known: list[KnownJourney]) -> None:
        self.model = model
        self.ids: list[str] = []
        self._db = db
        self._attempt = attempt
        self._known = known

    async def is_new(self, name: str, steps: Sequence[StepRequest]) -> bool:
        if twin := repeated(steps, self._known):
            await self._attempt.log(f"Left out {name}: it repeats {twin.name}.", self._db)
        return not twin

    async def add(self, draft: save.Draft) -> None:
        draft = replace(draft, name=free_name(draft.name, self._known))
        journey = await save.create(self._db, self._attempt.agent, draft, f"Discovered by {self.model or 'rules'}")
        self._known.append(KnownJourney(journey.name, scenario_ids(draft.steps)))
        self.ids.append(str(journey.id))
        await self._attempt.log(f"✓ {journey.name} ({journey.persona}, {counted(len(draft.steps), 'step')})", self._db)

    def summary(self) -> str:
        return f"Drafted {counted(len(self.ids), 'journey')} by {self.model or 'rules'}."
