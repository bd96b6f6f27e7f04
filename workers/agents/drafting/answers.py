"""A journey as a model gives it, and how that becomes a draft under the same rules as a person's."""

from collections.abc import Collection
from dataclasses import replace

from pydantic import BaseModel, Field
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import WaylineError
from wayline.service.core.limits import MAX_NAME
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.domains.journeys import save
from wayline.service.domains.journeys.content import MAX_STEPS, StepRequest
from wayline.service.workflows.propose import propose_create
from wayline.workers.agents.drafting.handles import ScenarioHandles
from wayline.workers.agents.llm import Complaint

MAX_PROPOSALS = 3


class NewScenario(BaseModel):
    path: str = Field(description="The existing feature file that it belongs in.")
    gherkin: str = Field(description="One scenario, from its keyword to its last step.")


class StepAnswer(BaseModel):
    scenario: str | None = Field(default=None, description="A handle, such as s12.")
    proposal: NewScenario | None = Field(default=None, description="In place of a handle, if proposals are allowed.")
    reason: str = Field(max_length=1000, description="Why this step comes here.")


class JourneyAnswer(BaseModel):
    name: str = Field(max_length=MAX_NAME, description="The outcome that the persona reaches.")
    persona: str = Field(max_length=MAX_NAME)
    description: str = Field(max_length=2000)
    steps: list[StepAnswer] = Field(max_length=MAX_STEPS)

    def known_steps(self, handles: ScenarioHandles) -> list[StepRequest]:
        return [handles.find(step.scenario).step for step in self.steps if step.scenario]

    async def draft(self, db: AsyncSession, actor: Actor, handles: ScenarioHandles) -> save.Draft:
        """The answer as a draft. Each new scenario in it is stored as a proposal."""
        steps = []
        for step in self.steps:
            if new := step.proposal:
                proposal = await propose_create(db, actor, new.path, new.gherkin, step.reason)
                request = StepRequest(proposal_id=proposal.id)
            else:
                request = handles.find(step.scenario or "").step
            steps.append(replace(request, reason=step.reason))
        return save.Draft(" ".join(self.name.split()), self.persona, steps, self.description)


class _RollBack(Exception):
    pass


async def check_answer(
    attempt: Attempt, handles: ScenarioHandles, answer: JourneyAnswer, read: Collection[str]
) -> None:
    """Saves the answer and rolls back, so that whatever the service would refuse goes to the model as a complaint."""
    if not answer.steps:
        raise Complaint("a journey needs steps")
    if sum(bool(step.proposal) for step in answer.steps) > MAX_PROPOSALS:
        raise Complaint(f"a journey may propose at most {MAX_PROPOSALS} scenarios")
    for position, step in enumerate(answer.steps, 1):
        if bool(step.scenario) == bool(step.proposal):
            raise Complaint(f"step {position} must have either a scenario or a proposal")
        if step.scenario and handles.find(step.scenario).handle not in read:
            raise Complaint(f"step {position}: use only scenarios whose text you were shown, not {step.scenario}")
    try:
        async with attempt.transaction() as db:
            await save.create(db, attempt.agent, await answer.draft(db, attempt.agent, handles))
            raise _RollBack
    except _RollBack:
        pass
    except WaylineError as refusal:
        raise Complaint(refusal.message) from None
