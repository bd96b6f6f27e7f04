"""An execution from a reset that shows the agent where the journey stops, and the page at that moment."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from wayline.service.core.errors import Broken
from wayline.service.core.results.model import ExecutionResult, StepResult
from wayline.workers.agents.steps.scripts import Scripts
from wayline.workers.engine_api.events import Event, Listener, StepFinished
from wayline.workers.engine_api.evidence import Evidence
from wayline.workers.testing.definitions import Definition
from wayline.workers.testing.verdicts import hollowness


@dataclass(frozen=True)
class Stop:
    scenario: str
    place: tuple[int, int]
    step: StepResult
    problem: str
    page: Evidence | None

    def __str__(self) -> str:
        return f"{self.step.title!r}: {self.problem}"


Execute = Callable[[Scripts, Listener], Awaitable[ExecutionResult]]
"""Executes a journey's scripts against its target, from a reset."""


async def try_out(execute: Execute, scripts: Scripts) -> Stop | None:
    """The first step that does not pass, or that the agent's definition only pretends to perform."""
    finished: list[StepFinished] = []

    async def hear(event: Event) -> None:
        if isinstance(event, StepFinished):
            finished.append(event)

    result = await execute(scripts, hear)
    if result.error and result.error.cause == "runner":
        raise Broken(result.error.message)
    own = {step.text: found[0] for _, step, found in scripts.steps if found and scripts.is_own(found[0])}
    for event in finished:
        step = event.result
        if step.status == "skipped":
            break
        problem = str(step.error) if step.error else _pretence(step, own.get(step.text))
        if problem:
            scenario = result.scenarios[event.scenario].name
            return Stop(scenario, (event.scenario, event.step), step, problem, event.evidence)
    return None


def _pretence(step: StepResult, definition: Definition | None) -> str | None:
    """Why a passing step's definition does not really perform or check it, if that is so."""
    if definition is None:
        return None
    if step.kind == "then":
        return (lack := hollowness(step)) and f"its definition {lack}"
    only_notes = step.kind != "when" and "world" in definition.body
    if step.activity.actions or step.activity.reads or only_notes:
        return None
    return "its definition does nothing with the page or a request"
