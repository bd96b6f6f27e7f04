"""Runs pickles against a target."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.results.model import ExecutionResult, StepError, StepResult
from wayline.service.core.results.verdicts import Verdict, verdict_of, worst
from wayline.service.core.project.project_file import Target
from wayline.service.sandbox.sandbox import ScriptError
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.session import Session
from wayline.workers.browser.trace import Trace
from wayline.workers.testing.definitions import Definitions
from wayline.workers.testing.events import Event, Listener, Planned, ScenarioFinished, ScenarioStarted
from wayline.workers.testing.plan import PlannedScenario, plan
from wayline.workers.testing.reset import reset_target
from wayline.workers.testing.scenario_run import ScenarioRun, Stage

SCENARIO_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Execution:
    result: ExecutionResult
    traces: list[Trace]
    """With `trace`, one for each browser context in the order of their opening."""
    clean: bool
    """False when the last reset failed."""


async def _ignore(_: Event) -> None:
    pass


async def execute(
    browser: Browser,
    pickles: Sequence[Pickle],
    sources: Iterable[tuple[str, str]],
    target: Target,
    *,
    journey: bool,
    listener: Listener = _ignore,
    reset_before: bool = False,
    trace: bool = False,
    timeout: float = SCENARIO_SECONDS,
    patience: float = 10,
    run_id: str | None = None,
    probes: Mapping[int, float] | None = None,
) -> Execution:
    """`sources` are the `(path, text)` of step definitions and support files, with paths as in a working copy.

    A journey keeps one page and one `world`, stops at its first failure, and resets the target at its end.
    Otherwise each scenario has its own, and a reset after it. `timeout` bounds a scenario and `patience` a wait,
    in seconds. Cancelling closes the page and the sandbox, but runs no After hook and no reset.
    `probes` are those of the last scenario, for the proof, whose replays take no evidence.
    """
    began = time.monotonic()
    definitions = Definitions(sources)
    site = Site(target.base_url, target.allow_hosts)
    scenarios = plan(pickles, journey=journey)
    if probes:
        scenarios[-1] = replace(scenarios[-1], check_timeouts=probes)
    session = Session(browser, site, run_id=run_id, evidence=not probes, trace=trace, prepare=definitions.load)
    async with session:
        run = _Run(Stage(session, definitions, listener, timeout, patience), scenarios, target)
        await run.all(journey=journey, reset_before=reset_before)
        result = ExecutionResult(
            duration_ms=round((time.monotonic() - began) * 1000),
            scenarios=run.results,
            outside_errors=run.outside_errors,
            blocked=session.blocked,
        )
        return Execution(result, session.contexts.traces, run.clean)


class _Run:
    def __init__(self, stage: Stage, scenarios: list[PlannedScenario], target: Target) -> None:
        self.results = [scenario.blank_result() for scenario in scenarios]
        self.outside_errors: list[StepError] = []
        self.clean = True
        self._stage = stage
        self._scenarios = scenarios
        self._target = target
        self._halted = False
        self._dirty = False

    async def all(self, *, journey: bool, reset_before: bool) -> None:
        await self._stage.listener(Planned(list(self.results)))
        try:
            await self._stage.session.sandbox()
        except ScriptError as error:
            self._halt_at(error)
        if reset_before and not self._halted:
            await self._reset()
        began = not self._halted
        if began:
            await self._run_hooks("BeforeAll")
        for position in range(len(self._scenarios)):
            if position and not journey and not self._halted:
                await self._clean_up()
            await self._run_scenario(position)
            if journey and self.results[position].verdict != "passed":
                self._halted = True
        if began:
            await self._run_hooks("AfterAll")
        await self._clean_up()

    async def _run_scenario(self, position: int) -> None:
        await self._stage.listener(ScenarioStarted(position, self.results[position]))
        run = ScenarioRun(self._stage, position, self._scenarios[position])
        try:
            self._dirty |= not self._halted
            result = await (run.skip() if self._halted else run.run())
        except ScriptError as error:
            self._halt_at(error)
            result = await run.skip()
        self.results[position] = result
        await self._stage.listener(ScenarioFinished(position, result))

    async def _run_hooks(self, keyword: str) -> None:
        budget = self._stage.budget()
        for hook in self._stage.definitions.hooks(keyword):
            if keyword == "AfterAll" or not self._halted:
                self._dirty = True
                result = await self._stage.run_hook(hook, budget, None)
                if result.error:
                    self._halt(result.error)

    async def _clean_up(self) -> None:
        await self._stage.session.contexts.discard()
        if self._dirty:
            await self._reset()
        if not self._halted:
            await (await self._stage.session.sandbox()).call("__glue.forget")

    async def _reset(self) -> None:
        self._dirty = False
        try:
            await reset_target(self._target)
            self.clean = True
        except Failure as failure:
            self.clean = False
            self._halt(StepError(message=failure.message, cause=failure.cause))

    def _halt_at(self, error: ScriptError) -> None:
        path, line = (error.place.path, error.place.line) if error.place else (None, None)
        self._halt(StepError(message=error.message, cause="script", path=path, line=line))

    def _halt(self, error: StepError) -> None:
        self.outside_errors.append(error)
        self._halted = True
