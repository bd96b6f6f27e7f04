"""Runs one scenario's hooks and steps on a session."""

from dataclasses import dataclass

from wayline.service.core.gherkin.model import Step, Table
from wayline.service.core.results.model import ScenarioResult, Status, StepError, StepResult, first_error
from wayline.service.core.results.verdicts import verdict_of
from wayline.service.sandbox.sandbox import Place
from wayline.workers.browser.budget import Budget
from wayline.workers.browser.session import Session
from wayline.workers.engine_api.events import HookFinished, Listener, StepFinished, StepStarted
from wayline.workers.engine_api.evidence import Evidence
from wayline.workers.engine_api.pauses import PauseWatch, blame
from wayline.workers.testing.definitions import Definition, Definitions, Hook, snippet
from wayline.workers.testing.plan import PlannedScenario
from wayline.workers.testing.watching.watcher import StepWatcher

NO_BROWSER = "@no-browser"
"""The tag of a scenario whose own definitions only send requests."""


@dataclass
class Stage:
    """What the scenarios of one execution share."""

    session: Session
    definitions: Definitions
    listener: Listener
    timeout: float
    wait_timeout: float
    watcher: StepWatcher
    """It is told of every step, but sees nothing unless the session has it too."""
    pauses: PauseWatch

    def budget(self) -> Budget:
        return Budget(self.timeout, self.wait_timeout)

    async def run_hook(self, hook: Hook, budget: Budget, position: int | None, about: object = None) -> StepResult:
        blank = StepResult(keyword=f"{hook.keyword} ", text=hook.title, is_hook=True)
        result, evidence = await self.run(blank, budget, hook.place, "__glue.hook", hook.index, about)
        await self.listener(HookFinished(position, result, evidence))
        return result

    async def run(
        self, blank: StepResult, budget: Budget, place: Place | None, function: str, *arguments: object
    ) -> tuple[StepResult, Evidence | None]:
        """Calls a step's or a hook's function. An error that has no line of its own is put at `place`."""
        began = budget.elapsed
        await self.session.contexts.group(blank.title)
        outcome = await self.session.call(function, *arguments, budget=budget)
        await self.session.contexts.group(None)
        error = outcome.error
        if error and verdict_of(error.cause) == "failed" and (seconds := self.pauses.at_fault()):
            error = StepError(message=blame(seconds, error.message), cause="runner", path=error.path, line=error.line)
        status = "failed" if error else "passed"
        if not error and outcome.value:
            error = StepError(message="this definition is still pending", cause="check")
            status = "pending"
            outcome.evidence = await self.session.capture()
        if error and not error.path and place:
            error.path, error.line = place.path, place.line
        duration = round((budget.elapsed - began) * 1000)
        changes = {"status": status, "duration_ms": duration, "error": error, "output": outcome.output}
        return blank.model_copy(update=changes | {"activity": outcome.activity}), outcome.evidence


