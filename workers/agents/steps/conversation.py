"""The one conversation in which a model writes a journey's definitions, and revises them."""

from collections.abc import Awaitable, Callable
from importlib import resources
from itertools import chain
from typing import Literal

from pydantic import BaseModel, Field

from wayline.service.core.gherkin.render import render_steps
from wayline.service.core.journeys.critique import StepLeft
from wayline.service.core.project.project_file import Target
from wayline.service.host.secret_values import hosts_by_secret
from wayline.workers.agents.llm import Complaint, Conversation, Model, Turn, render
from wayline.workers.agents.steps.scripts import Scripts


class ImpossibleStep(BaseModel):
    step: str = Field(description="The step's text, without its keyword.")
    reason: str = Field(min_length=1, max_length=1000)


class StepDefinitions(BaseModel):
    """A fragment to run on the page, definitions to add or replace, or the reason for giving neither."""

    explanation: str = Field(max_length=2000, description="What you changed, or why you change nothing.")
    fragment: str = Field(default="", max_length=20_000, description="JavaScript to run on the page as it is now.")
    definitions: list[str] = Field(
        default=[], max_length=50, description="Each is one whole call of Given, When or Then."
    )
    resume: Literal["this step", "next step", "start"] | None = Field(
        default=None, description="Where the journey goes on."
    )
    impossible: list[ImpossibleStep] = Field(default=[], max_length=50)


class StepConversation:
    def __init__(
        self,
        model: Model,
        target: Target,
        scripts: Scripts,
        keep: Callable[[Scripts], Awaitable[None]],
        *,
        monitor: bool,
    ) -> None:
        """`keep` stores the scripts after each change. `monitor` is whether the test is to become one."""
        self.scripts = scripts
        self.left: list[StepLeft] = []
        """The steps that the model says no script can perform."""
        self.explanation = ""
        self.log = model.attempt.log
        self._keep = keep
        instructions = render(
            "steps",
            api=resources.files("wayline.workers.browser").joinpath("api.d.ts").read_text("utf-8"),
            steps=[render_steps([*chain(*pickle.backgrounds), *pickle.steps], "  ") for pickle in scripts.pickles],
            target=target,
            scripts=scripts,
            monitor=monitor,
            secrets=list(hosts_by_secret()),
        )
        self._conversation = Conversation(model, instructions)

    async def ask(self, prompt: str, *, has_page: bool, **about: object) -> StepDefinitions:
        """Asks with a prompt's template, and applies the answer's definitions to `scripts`."""
        before = self.scripts

        async def check(answer: StepDefinitions) -> None:
            if answer.fragment and not has_page:
                raise Complaint('no page is open; to stop at a step and look, make its definition return "pending"')
            self.left = [self._left(step) for step in answer.impossible]
            self.scripts = await before.with_definitions(answer.definitions)

        question = render(prompt, scripts=before, with_pages=True, **about)
        answer = await self._conversation.ask(question, StepDefinitions, check=check)
        # Pages are by far the most of a conversation, and only the present ones matter.
        self._conversation.turns[-2] = Turn(role="user", text=render(prompt, scripts=before, with_pages=False, **about))
        if self.scripts.texts != before.texts:
            await self._keep(self.scripts)
        self.explanation = answer.explanation
        await self.log(f"The agent: {answer.explanation}")
        return answer

    def _left(self, impossible: ImpossibleStep) -> StepLeft:
        for pickle, step, found in self.scripts.steps:
            mine = all(map(self.scripts.is_own, found))
            if mine and impossible.step.strip() in {step.text, step.keyword + step.text}:
                return StepLeft(scenario=pickle.name, step=step.keyword + step.text, reason=impossible.reason)
        raise Complaint(f"{impossible.step!r} is not a step of this journey that is yours to define")
