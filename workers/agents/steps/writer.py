"""One conversation in which a model writes a journey's definitions, step by step, and revises them."""

from collections import Counter
from importlib import resources
from itertools import chain

from pydantic import BaseModel, Field

from wayline.service.core.gherkin.render import render_steps
from wayline.service.core.journeys.critique import StepLeft
from wayline.service.core.project.project_file import Target
from wayline.workers.agents.llm import Complaint, Conversation, Model, Turn, render
from wayline.workers.agents.steps.scripts import Scripts
from wayline.workers.agents.steps.trial import Execute, Stop, try_out
from wayline.workers.engine_api.evidence import Evidence

TRIES_PER_STEP = 5


class ImpossibleStep(BaseModel):
    step: str = Field(description="The step's text, without its keyword.")
    reason: str = Field(min_length=1, max_length=1000)


class StepDefinitions(BaseModel):
    """Definitions to add or replace, or the reason for giving none."""

    explanation: str = Field(max_length=2000, description="What you changed, or why you change nothing.")
    definitions: list[str] = Field(max_length=50, description="Each is one whole call of Given, When or Then.")
    impossible: list[ImpossibleStep] = Field(default=[], max_length=50)


class StepWriter:
    def __init__(self, model: Model, execute: Execute, target: Target, scripts: Scripts) -> None:
        self.scripts = scripts
        self.left: list[StepLeft] = []
        """The steps that the model says no script can perform."""
        self.explanation = ""
        self._attempt = model.attempt
        self._execute = execute
        api = resources.files("wayline.workers.browser").joinpath("api.d.ts").read_text("utf-8")
        steps = [render_steps([*chain(*pickle.backgrounds), *pickle.steps], "  ") for pickle in scripts.pickles]
        instructions = render("steps", api=api, steps=steps, target=target, scripts=scripts)
        self._conversation = Conversation(model, instructions)

    async def complete(self) -> Stop | None:
        """Works until the journey passes. Gives the step at which it had to give up, if it did."""
        tries = Counter[tuple[int, int]]()
        pages: dict[tuple[int, int], Evidence | None] = {}
        while stop := await try_out(self._execute, self.scripts):
            await self._attempt.log(f"? {stop.step.keyword}{stop.step.text}\n    {stop.problem}")
            tries[stop.place] += 1
            if tries[stop.place] > TRIES_PER_STEP or not (self.scripts.undefined or self.scripts.own_definitions):
                return stop
            about = {"stop": stop, "scripts": self.scripts, "tries_left": TRIES_PER_STEP - tries[stop.place]}
            # A step that only pretended has passed, and so brings no page of its own.
            pages[stop.place] = stop.page or pages.get(stop.place)
            changed = await self._ask(render("steps_stop", page=pages[stop.place], **about))
            # Pages are by far the most of a conversation, and only the present one matters.
            self._conversation.turns[-2] = Turn(role="user", text=render("steps_stop", page=None, **about))
            if self.left or not changed:
                return stop
        return None

    async def revise(self, source: str, feedback: str) -> bool:
        """Whether the feedback made it change a definition or give up a step. Call `complete` afterwards."""
        if not self.scripts.own_definitions:
            return False
        return await self._ask(render("steps_feedback", source=source, feedback=feedback, scripts=self.scripts))

    async def _ask(self, question: str) -> bool:
        before = self.scripts

        async def check(answer: StepDefinitions) -> None:
            self.left = [self._left(step) for step in answer.impossible]
            self.scripts = await before.with_definitions(answer.definitions)

        self.explanation = (await self._conversation.ask(question, StepDefinitions, check=check)).explanation
        await self._attempt.log(f"The agent: {self.explanation}")
        return self.scripts.texts != before.texts or bool(self.left)

    def _left(self, impossible: ImpossibleStep) -> StepLeft:
        for pickle, step, found in self.scripts.steps:
            mine = all(map(self.scripts.is_own, found))
            if mine and impossible.step.strip() in {step.text, step.keyword + step.text}:
                return StepLeft(scenario=pickle.name, step=step.keyword + step.text, reason=impossible.reason)
        raise Complaint(f"{impossible.step!r} is not a step of this journey that is yours to define")
