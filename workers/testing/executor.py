"""Runs pickles against a target."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.project.project_file import Target
from wayline.service.core.results.model import ExecutionResult, StepError
from wayline.service.sandbox.sandbox import ScriptError
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.session import Session
from wayline.workers.engine_api.attendant import Attendant
from wayline.workers.engine_api.conduct import Probe
from wayline.workers.engine_api.events import Listener, Planned, ScenarioFinished, ScenarioStarted, ignore
from wayline.workers.engine_api.pauses import PauseWatch
from wayline.workers.engine_api.scenarios import Execution
from wayline.workers.testing.attended import AttendedRun, FailureWatcher
from wayline.workers.testing.definitions import Definitions
from wayline.workers.testing.plan import PlannedScenario, plan
from wayline.workers.testing.reset import reset_target
from wayline.workers.testing.scenario_run import ScenarioRun, Stage
from wayline.workers.testing.watching.watcher import StepWatcher, new_run_id

SCENARIO_SECONDS = 60
_LEAST_PAUSE_OF_A_PROBE = 0.25
"""A probe's checks may have less than a second to wait."""


async def execute(
    browser: Browser,
    pickles: Sequence[Pickle],
    sources: Iterable[tuple[str, str]],
    target: Target,
    *,
    journey: bool,
    listener: Listener = ignore,
    reset_before: bool = False,
    trace: bool = False,
    timeout: float = SCENARIO_SECONDS,
    wait_timeout: float = 10,
    run_id: str | None = None,
    watch: bool = False,
    probe: Probe | None = None,
    attendant: Attendant | None = None,
) -> Execution:
    """Executes pickles in the browser. `sources` are the paths and texts of step definitions and support files.

    A journey keeps one page and one `world`, stops at its first failure, and resets the target at its end.
    Otherwise each scenario has its own, and a reset after it. `timeout` bounds a scenario and `wait_timeout` a wait,
    in seconds. Cancelling closes the page and the sandbox, but runs no After hook and no reset.
    `watch`, `probe` and `attendant` are as in `ExecutionOptions`.
    """
    began = time.monotonic()
    pauses = PauseWatch(_LEAST_PAUSE_OF_A_PROBE) if probe else PauseWatch()
    definitions = Definitions(sources)
    site = Site(target.base_url, target.allow_hosts, env=target.env)
    scenarios = plan(pickles, journey=journey)
    if probe:
        scenarios[-1] = replace(scenarios[-1], check_timeouts=probe.check_timeouts)
        run_id = probe.run_id or run_id
    run_id = run_id or new_run_id()
    watcher = FailureWatcher(run_id) if attendant else StepWatcher(run_id, probe.sabotage if probe else None)
    is_watched = watch or probe or attendant
    session = Session(
        browser,
        site,
        run_id=run_id,
        evidence=not (probe or attendant),
        trace=trace,
        prepare=definitions.load,
        watcher=watcher if is_watched else None,
    )
    watcher.mask = session.contexts.secrets.mask
    async with session:
        stage = Stage(session, definitions, listener, timeout, wait_timeout, watcher, pauses)
        progress = _Pass(stage, scenarios, target, attendant)
        await progress.run(journey=journey, reset_before=reset_before)
        result = ExecutionResult(
            duration_ms=round((time.monotonic() - began) * 1000),
            scenarios=progress.results,
            outside_errors=progress.outside_errors,
            blocked=session.blocked,
        )
        conducts = [watcher.conducts[position] for position in range(len(scenarios))] if is_watched else []
        return Execution(result, session.contexts.traces, progress.clean, conducts)


class _Pass:
    """Takes the scenarios in order, with the hooks around them all and the resets between them."""

    def __init__(
        self, stage: Stage, scenarios: list[PlannedScenario], target: Target, attendant: Attendant | None
    ) -> None:
        self._attendant = attendant
        self.results = [scenario.blank_result() for scenario in scenarios]
        self.outside_errors: list[StepError] = []
        self.clean = True
        self._stage = stage
        self._scenarios = scenarios
        self._target = target
        self._halted = False
        self._dirty = False

    async def run(self, *, journey: bool, reset_before: bool) -> None:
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
        planned = self._scenarios[position]
        if self._attendant:
            run: ScenarioRun = AttendedRun(self._stage, position, planned, self._attendant)
        else:
            run = ScenarioRun(self._stage, position, planned)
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
