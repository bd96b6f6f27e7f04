"""Runs a monitor's script from start to finish in a fresh context."""

from dataclasses import dataclass, field

from wayline.service.core.results.model import StepError
from wayline.service.core.results.runs import RunError, RunResult, StepTiming, Vitals
from wayline.service.sandbox.pool import SandboxPool
from wayline.workers.browser.budget import Budget
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.http_client import Response
from wayline.workers.browser.session import Session
from wayline.workers.browser.stretch import MAX_MESSAGE_CHARACTERS, Mark, Outcome, Stop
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
    trace: bool = False,
) -> MonitorRun:
    """Whatever the script, the page or the browser does, this returns a result. `timeout` is in seconds."""
    sandboxes = sandboxes or (browser.sandboxes if browser else None)
    session = Session(browser, site, run_id=run_id, evidence=evidence != "none", trace=trace, sandboxes=sandboxes)
    async with session:
        steps = _Steps(session, Budget(timeout), evidence == "steps", stop_after, on_step)
        marks: dict[str, Mark] = {"step": steps.begin, "screenshot": steps.picture, "failure": steps.note_failure}
        outcome = await session.run(script, steps.budget, marks=marks)
        duration = steps.now()
        if (error := outcome.error) and error.cause == "script" and (outage := await steps.server_error()):
            error.cause = "action"
            error.message = f"{outage}: {error.message}"[:MAX_MESSAGE_CHARACTERS]
        if stop_after is not None and stop_after != steps.current and not outcome.error:
            outcome.error = StepError(message=f"the script has no step named {stop_after!r}", cause="script")
        await steps.finish(outcome)
        result = RunResult(
            result=outcome.result,
            duration_ms=duration,
            steps=steps.timings,
            error=RunError(message=outcome.error.message, line=outcome.error.line) if outcome.error else None,
            page=outcome.page,
            output=outcome.output,
            blocked=session.blocked,
            certificate_days_left=session.contexts.requests.certificate_days_left,
        )
        if trace:
            await session.contexts.discard()
        return MonitorRun(result, steps.evidence, session.contexts.traces)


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
    earlier_answer: Response | None = None
    """The last answer to an `app.request` before the current step."""
    failures: dict[int, str] = field(default_factory=dict)
    """The name of each step with a failure, by its number. After a soft check the run goes on."""
    timings: list[StepTiming] = field(default_factory=list)
    evidence: list[StepEvidence] = field(default_factory=list)

    def now(self) -> int:
        return round(self.budget.elapsed * 1000)

    async def begin(self, name: str) -> None:
        if self.current is not None and self.current == self.stop_after:
            raise Stop
        now = self.now()
        if self.current is not None or self.budget.actions > self.budget.setups:
            await self.finish(Outcome())
        if self.current is not None:
            await self.session.contexts.group(None)
        await self.session.contexts.group(name or UNNAMED_STEP)
        self.current, self.began = name, now
        self.earlier_answer = self.session.contexts.requests.latest
        await self._tell(StepEvent(len(self.timings) + 1, name, "started"))

    async def picture(self, label: str) -> None:
        if self.capture_each:
            self._keep(await self.session.capture(), label)

    async def note_failure(self, _: str) -> None:
        self.failures[len(self.timings) + 1] = self._name

    async def server_error(self) -> str | None:
        """The server error that the current step last had. A script that trips over one has met an outage."""
        contexts = self.session.contexts
        answer = contexts.requests.latest
        if answer and answer is not self.earlier_answer and answer.status >= 500:
            return contexts.secrets.mask(f"{answer.url} answered {answer.status}")
        page = await contexts.page_log()
        if page and page.status and page.status >= 500:
            return f"the page answered {page.status}"
        return None

    async def finish(self, outcome: Outcome) -> None:
        """Ends the current step. The outcome is the run's for its last step, and an empty one for the others."""
        number = len(self.timings) + 1
        duration = max(self.now() - self.began, 0)
        vitals = await self.session.contexts.vitals() or Vitals()
        first_failure = min(self.failures, default=number)
        if outcome.evidence:
            self.evidence.append(StepEvidence(first_failure, self.failures[first_failure], outcome.evidence))
        if self.capture_each and not (self.failures and number == first_failure):
            self._keep(await self.session.capture())
        status = "passed" if outcome.error and outcome.error.soft else outcome.result
        if number in self.failures and status == "passed":
            status = "failed"
        self.timings.append(
            StepTiming(name=self._name, duration_ms=duration, failed=status != "passed", **dict(vitals))
        )
        await self._tell(StepEvent(number, self.timings[-1].name, status, duration))

    @property
    def _name(self) -> str:
        return UNNAMED_STEP if self.current is None else self.current

    def _keep(self, evidence: Evidence | None, label: str | None = None) -> None:
        if evidence:
            self.evidence.append(StepEvidence(len(self.timings) + 1, self._name, evidence, label))

    async def _tell(self, event: StepEvent) -> None:
        if self.listener:
            await self.listener(event)
