"""Takes a model through a journey in a live session, which waits at each step that it has to write or mend."""

import textwrap
from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field

from wayline.service.core.errors import Broken
from wayline.service.core.results.model import ExecutionResult, StepResult
from wayline.workers.agents.steps.conversation import StepConversation, StepDefinitions
from wayline.workers.agents.steps.scripts import Scripts
from wayline.workers.agents.steps.stops import Stop, require_browser, stop_at
from wayline.workers.engine_api.attendant import Attendant, Pause, Resume, Sight

TRIES_PER_STEP = 5
LOOKS = 60
_PAGES_SHOWN = 4

Execute = Callable[[Scripts, Attendant], Awaitable[ExecutionResult]]
"""Executes a journey's scripts against its target, from a reset."""


@dataclass(frozen=True)
class LeftPage:
    """The page that a `When` left."""

    scenario: str
    step: str
    sight: Sight


@dataclass
class _Run:
    """One run of the journey from its start."""

    is_faithful: bool = True
    """Whether it has gone as the present definitions would go by themselves."""
    step_has_acted: bool = False
    """Whether a try or a fragment has changed the page since the present step began."""
    done: set[str] = field(default_factory=set)
    """The texts of the steps that are behind it."""
    pages: list[LeftPage] = field(default_factory=list)
    pages_shown: int = 0
    gave_up_at: Stop | None = None


class StepWriter:
    def __init__(self, conversation: StepConversation, execute: Execute) -> None:
        self.conversation = conversation
        self._execute = execute
        self._run = _Run()
        self._tries = Counter[tuple[int, int]]()
        self._looks_left = LOOKS

    @property
    def scripts(self) -> Scripts:
        return self.conversation.scripts

    async def complete(self) -> Stop | None:
        """Works until the journey passes. Gives the step at which it had to give up, if it did."""
        self._tries.clear()
        while True:
            await self.conversation.log("Running the journey from its start.")
            self._run = _Run()
            result = await self._execute(self.scripts, self._attend)
            if result.error and result.error.cause == "runner":
                raise Broken(result.error.message)
            if self._run.gave_up_at or self._run.is_faithful:
                return self._run.gave_up_at

    async def revise(self, source: str, feedback: str, scenarios: Collection[str] = ()) -> bool:
        """Whether the feedback made it change a definition or give up a step. Call `complete` afterwards.

        The model is shown the pages that the `When` steps of `scenarios` left.
        """
        before = self.scripts
        if not before.own_definitions:
            return False
        pages = [page for page in self._run.pages if page.scenario in scenarios][-_PAGES_SHOWN:]
        await self.conversation.ask("steps_feedback", has_page=False, source=source, feedback=feedback, pages=pages)
        return self.scripts.texts != before.texts or bool(self.conversation.left)

    async def _attend(self, pause: Pause) -> Resume:
        run = self._run
        stop = stop_at(pause, self.scripts)
        resume = await self._mend(pause, stop) if stop else "next"
        if resume == "next":
            run.done.add(pause.result.text)
            run.step_has_acted = False
            if pause.result.kind == "when":
                await self._keep_page(pause)
        return resume

    async def _keep_page(self, pause: Pause) -> None:
        scenario = self.scripts.pickles[pause.scenario].name
        self._run.pages.append(LeftPage(scenario, pause.result.title, await pause.look()))

    async def _mend(self, pause: Pause, stop: Stop) -> Resume:
        """Lets the model look and write, until it says how the journey goes on."""
        run = self._run
        before = self.scripts
        await self.conversation.log(f"? {stop.step.title}\n    {stop.problem}")
        run.step_has_acted |= bool(stop.step.activity.actions)
        if stop.step.status == "pending":
            self._looks_left -= 1
        else:
            self._tries[pause.scenario, pause.step] += 1
        tries_left = TRIES_PER_STEP - self._tries[pause.scenario, pause.step]
        fragment = None
        while tries_left >= 0 and self._looks_left >= 0 and (before.undefined or before.own_definitions):
            answer = await self._ask(pause, stop, fragment, tries_left)
            if self.conversation.left:
                break
            has_changed = self.scripts.texts != before.texts
            fragment = await self._run_fragment(pause, answer.fragment) if answer.fragment.strip() else None
            if fragment and (fragment.error or not (answer.definitions or answer.resume)):
                continue
            if not (has_changed or answer.resume):
                break
            return await self._resume(pause, answer, before)
        run.gave_up_at = stop
        return "end"

    async def _ask(self, pause: Pause, stop: Stop, fragment: StepResult | None, tries_left: int) -> StepDefinitions:
        run = self._run
        unseen = run.pages[run.pages_shown :][-_PAGES_SHOWN:]
        run.pages_shown = len(run.pages)
        return await self.conversation.ask(
            "steps_stop",
            has_page=True,
            stop=stop,
            fragment=fragment,
            sight=await pause.look(),
            pages=unseen,
            has_acted=run.step_has_acted,
            tries_left=tries_left,
            looks_left=self._looks_left,
        )

    async def _run_fragment(self, pause: Pause, code: str) -> StepResult:
        self._looks_left -= 1
        result = await pause.run(code)
        require_browser(result)
        self._run.step_has_acted |= bool(result.activity.actions)
        fault = f"\n  {result.error.message}" if result.error else ""
        await self.conversation.log(f"{'✗' if fault else '✓'} Fragment\n{textwrap.indent(code.strip(), '    ')}{fault}")
        return result

    async def _resume(self, pause: Pause, answer: StepDefinitions, before: Scripts) -> Resume:
        run = self._run
        scripts = self.scripts
        where = answer.resume or ("start" if run.step_has_acted else "this step")
        if where != "start" and scripts.texts != before.texts:
            is_loaded = await pause.redefine(scripts.own_path, scripts.texts[scripts.own_path])
            where = where if is_loaded else "start"
        changed_behind = scripts.bodies(run.done) != before.bodies(run.done)
        if where != "this step" or run.step_has_acted or changed_behind:
            run.is_faithful = False
        if where == "start" or (changed_behind and not answer.resume):
            return "end"
        return "again" if where == "this step" else "next"
