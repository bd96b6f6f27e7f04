"""Which steps each pickle will run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from wayline.service.core.gherkin.model import Pickle, Step, steps_digest
from wayline.service.core.journeys.repeats import undoes_background
from wayline.service.core.results.model import ScenarioResult, StepResult
from wayline.workers.engine_api.conduct import StepPlace


@dataclass(frozen=True, slots=True)
class PlannedScenario:
    pickle: Pickle
    background: tuple[Step, ...]
    check_timeouts: Mapping[int, float] = field(default_factory=dict)
    """How many seconds the steps at these positions may wait. A failed check in one does not end the scenario."""

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.background + self.pickle.steps

    def place_of(self, step: Step) -> StepPlace:
        return StepPlace(step.line, "given" if step in self.background else step.kind)

    def blank_result(self) -> ScenarioResult:
        """The result before anything has run, in which every step is skipped."""
        pickle = self.pickle
        parts = [_blank_step(step, background=True) for step in self.background]
        parts += [_blank_step(step, background=False) for step in pickle.steps]
        return ScenarioResult(name=pickle.name, path=pickle.path, line=pickle.line, tags=[*pickle.tags], parts=parts)


def _blank_step(step: Step, *, background: bool) -> StepResult:
    return StepResult(keyword=step.keyword, text=step.text, kind=step.kind, line=step.line, background=background)


def plan(pickles: Sequence[Pickle], *, journey: bool) -> list[PlannedScenario]:
    """Plans each pickle's steps. In a journey, a Background is left out while an identical earlier one still holds."""
    if not journey:
        return [PlannedScenario(pickle, tuple(chain(*pickle.backgrounds))) for pickle in pickles]
    holding: list[Sequence[Step]] = []
    scenarios = []
    for pickle in pickles:
        due: list[Step] = []
        for background in pickle.backgrounds:
            if steps_digest(background) not in map(steps_digest, holding):
                due += background
                holding = [*_not_undone(holding, background), background]
        holding = _not_undone(holding, pickle.steps)
        scenarios.append(PlannedScenario(pickle, tuple(due)))
    return scenarios


def _not_undone(backgrounds: Sequence[Sequence[Step]], steps: Sequence[Step]) -> list[Sequence[Step]]:
    return [background for background in backgrounds if not any(undoes_background(step, background) for step in steps)]
