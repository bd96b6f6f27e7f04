"""What an engine tells its listener. `scenario` and `step` are positions in the plan, from 0."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from wayline.service.core.results.model import ScenarioResult, StepResult
from wayline.workers.engine_api.evidence import Evidence


@dataclass(frozen=True, slots=True)
class Planned:
    """The first event, with one scenario for each pickle and every step still `skipped`."""

    scenarios: list[ScenarioResult]


@dataclass(frozen=True, slots=True)
class ScenarioStarted:
    scenario: int
    result: ScenarioResult


@dataclass(frozen=True, slots=True)
class StepStarted:
    """A step begins. A step that does not run has no such event."""

    scenario: int
    step: int
    result: StepResult


@dataclass(frozen=True, slots=True)
class StepFinished:
    """A step is over, whether it ran or not. One that did not pass comes with evidence."""

    scenario: int
    step: int
    result: StepResult
    evidence: Evidence | None = None


@dataclass(frozen=True, slots=True)
class HookFinished:
    scenario: int | None
    """The hook's scenario, or None for BeforeAll and AfterAll."""
    result: StepResult
    evidence: Evidence | None = None


@dataclass(frozen=True, slots=True)
class ScenarioFinished:
    scenario: int
    result: ScenarioResult


Event = Planned | ScenarioStarted | StepStarted | StepFinished | HookFinished | ScenarioFinished
Listener = Callable[[Event], Awaitable[None]]


async def ignore(_: Event) -> None:
    """The listener of a caller that wants only the result."""