class ScenarioRun:
    """One scenario on its way through its Before hooks, its steps and its After hooks."""

    def __init__(self, stage: Stage, position: int, planned: PlannedScenario) -> None:
        self._stage = stage
        self._position = position
        self._planned = planned
        self._blank = planned.blank_result()
        self._status: Status = "passed"
        self._parts: list[StepResult] = []
        self._going = True

    async def run(self) -> ScenarioResult:
        if emptiness := self._planned.pickle.scenario.emptiness:
            return await self._fail_as_empty(emptiness)
        definitions = self._stage.definitions
        steps = self._planned.steps
        sandbox = await self._stage.session.sandbox()
        matches = await definitions.match(sandbox, [step.text for step in steps])
        if NO_BROWSER in self._blank.tags or all(found and found[0].needs_no_page for found in matches):
            self._stage.session.contexts.go_without_page()
        budget = self._stage.budget()
        for hook in definitions.hooks("Before", self._blank.tags):
            if self._going:
                await self._run_hook(hook, budget)
        for index, (step, found) in enumerate(zip(steps, matches, strict=True)):
            await self._run_step(index, step, found, budget)
        await self._stage.watcher.end_scenario()
        # Clean-up gets bounds of its own, since the scenario may have failed by spending its own.
        budget = self._stage.budget()
        for hook in definitions.hooks("After", self._blank.tags):
            await self._run_hook(hook, budget)
        return self._result()

    async def skip(self) -> ScenarioResult:
        for index, step in enumerate(self._blank.steps):
            await self._stage.listener(StepFinished(self._position, index, step))
        return self._blank

    def _result(self) -> ScenarioResult:
        changes = {
            "status": self._status,
            "duration_ms": sum(part.duration_ms for part in self._parts),
            "error": first_error(self._parts),
            "parts": self._parts,
        }
        return self._blank.model_copy(update=changes)

    async def _fail_as_empty(self, message: str) -> ScenarioResult:
        """Fails in a made-up hook, since a scenario with no step and no hook would look passed in reports."""
        error = StepError(message=message, cause="check", path=self._blank.path, line=self._blank.line)
        hook = StepResult(keyword="Before ", text="its first step", is_hook=True, status="failed", error=error)
        self._add(hook)
        self._parts += self._blank.steps
        await self._stage.listener(HookFinished(self._position, hook, None))
        return self._result()

    async def _run_hook(self, hook: Hook, budget: Budget) -> None:
        about = {"name": self._blank.name, "tags": self._blank.tags, "status": self._status}
        self._add(await self._stage.run_hook(hook, budget, self._position, about))

    async def _run_step(self, index: int, step: Step, found: list[Definition], budget: Budget) -> None:
        check_timeout = self._planned.check_timeouts.get(index)
        self._stage.watcher.begin_step(self._position, self._planned.place_of(step), check_timeout)
        result, evidence = await self._perform(index, step, found, budget)
        self._stage.watcher.end_step()
        failed_a_check = result.error is not None and result.error.cause == "check"
        self._add(result, go_on=bool(check_timeout) and failed_a_check)
        await self._stage.listener(StepFinished(self._position, index, result, evidence))

    async def _perform(
        self, index: int, step: Step, found: list[Definition], budget: Budget
    ) -> tuple[StepResult, Evidence | None]:
        blank = self._blank.parts[index]
        here = Place(self._blank.path, step.line)
        if len(found) != 1:
            return _unbound(blank, step, found, here), await self._page_ahead(budget) if self._going else None
        if not self._going:
            return blank, None
        await self._stage.listener(StepStarted(self._position, index, blank))
        [definition] = found
        extras = [extra.rows if isinstance(extra, Table) else extra.content for extra in step.arguments]
        place = definition.place or here
        return await self._stage.run(blank, budget, place, "__glue.step", definition.index, step.text, extras)

    async def _page_ahead(self, budget: Budget) -> Evidence | None:
        """The page that an unbound step's definition would find. Before the first action, no page is open yet."""
        await self._stage.session.run("app.url()", budget)
        return await self._stage.session.capture()

    def _add(self, part: StepResult, *, go_on: bool = False) -> None:
        """The first part that does not pass gives the scenario its status, and ends it unless `go_on`."""
        self._parts.append(part)
        if part.status != "passed" and not go_on and not (part.error and part.error.soft):
            self._going = False
        if self._status == "passed":
            self._status = part.status


def _unbound(blank: StepResult, step: Step, found: list[Definition], here: Place) -> StepResult:
    if found:
        listed = "".join(f"\n  {definition}" for definition in found)
        error = StepError(message=f"{len(found)} definitions match this step:{listed}", cause="script")
        changes: dict[str, object] = {"status": "ambiguous"}
    else:
        error = StepError(message=f"no definition matches: {step.text}", cause="script")
        changes = {"status": "undefined", "snippet": snippet(step)}
    error.path, error.line = here.path, here.line
    return blank.model_copy(update=changes | {"error": error})
