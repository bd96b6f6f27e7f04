"""The conversation that writing and repairing share: a model explores move by move, until a file passes its trial."""

import asyncio
import textwrap
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from pydantic import BaseModel, Field

from wayline.service.core.errors import BadInput
from wayline.service.core.exploration.protocol import Page, StepPage, check_fragment
from wayline.service.core.results.runs import RunResult
from wayline.service.core.text import counted
from wayline.service.host.authoring import authoring_guide, monitor_api
from wayline.service.sandbox.monitor_check import checked_monitor
from wayline.service.workflows.explore import Tried
from wayline.service.workflows.propose_monitor import GIVEN
from wayline.workers.agents.assistant.explorer import Explorer, NoBrowser
from wayline.workers.agents.llm import Complaint, Conversation, Image, Model, ModelFailed, Turn, render

MOVES = 40
TRIALS = 3


class Move(BaseModel):
    explanation: str = Field(max_length=2000, description="One or two sentences for the person who asked.")
    move: Literal["run", "restart", "finish", "give_up"]
    step: str = Field(default="", max_length=60, description="For run: the step that the fragment belongs to.")
    fragment: str = Field(default="", max_length=20_000, description="For run: JavaScript.")
    look: bool = False
    keep: list[int] = Field(default=[], max_length=MOVES, description="Numbers of fragments that worked, in order.")


M = TypeVar("M", bound=Move)


@dataclass(frozen=True)
class Fragment:
    step: str
    code: str


@dataclass(frozen=True)
class News:
    """What the model is told next. `text` is Wayline's own; the rest is data."""

    text: str
    result: Page | RunResult | None = None
    script: str = ""
    page: Page | StepPage | None = None
    screenshot: bytes | None = None


@dataclass(frozen=True)
class Ending:
    explanation: str
    text: str | None = None
    """The monitor file, or None if the model gave up."""
    tried: Tried | None = None

    @property
    def reason(self) -> str:
        """The proposal's reason. Wayline's own statement comes first, where a model's words cannot pass for it."""
        proof = "Not tried: there was no exploration runner."
        if self.tried:
            proof = f"Passed a trial run on {self.tried.runner.name}."
            if blocked := self.tried.trial.result.blocked:
                proof += f" Blocked hosts: {', '.join(blocked)[:1000]}."
        return f"{proof}\nThe assistant: {self.explanation}"


def instructions(name: str, **values: object) -> str:
    return render(name, guide=authoring_guide(), api=monitor_api(), moves=MOVES, **values)


def images_of(screenshot: bytes | None) -> list[Image]:
    return [Image(content=screenshot, media_type="image/jpeg")] if screenshot else []


async def validate(text: str) -> None:
    try:
        await asyncio.to_thread(checked_monitor, GIVEN, text.encode())
    except BadInput as error:
        raise Complaint(error.message) from None


