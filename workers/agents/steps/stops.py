"""Where a journey stops for the agent: at a step that does not pass, or that a definition only pretends to perform."""

from dataclasses import dataclass

from wayline.service.core.errors import Broken
from wayline.service.core.results.model import StepResult
from wayline.workers.agents.steps.scripts import Scripts
from wayline.workers.engine_api.attendant import Pause
from wayline.workers.testing.definitions import Definition
from wayline.workers.testing.verdicts import hollowness


@dataclass(frozen=True)
class Stop:
    scenario: str
    step: StepResult
    problem: str

    def __str__(self) -> str:
        return f"{self.step.title!r}: {self.problem}"


def stop_at(pause: Pause, scripts: Scripts) -> Stop | None:
    """Why the journey cannot go on from the step that has just run, if it cannot."""
    step = pause.result
    require_browser(step)
    own = {known.text: found[0] for _, known, found in scripts.steps if found and scripts.is_own(found[0])}
    problem = str(step.error) if step.error else _pretence(step, own.get(step.text))
    return Stop(scripts.pickles[pause.scenario].name, step, problem) if problem else None


def require_browser(result: StepResult) -> None:
    if result.error and result.error.cause == "runner":
        raise Broken(result.error.message)


def _pretence(step: StepResult, definition: Definition | None) -> str | None:
    """Why a passing step's definition does not really perform or check it, if that is so."""
    if definition is None:
        return None
    if step.kind == "then":
        # It may load a page for the next check, which the proof judges.
        only_acts = step.activity.actions and not step.activity.checks
        lack = None if only_acts else hollowness(step)
        return lack and f"its definition {lack}"
    only_notes = step.kind != "when" and "world" in definition.body
    if step.activity.actions or step.activity.reads or only_notes:
        return None
    return "its definition does nothing with the page or a request"
