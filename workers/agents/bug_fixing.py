"""The agent that answers a bug with changes to step definitions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, Field

from wayline.service.core.errors import BadFiles
from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.text import storable
from wayline.service.core.traces.model import Page
from wayline.service.db.tables.replays import Bug
from wayline.service.host.secret_values import hosts_by_secret
from wayline.workers import browser
from wayline.workers.agents.llm import Complaint, Conversation, Model, render
from wayline.workers.testing.binding import bind

_API = Path(browser.__file__).with_name("api.d.ts")
_MOST_ELEMENTS = 400


class Replacement(BaseModel):
    path: str
    old: str = Field(min_length=1, description="Text that occurs exactly once in the file.")
    new: str


class BugFix(BaseModel):
    explanation: str = Field(min_length=1, max_length=2000)
    replacements: list[Replacement] = Field(max_length=20)


@dataclass(frozen=True)
class Fix:
    explanation: str
    scripts: dict[str, str]
    """The changed files, whole. Empty when the agent finds the application at fault."""


class Fixer:
    """A conversation about one bug. Every answer is applied to the files as they first were."""

    def __init__(self, model: Model, pickles: Sequence[Pickle], scripts: Mapping[str, str]) -> None:
        instructions = render("bug_fix", api=_API.read_text("utf-8"), secrets=list(hosts_by_secret()))
        self._conversation = Conversation(model, instructions)
        self._pickles = pickles
        self._scripts = dict(scripts)
        self._shown: dict[str, str] = {}

    async def first(self, bug: Bug, page: Page | None) -> Fix:
        bound = (await bind(self._pickles, list(self._scripts.items()))).scenarios
        self._shown = {path: self._scripts[path].replace("\r\n", "\n") for scenario in bound for path in scenario.paths}
        scenarios = dict.fromkeys(pickle.scenario.text for pickle in self._pickles)
        elements = page.elements[:_MOST_ELEMENTS] if page else []
        return await self._ask(
            render("bug_fix_report", bug=bug, scenarios=scenarios, scripts=self._shown, elements=elements)
        )

    async def again(self, cause: str) -> Fix:
        return await self._ask(render("bug_fix_again", cause=cause))

    async def _ask(self, text: str) -> Fix:
        answer = await self._conversation.ask(text, BugFix, check=self._check)
        return Fix(storable(answer.explanation), self._applied(answer))

    async def _check(self, answer: BugFix) -> None:
        try:
            bound = (await bind(self._pickles, list((self._scripts | self._applied(answer)).items()))).scenarios
        except BadFiles as error:
            raise Complaint(error.message) from None
        for step, found in (pair for scenario in bound for pair in scenario.steps):
            if len(found) != 1:
                raise Complaint(f"{len(found)} definitions would match the step: {step.text}")

    def _applied(self, answer: BugFix) -> dict[str, str]:
        texts = dict(self._shown)
        for edit in answer.replacements:
            if edit.path not in texts:
                raise Complaint(f"{edit.path} is not one of the files: {', '.join(texts) or 'there are none'}")
            if (count := texts[edit.path].count(edit.old)) != 1:
                raise Complaint(f"{edit.path} has this text {count} times, not once: {edit.old}")
            texts[edit.path] = texts[edit.path].replace(edit.old, storable(edit.new))
        return {
            path: text.replace("\n", "\r\n") if "\r\n" in self._scripts[path] else text
            for path, text in texts.items()
            if text != self._shown[path]
        }