class Moves(Generic[M]):
    def __init__(self, model: Model, explorer: Explorer, told: str, shape: type[M]) -> None:
        self._model = model
        self._explorer = explorer
        self._shape = shape
        self._conversation = Conversation(model, told)
        self._log = model.attempt.log
        self._fragments: list[Fragment | None] = []
        self._text = ""

    def kept(self, numbers: list[int]) -> list[Fragment]:
        worked = {number: fragment for number, fragment in enumerate(self._fragments, 1) if fragment}
        if unknown := [number for number in numbers if number not in worked]:
            raise Complaint(f"fragment {unknown[0]} is not one that worked; those are {list(worked)}")
        return [worked[number] for number in numbers]

    async def play(self, news: News, file_of: Callable[[M], Awaitable[str]]) -> Ending:
        """Asks for moves until one ends the job. `file_of` makes the file of a `finish`, or raises `Complaint`."""
        trials = 0
        for left in range(MOVES, 0, -1):
            move = await self._ask(news, left, file_of)
            if move.move == "give_up":
                return Ending(move.explanation)
            try:
                if move.move != "finish":
                    news = await (self._run(move) if move.move == "run" else self._restart(move.keep))
                    continue
                tried = await self._try()
            except NoBrowser as refusal:
                await self._log(f"? Nothing can be run: {refusal.message}")
                if move.move == "finish":
                    return Ending(move.explanation, self._text)
                news = News("There is no browser to explore with. Finish from the evidence, or give up.")
                continue
            if not (error := tried.trial.result.error):
                return Ending(move.explanation, self._text, tried)
            trials += 1
            if trials == TRIALS:
                raise ModelFailed(f"the script did not pass in {TRIALS} trial runs; the last: {error.message}")
            news = self._failed(tried)
        raise ModelFailed(f"{self._model.name} had no monitor after {MOVES} moves; ask for a shorter flow")

    async def _ask(self, news: News, left: int, file_of: Callable[[M], Awaitable[str]]) -> M:
        async def check(move: M) -> None:
            try:
                check_fragment(move.fragment)
                self.kept(move.keep)
                if move.move == "finish":
                    self._text = await file_of(move)
                    await validate(self._text)
            except BadInput as error:
                raise Complaint(error.message) from None

        question = render("assistant_turn", news=news, left=left, with_page=True)
        without_page = render("assistant_turn", news=news, left=left, with_page=False)
        move = await self._conversation.ask(question, self._shape, check=check, images=images_of(news.screenshot))
        # Pages are by far the most of a conversation, and only the present one matters.
        self._conversation.turns[-2] = Turn(role="user", text=without_page)
        await self._log(f"The assistant: {' '.join(move.explanation.split())}")
        return move

    async def _run(self, move: M) -> News:
        if not self._explorer.is_open:
            await self._explorer.open()
        number = len(self._fragments) + 1
        if not (page := await self._explorer.run(move.fragment, f"After fragment {number}", look=move.look)):
            return await self._reopened()
        self._fragments.append(None if page.error else Fragment(move.step.strip(), move.fragment.strip()))
        fault = f"\n  {page.error.message}" if page.error else ""
        code = textwrap.indent(move.fragment.strip() or "(only looks)", "    ")
        await self._log(f"{'✗' if page.error else '✓'} Fragment {number}\n{code}{fault}")
        text = f"Fragment {number} {'did not work' if page.error else 'worked'}."
        return News(text, page, move.fragment, page, page.screenshot)

    async def _restart(self, numbers: list[int]) -> News:
        page = await self._explorer.open()
        for number, fragment in zip(numbers, self.kept(numbers), strict=True):
            if not (after := await self._explorer.run(fragment.code, f"After fragment {number}", look=False)):
                return await self._reopened()
            page = after
            if page.error:
                await self._log(f"✗ Fragment {number}, run again\n  {page.error.message}")
                return News(f"In the fresh context, fragment {number} did not work.", page, fragment.code, page)
        return News(f"The fresh context has run the fragments {numbers}.", page, "", page, page.screenshot)

    async def _reopened(self) -> News:
        page = await self._explorer.open()
        text = "The session had ended, and a new one is at the start page; `restart` runs earlier fragments again."
        return News(text, page=page, screenshot=page.screenshot)

    async def _try(self) -> Tried:
        tried = await self._explorer.try_whole(self._text)
        result = tried.trial.result
        where = f"Trial run on {tried.runner.name}: {result.result}, {counted(len(result.steps), 'step')}"
        await self._log(f"✗ {where}\n  {result.error.message}" if result.error else f"· {where}")
        return tried

    def _failed(self, tried: Tried) -> News:
        trial = tried.trial
        text = "The whole script did not pass in a fresh context. Your next fragment runs on a fresh start page."
        screenshot = trial.screenshot if self._explorer.may_look else None
        return News(text, trial.result, tried.file.monitor.spec.script, next(reversed(trial.pages), None), screenshot)
