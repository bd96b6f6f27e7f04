"""Runs a monitor's script from start to finish in a fresh context."""

from dataclasses import dataclass, field

from wayline.service.core.results.model import StepError
from wayline.service.core.results.runs import RunError, RunResult, StepTiming
from wayline.service.sandbox.pool import SandboxPool
from wayline.workers.browser.budget import Budget
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.session import Session
from wayline.workers.browser.stretch import Outcome, Stop
from wayline.workers.engine_api.evidence import Evidence
from wayline.workers.engine_api.monitors import KeptEvidence, MonitorRun, OnStep, StepEvent, StepEvidence

UNNAMED_STEP = "start"
"""The step of whatever a script does in the browser before its first `app.step`."""


async def run_script(
    browser: Browser | None,
    site: Site,
    script: str,
    *,
    timeout: float = 60,
    evidence: KeptEvidence = "failure",
    stop_after: str | None = None,
    on_step: OnStep | None = None,
    run_id: str | None = None,
    sandboxes: SandboxPool | None = None,
) -> MonitorRun:
    """Whatever the script, the page or the browser does, this returns a result. `timeout` is in seconds."""
    async with Session(browser, site, run_id=run_id, evidence=evidence != "none", sandboxes=sandboxes) as session:
        steps = _Steps(session, Budget(timeout), evidence == "steps", stop_after, on_step)
        outcome = await session.run(script, steps.budget, marks={"step": steps.begin, "screenshot": steps.picture})
        duration = steps.now()
        if stop_after is not None and stop_after != steps.current and not outcome.error:
            outcome.error = StepError(message=f"the script has no step named {stop_after!r}", cause="script")
        await steps.finish(outcome)
        result = RunResult(
            result=outcome.result,
            duration_ms=duration,
            steps=steps.timings,
            error=RunError(message=outcome.error.message, line=outcome.error.line) if outcome.error else None,
            output=outcome.output,
            blocked=session.blocked,
            certificate_days_left=session.contexts.requests.certificate_days_left,
        )
        return MonitorRun(result, steps.evidence)


@dataclass
class _Steps:
    """Times the steps that a script marks with `app.step`, and gathers their evidence."""

    session: Session
    budget: Budget
    capture_each: bool
    stop_after: str | None
    listener: OnStep | None
    current: str | None = None
    began: int = 0
    timings: list[StepTiming] = field(default_factory=list)
    evidence: list[StepEvidence] = field(default_factory=list)

    def now(self) -> int:
        return round(self.budget.elapsed * 1000)

    async def begin(self, name: str) -> None:
        if self.current is not None and self.current == self.stop_after:
            raise Stop
        now = self.now()
        if self.current is not None or self.budget.actions:
            await self.finish(Outcome())
        self.current, self.began = name, now
        await self._tell(StepEvent(len(self.timings) + 1, name, "started"))

    async def picture(self, label: str) -> None:
        if self.capture_each:
            self._keep(await self.session.capture(), label)

    async def finish(self, outcome: Outcome) -> None:
        timing = StepTiming(name=self._name, duration_ms=max(self.now() - self.began, 0))
        if self.capture_each and not outcome.error:
            self._keep(await self.session.capture())
        else:
            self._keep(outcome.evidence)
        self.timings.append(timing)
        await self._tell(StepEvent(len(self.timings), timing.name, outcome.result, timing.duration_ms))

    @property
    def _name(self) -> str:
        return UNNAMED_STEP if self.current is None else self.current

    def _keep(self, evidence: Evidence | None, label: str | None = None) -> None:
        if evidence:
            self.evidence.append(StepEvidence(len(self.timings) + 1, self._name, evidence, label))

    async def _tell(self, event: StepEvent) -> None:
        if self.listener:
            await self.listener(event)
