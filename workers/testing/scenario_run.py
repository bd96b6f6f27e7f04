"""Runs one scenario's hooks and steps on a session."""

from dataclasses import dataclass

from wayline.service.core.gherkin.model import Step, Table
from wayline.service.core.outcomes import ScenarioResult, Status, StepError, StepResult
from wayline.service.sandbox.sandbox import Place
from wayline.workers.browser.budget import Budget
from wayline.workers.browser.contexts import Evidence
from wayline.workers.browser.session import Session
from wayline.workers.testing.definitions import Definition, Definitions, Hook, snippet
from wayline.workers.testing.events import HookFinished, Listener, StepFinished, StepStarted
from wayline.workers.testing.plan import PlannedScenario


@dataclass
class Stage:
    """What the scenarios of one execution share."""

    session: Session
    definitions: Definitions
    listener: Listener
    timeout: float
    patience: float

    def budget(self) -> Budget:
        return Budget(self.timeout, self.patience)

    async def run_hook(self, hook: Hook, budget: Budget, position: int | None, about: object = None) -> StepResult:
        blank = StepResult(keyword=f"{hook.keyword} ", text=hook.title)
        result, evidence = await self.run(blank, budget, hook.place, "__glue.hook", hook.index, about)
        await self.listener(HookFinished(position, result, evidence))
        return result

    async def run(
        self, blank: StepResult, budget: Budget, place: Place | None, function: str, *arguments: object
    ) -> tuple[StepResult, Evidence | None]:
        """An error that has no line of its own is put at `place`."""
        began = budget.elapsed
        await self.session.contexts.group(blank.keyword + blank.text)
        outcome = await self.session.call(function, *arguments, budget=budget)
        await self.session.contexts.group(None)
        error, status = outcome.error, "failed" if outcome.error else "passed"
        if not error and outcome.value:
            error, status = StepError(message="this definition is still pending", cause="check"), "pending"
            outcome.evidence = await self.session.capture()
        if error and not error.path and place:
            error.path, error.line = place.path, place.line
        duration = round((budget.elapsed - began) * 1000)
        changes = {"status": status, "duration_ms": duration, "error": error, "output": outcome.output}
        return blank.model_copy(update=changes | {"activity": outcome.activity}), outcome.evidence


class ScenarioRun:
    def __init__(self, stage: Stage, position: int, planned: PlannedScenario) -> None:
        self._stage = stage
        self._position = position
        self._planned = planned
        self._result = planned.blank_result()
        self._going = True

    async def run(self) -> ScenarioResult:
        stage, result, steps = self._stage, self._result, self._planned.steps
        if emptiness := self._planned.pickle.scenario.emptiness:
            return await self._fail_as_empty(emptiness)
        matches = await stage.definitions.match(await stage.session.sandbox(), [step.text for step in steps])
        result.status = "passed"
        budget = stage.budget()
        for hook in stage.definitions.hooks("Before", result.tags):
            if self._going:
                await self._run_hook(hook, budget)
        for index, (step, found) in enumerate(zip(steps, matches, strict=True)):
            await self._run_step(index, step, found, budget)
        # Clean-up gets bounds of its own, since the scenario may have failed by spending its own.
        budget = stage.budget()
        for hook in stage.definitions.hooks("After", result.tags):
            await self._run_hook(hook, budget)
        result.duration_ms = sum(part.duration_ms for part in result.steps + result.hooks)
        return result

    async def skip(self) -> ScenarioResult:
        for index, step in enumerate(self._result.steps):
            await self._stage.listener(StepFinished(self._position, index, step))
        return self._result

    async def _fail_as_empty(self, message: str) -> ScenarioResult:
        """Reports know only steps and hooks, and a scenario with neither would look passed in them."""
        result = self._result
        error = StepError(message=message, cause="check", path=result.path, line=result.line)
        result.hooks.append(
            finding := StepResult(keyword="Before ", text="its first step", status="failed", error=error)
        )
        result.status = "failed"
        await self._stage.listener(HookFinished(self._position, finding, None))
        return result

    async def _run_hook(self, hook: Hook, budget: Budget) -> None:
        about = self._result.model_dump(include={"name", "tags", "status"})
        self._result.hooks.append(finished := await self._stage.run_hook(hook, budget, self._position, about))
        self._note(finished.status)

    async def _run_step(self, index: int, step: Step, found: list[Definition], budget: Budget) -> None:
        result, evidence = self._result.steps[index], None
        here = Place(self._result.path, step.line)
        wait = self._planned.probes.get(step.line)
        if len(found) != 1:
            result = _unbound(result, step, found, here)
            evidence = await self._page_ahead(budget) if self._going else None
        elif self._going:
            await self._stage.listener(StepStarted(self._position, index, result))
            extras = [extra.rows if isinstance(extra, Table) else extra.content for extra in step.arguments]
            call = ("__glue.step",) if wait is None else ("__glue.hurriedStep", wait * 1000)
            budget.patience = min(self._stage.patience, wait or self._stage.patience)
            place = found[0].place or here
            result, evidence = await self._stage.run(result, budget, place, *call, found[0].index, step.text, extras)
        self._result.steps[index] = result
        self._note(result.status, go_on=bool(wait and result.error and result.error.cause == "check"))
        await self._stage.listener(StepFinished(self._position, index, result, evidence))

    async def _page_ahead(self, budget: Budget) -> Evidence | None:
        """What a definition for this step would find. Before the first action, no page is open yet."""
        await self._stage.session.run("app.url()", budget)
        return await self._stage.session.capture()

    def _note(self, status: Status, *, go_on: bool = False) -> None:
        self._going &= status == "passed" or go_on
        if self._result.status == "passed":
            self._result.status = status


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
