"""The interface of an engine that runs monitors."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Literal, Protocol

from wayline.service.core.monitors.model import Spec
from wayline.service.core.results.runs import RunResult
from wayline.workers.engine_api.evidence import Evidence, Trace

KeptEvidence = Literal["none", "failure", "steps"]
"""Whether a run keeps no evidence, that of its failing step, or that of every step."""


@dataclass(frozen=True, slots=True)
class StepEvent:
    """News that a step of a run has started or ended."""

    number: int
    name: str
    status: Literal["started", "passed", "failed", "error"]
    duration_ms: int = 0


OnStep = Callable[[StepEvent], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class RunOptions:
    evidence: KeptEvidence = "failure"
    stop_after: str | None = None
    """The name of the step after which the run ends."""
    on_step: OnStep | None = None
    run_id: str | None = None
    """What the script reads as `app.runId`. By default it is random."""
    again_in: float = 0
    """In how many seconds the monitor runs next, so that the engine can stay ready for it."""
    attempt: int = 1
    """Which attempt of the run this is. One above 1 is a retry."""
    excuses_pauses: bool = True
    """Whether a failure that a pause of this process may have caused is an error."""


@dataclass(frozen=True, slots=True)
class StepEvidence:
    number: int
    """The step's position in the result, from 1."""
    name: str
    evidence: Evidence
    label: str | None = None
    """The label that the script gave, if it asked for this evidence with `app.screenshot`."""


@dataclass(frozen=True, slots=True)
class MonitorRun:
    result: RunResult
    evidence: list[StepEvidence]
    traces: list[Trace] = field(default_factory=list)
    """If the run was traced, as a retry is, one for each browser context."""
    is_conclusive: bool = False
    """Whether the target itself said that it is broken, which no pause of this process can explain."""


class MonitorEngine(Protocol):
    async def run(self, spec: Spec, options: RunOptions) -> MonitorRun:
        """Runs a monitor once. A broken script or target gives a result, not an exception."""
