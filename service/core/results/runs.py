"""The result of one run of a monitor. Runners spool and deliver it in this form."""

from pydantic import Field

from wayline.service.core.results.page_log import PageLog
from wayline.service.core.results.verdicts import Verdict
from wayline.service.core.shape import Shape


class Vitals(Shape):
    """The Web Vitals of a step. Only a step that loaded a page has the first two, which are of the last page."""

    ttfb_ms: int | None = Field(default=None, ge=0, lt=2**31)
    """The time from the start of the navigation to the page's first byte."""
    lcp_ms: int | None = Field(default=None, ge=0, lt=2**31)
    """The time from the start of the navigation to the largest contentful paint."""
    cls: float | None = Field(default=None, ge=0, le=1e6)
    """The cumulative layout shift during the step."""

    @property
    def summary(self) -> str:
        """The figures that there are, in a line. A step that loaded and moved nothing has none."""
        times = {"TTFB": self.ttfb_ms, "LCP": self.lcp_ms}
        figures = [f"{name} {milliseconds:,} ms" for name, milliseconds in times.items() if milliseconds is not None]
        return ", ".join([*figures, f"CLS {self.cls or 0:g}"] if figures or self.cls else [])


class StepTiming(Vitals):
    name: str
    duration_ms: int
    failed: bool = False
    """Whether something went wrong in the step. A runner of the first release never says so."""


class RunError(Shape):
    message: str
    line: int | None = None
    """The line at fault, counted from the script's first line."""


class FailedAttempt(Shape):
    """An attempt of a run that did not pass, and was followed by another."""

    result: Verdict
    duration_ms: int
    step: str | None = None
    """The name of the step that failed."""
    error: RunError | None = None


class RunResult(Shape):
    """One run of a monitor's script.

    With retries, everything but `earlier_attempts` is of the last attempt.
    """

    result: Verdict
    duration_ms: int
    steps: list[StepTiming] = []
    error: RunError | None = None
    output: str = ""
    blocked: list[str] = []
    page: PageLog | None = None
    """What the page had met when the run failed."""
    earlier_attempts: list[FailedAttempt] = []
    certificate_days_left: float | None = Field(default=None, ge=-1e7, le=1e7)
    """The fewest days left of any certificate that the run's own requests met."""
    flaky: bool = False
    """Whether the run passed only on a retry."""
    degraded: str | None = None
    """Why a run that passed is not healthy, such as being slow."""

    @property
    def failed_step(self) -> str | None:
        """The name of the step at fault: the last one, unless a soft check failed before it."""
        if self.result == "passed" or not self.steps:
            return None
        return next((step for step in self.steps if step.failed), self.steps[-1]).name

    def why_degraded(self, degraded_after_seconds: float | None) -> str | None:
        """The engine's reason, or else that the run was slow. Only a pass can be degraded."""
        if self.result != "passed":
            return None
        if degraded_after_seconds and self.duration_ms > degraded_after_seconds * 1000:
            return (
                self.degraded or f"it took {self.duration_ms:,} ms, above degradedAfter of {degraded_after_seconds:g}s"
            )
        return self.degraded
