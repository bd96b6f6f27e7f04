"""Which steps each pickle will run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from wayline.service.core.gherkin.model import Pickle, Step, steps_digest
from wayline.service.core.outcomes import ScenarioResult, StepResult


@dataclass(frozen=True, slots=True)
class PlannedScenario:
    pickle: Pickle
    background: tuple[Step, ...]
    probes: Mapping[int, float] = field(default_factory=dict)
    """Steps, by line, that may wait only so many seconds, and whose failed check does not end the scenario."""

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.background + self.pickle.steps

    def blank_result(self) -> ScenarioResult:
        pickle, first_own = self.pickle, len(self.background)
        steps = [
            StepResult(keyword=step.keyword, text=step.text, kind=step.kind, line=step.line, background=at < first_own)
            for at, step in enumerate(self.steps)
        ]
        return ScenarioResult(name=pickle.name, path=pickle.path, line=pickle.line, tags=[*pickle.tags], steps=steps)


def plan(pickles: Sequence[Pickle], *, journey: bool) -> list[PlannedScenario]:
    """In a journey, a Background that does the same as an earlier one is left out."""
    done: set[str] = set()
    scenarios = []
    for pickle in pickles:
        backgrounds = [steps for steps in pickle.backgrounds if steps_digest(steps) not in done]
        if journey:
            done.update(map(steps_digest, backgrounds))
        scenarios.append(PlannedScenario(pickle, tuple(step for steps in backgrounds for step in steps)))
    return scenarios
