"""Rewrites one journey from its unresolved feedback."""

from collections.abc import Sequence

from pydantic import BaseModel, Field
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Conflict
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.kinds.outcomes import Refined
from wayline.service.core.text import counted
from wayline.service.db.tables.journeys import Feedback, Journey, JourneyStep
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.domains.journeys import queries, save
from wayline.service.domains.journeys.comment import resolve
from wayline.service.domains.journeys.content import StepRequest, content_of, write_version
from wayline.service.host.settings import proposals_are_on
from wayline.service.workflows.draft import is_dead_end
from wayline.workers.agents.drafting.answers import JourneyAnswer, check_answer
from wayline.workers.agents.drafting.catalogue import read_catalogue
from wayline.workers.agents.drafting.handles import Entry, ScenarioHandles, with_background
from wayline.workers.agents.llm import Conversation, Model, model_for, needs_a_model, render

FEEDBACK_READ = 20
SCENARIOS_READ = 40


class Searches(BaseModel):
    searches: list[str] = Field(max_length=5, description="A few words each; empty if no other scenario is needed.")


class Refinement(BaseModel):
    summary: str = Field(max_length=1000, description="What you changed, and any feedback that you could not meet.")
    journey: JourneyAnswer


async def refine(attempt: Attempt) -> None:
    model = await model_for(attempt)
    async with attempt.transaction() as db:
        journey = await queries.lock_journey(db, attempt.agent, attempt.job.subject_id or "", None)
        steps = await queries.steps(db, journey)
        feedback = (await queries.feedback_of(db, [journey.id]))[journey.id][:FEEDBACK_READ]
    if model:
        handles = ScenarioHandles(await read_catalogue(attempt))
        answer = await _ask(model, handles, journey, steps, feedback)
        async with attempt.transaction() as db:
            draft = await answer.journey.draft(db, attempt.agent, handles)
            await _store(db, attempt, journey, draft, feedback, model.name, answer.summary)
    elif feedback:
        raise needs_a_model("the feedback is kept, but acting on it")
    else:
        kept = [_request(step) for step in steps if not is_dead_end(step)]
        summary = f"removed {counted(len(steps) - len(kept), 'step')} with a deleted scenario or a closed proposal"
        async with attempt.transaction() as db:
            await _store(db, attempt, journey, save.Draft(journey.name, journey.persona, kept), [], None, summary)


async def _ask(
    model: Model, handles: ScenarioHandles, journey: Journey, steps: Sequence[JourneyStep], feedback: Sequence[Feedback]
) -> Refinement:
    current = [_entry(handles, step) for step in steps if not is_dead_end(step)]
    gone = [step.name for step in steps if is_dead_end(step)]
    text = render("refinement_journey", journey=journey, entries=current, gone=gone, feedback=feedback)
    conversation = Conversation(model, render("refinement"))
    if len(handles.catalogue) <= SCENARIOS_READ:
        found = handles.show(handles.catalogue)
    else:
        wanted = await conversation.ask(f"{text}\n\n{render('refinement_search')}", Searches)
        found = await handles.search(wanted.searches, SCENARIOS_READ // 5)
        text = ""  # The conversation already holds the journey.
    others = [entry for entry in found if entry not in current]
    read = {entry.handle for entry in current + others}
    return await conversation.ask(
        f"{text}\n\n{render('refinement_answer', others=others, proposals=proposals_are_on())}".strip(),
        Refinement,
        check=lambda answer: check_answer(model.attempt, handles, answer.journey, read),
    )


def _request(step: JourneyStep) -> StepRequest:
    return StepRequest(step.scenario_id, step.proposal_id)


def _entry(handles: ScenarioHandles, step: JourneyStep) -> Entry:
    if scenario := step.scenario:
        text = with_background(scenario.current.text, scenario.current.background)
        return handles.put(_request(step), step.name, scenario.feature.path, text)
    assert step.proposal
    return handles.put(_request(step), step.name, step.proposal.path, step.proposal.text)


async def _store(
    db: AsyncSession,
    attempt: Attempt,
    seen: Journey,
    draft: save.Draft,
    feedback: Sequence[Feedback],
    model: str | None,
    summary: str,
) -> None:
    actor = attempt.agent
    summary = f"Refined by {model or 'rules'}: {summary}"
    journey = await queries.lock_journey(db, actor, seen.id, None)
    if (journey.version, journey.approved_version) != (seen.version, seen.approved_version):
        raise Conflict(f"{journey.name!r} was edited or approved meanwhile, so nothing was changed; refine it again")
    await save.overwrite(db, actor, journey.id, seen.version, draft, summary)
    if journey.version == seen.version:
        # The history shows who answered the feedback, even where the answer changed nothing.
        await write_version(
            db, actor, journey, content_of(journey, await queries.steps(db, journey)), summary, seen.version
        )
        actor.did(db, EventKind.JOURNEY_EDITED, journey.id, f"{journey.name}: {summary}")
    await resolve(db, [item.id for item in feedback])
    await attempt.log(f"{summary}\n{journey.name} is now a draft at version {journey.version}.", db)
    await attempt.succeed(db, Refined(journey_id=journey.id, version=journey.version, model=model))
