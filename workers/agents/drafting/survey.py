"""Discovery by a model: a survey of names, and then a reading of each sketch's scenarios."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from pydantic import BaseModel, Field

from wayline.service.core.text import counted
from wayline.service.host.settings import proposals_are_on
from wayline.workers.agents.drafting.answers import JourneyAnswer, check_answer
from wayline.workers.agents.drafting.handles import Entry, ScenarioHandles
from wayline.workers.agents.drafting.known import KnownJourney, repeated
from wayline.workers.agents.llm import Complaint, Conversation, Model, render
from wayline.workers.agents.planner import Draft

SEARCH_ROUNDS = 2
NAMES_SHOWN = 120
NEIGHBOURS_READ = 12


@dataclass(frozen=True)
class DiscoveryRequest:
    intent: str
    persona: str
    limit: int


class Sketch(BaseModel):
    name: str = Field(max_length=200)
    persona: str = Field(max_length=200)
    scenarios: list[str] = Field(min_length=2, max_length=20, description="Handles, in order.")


class Survey(BaseModel):
    searches: list[str] = Field(max_length=6, description="A few words each; empty once you have seen enough.")
    sketches: list[Sketch] = Field(max_length=30)


class Validation(BaseModel):
    verdict: str = Field(max_length=1000, description="In a sentence: whether the sketch holds, and why.")
    journey: JourneyAnswer | None = Field(description="Null to give the sketch up.")


async def discover_by_model(
    model: Model,
    handles: ScenarioHandles,
    request: DiscoveryRequest,
    known: Sequence[KnownJourney],
    hints: Sequence[Draft[UUID]],
) -> list[JourneyAnswer]:
    sketches = (await _survey(model, handles, request, known, hints))[: request.limit]
    await model.attempt.log(f"The survey sketched {counted(len(sketches), 'journey')}.")
    answers = []
    for sketch in sketches:
        if twin := repeated((handles.find(handle).step for handle in sketch.scenarios), known):
            await model.attempt.log(f"Left out {sketch.name}: it repeats {twin.name}.")
        elif answer := await _validate(model, handles, request, sketch):
            answers.append(answer)
    return answers


async def _survey(
    model: Model,
    handles: ScenarioHandles,
    request: DiscoveryRequest,
    known: Sequence[KnownJourney],
    hints: Sequence[Draft[UUID]],
) -> list[Sketch]:
    def check(survey: Survey) -> None:
        for sketch in survey.sketches:
            for handle in sketch.scenarios:
                handles.find(handle)

    catalogue = handles.catalogue
    personas = Counter(name for candidate in catalogue for name in candidate.personas)
    features = Counter(candidate.feature_name for candidate in catalogue)
    text = render(
        "discovery_survey",
        request=request,
        total=len(catalogue),
        personas=[name for name, _ in personas.most_common(30)],
        features=[name for name, _ in features.most_common(NAMES_SHOWN)],
        known=known[:50],
        entries=await _first_names(handles, request, hints),
    )
    conversation = Conversation(model, render("discovery"))
    survey = await conversation.ask(text, Survey, check=check)
    for rounds_left in reversed(range(SEARCH_ROUNDS)):
        if not survey.searches:
            break
        await model.attempt.log(f"Searching for: {'; '.join(survey.searches)}")
        found = await handles.search(survey.searches, NAMES_SHOWN // 6)
        survey = await conversation.ask(
            render("discovery_found", entries=found, last=not rounds_left), Survey, check=check
        )
    return survey.sketches


async def _first_names(
    handles: ScenarioHandles, request: DiscoveryRequest, hints: Sequence[Draft[UUID]]
) -> list[Entry]:
    """The scenarios shown first: all of a small suite, or else the request's matches and the planner's picks."""
    if len(handles.catalogue) <= NAMES_SHOWN:
        return handles.show(handles.catalogue)
    by_id = {candidate.id: candidate for candidate in handles.catalogue}
    planned = handles.show([by_id[step.id] for draft in hints for step in draft.steps][: NAMES_SHOWN // 2])
    return list(
        dict.fromkeys(planned + await handles.search([f"{request.intent} {request.persona}"], NAMES_SHOWN // 2))
    )


async def _validate(
    model: Model, handles: ScenarioHandles, request: DiscoveryRequest, sketch: Sketch
) -> JourneyAnswer | None:
    chosen = [handles.find(handle) for handle in sketch.scenarios]
    others = [entry for entry in await handles.search([sketch.name], NEIGHBOURS_READ) if entry not in chosen]

    async def check(validation: Validation) -> None:
        if journey := validation.journey:
            await check_answer(model.attempt, handles, journey, {entry.handle for entry in chosen + others})
            if len(journey.steps) < 2:
                raise Complaint("a journey has at least two steps; give the sketch up if it has no more")

    text = render(
        "discovery_validate", request=request, sketch=sketch, chosen=chosen, others=others, proposals=proposals_are_on()
    )
    validation = await Conversation(model, render("discovery")).ask(text, Validation, check=check)
    await model.attempt.log(f"{'Kept' if validation.journey else 'Gave up'} {sketch.name}: {validation.verdict}")
    return validation.journey
