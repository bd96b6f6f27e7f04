"""Runs a journey under a team's suite as one scenario, so that its state carries through.

Every step is the checkout's.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from wayline.service.core.contract.tags import MANUAL
from wayline.service.core.errors import BadFiles, Broken
from wayline.service.core.gherkin.model import Pickle, Scenario, Step
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import read_feature
from wayline.service.core.journeys.aligned import revision_of
from wayline.service.core.journeys.repeats import StepsDone
from wayline.service.core.monitors.suite import PinnedFile, PinnedScenario
from wayline.service.core.project.working_copy import FileKind, kind_of
from wayline.service.core.results.model import (
    FAULTLESS,
    ExecutionResult,
    ScenarioResult,
    StepError,
    StepResult,
    first_error,
    worst_status,
)
from wayline.service.core.suites.blame import with_blame
from wayline.service.core.suites.case import Case, all_steps
from wayline.service.host import aligned_files, disk
from wayline.workers.suites.execute import run_suite
from wayline.workers.suites.suite import Suite

# A journey's own name is the service's text, so it is not written into a feature.
_NAME = "A journey"


@dataclass(frozen=True, slots=True)
class Leg:
    """A scenario of a journey, or one row of an outline, with the steps that it has there."""

    position: int
    """The scenario's place in the journey, from 1."""
    source: Pickle
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class SuiteJourney:
    suite: Suite
    legs: list[Leg]
    manual: list[Pickle]
    """The scenarios that are left out, as they are tagged @manual."""

    def up_to(self, count: int) -> Case:
        """The first legs as one scenario. To the proof, all but the last of them only set the scene."""
        legs = self.legs[:count]
        steps = [step for leg in legs for step in leg.steps]
        own = min(len(legs[-1].steps), len(legs[-1].source.steps))
        return Case.joined(_NAME, [leg.source for leg in legs], steps, len(steps) - own)

    async def run(self, timeout: float | None = None, *, traced: bool = False) -> tuple[ExecutionResult, str]:
        """A result with one scenario for each leg, and the runner's last lines. Raises `Broken` as `run_suite` does."""
        whole = self.up_to(len(self.legs))
        execution = await run_suite(self.suite, [whole], timeout=timeout, traced=traced)
        joined = with_blame(execution.by_case[whole])
        errors = list(execution.result.outside_errors)
        scenarios = self._split(joined)
        if all(scenario.status in FAULTLESS for scenario in scenarios) and not _is_whole_pass(joined):
            message = str(joined.error or f"the suite {self.suite.name} did not run the journey to its end")
            errors.append(StepError(message=message, cause="script"))
        return execution.result.model_copy(update={"scenarios": scenarios, "outside_errors": errors}), execution.output

    def _split(self, joined: ScenarioResult) -> list[ScenarioResult]:
        """Gives each leg its steps. A hook goes to the leg that ran last before it."""
        places = iter([number for number, leg in enumerate(self.legs) for _ in leg.steps])
        parts: list[list[StepResult]] = [[] for _ in self.legs]
        reached = 0
        for part in joined.parts:
            number = reached if part.is_hook else next(places)
            parts[number].append(part)
            if part.status != "skipped":
                reached = number
        return [_result_of(leg.source, own) for leg, own in zip(self.legs, parts, strict=True)]


def _is_whole_pass(joined: ScenarioResult) -> bool:
    return joined.status == "passed" and all(step.status == "passed" for step in joined.steps)


def _result_of(source: Pickle, parts: list[StepResult]) -> ScenarioResult:
    return ScenarioResult(
        path=source.path,
        name=source.name,
        line=source.line,
        tags=list(source.tags),
        status=worst_status(part.status for part in parts if not (part.is_hook and part.status == "skipped")),
        duration_ms=sum(part.duration_ms for part in parts),
        error=first_error(parts),
        parts=parts,
    )


def check_out(suite: Suite, scenarios: Sequence[PinnedScenario], aligned: PinnedFile | None) -> SuiteJourney:
    """Finds a journey in the suite's checkout. Raises `Broken` if that lacks a scenario, or has another revision."""
    sources = [(position, row) for position, pinned in enumerate(scenarios, 1) for row in _rows_of(suite, pinned)]
    written = _aligned_steps(suite, aligned, len(sources)) if aligned else None
    legs = []
    manual = []
    done = StepsDone()
    for number, (position, source) in enumerate(sources):
        if MANUAL in source.tags:
            manual.append(source)
        elif written:
            legs.append(Leg(position, source, written[number]))
        else:
            steps = all_steps(source)
            repeated = done.add(steps, is_outline=bool(source.scenario.examples))
            legs.append(Leg(position, source, steps[repeated:]))
    if not legs:
        raise Broken(f"every scenario is tagged {MANUAL}, so there is nothing to run")
    return SuiteJourney(suite, legs, manual)


def _rows_of(suite: Suite, pinned: PinnedScenario) -> list[Pickle]:
    """A scenario that was only renamed, or only moved to another of the suite's features, is still the same."""

    def is_pinned(scenario: Scenario) -> bool:
        return scenario.meaning.startswith(pinned.revision)

    paths = suite.feature_paths
    here = suite.source(pinned.path)[1].scenarios if pinned.path in paths else ()
    namesakes = [scenario for scenario in here if scenario.name == pinned.name]
    found = [(pinned.path, scenario) for scenario in namesakes or here if is_pinned(scenario)]
    if not found and not namesakes:
        elsewhere = ((path, scenario) for path in paths for scenario in _scenarios_in(suite, path))
        found = list(islice((pair for pair in elsewhere if pair[1].name == pinned.name and is_pinned(pair[1])), 1))
    if not found:
        fault = "has another revision of" if namesakes else "lacks"
        raise Broken(
            f"the checkout of the suite {suite.name} {fault} the scenario {pinned.name!r} in {pinned.path};"
            " update the checkout, or push its features and approve the journey again"
        )
    path, scenario = found[0]
    if scenario.emptiness:
        raise Broken(f"{path}:{scenario.line}: {scenario.emptiness}")
    return [pickle for pickle in compile_pickles(suite.source(path)[1]) if pickle.scenario is scenario]


def _scenarios_in(suite: Suite, path: str) -> Sequence[Scenario]:
    try:
        return suite.source(path)[1].scenarios
    except BadFiles:
        return ()


def _aligned_steps(suite: Suite, aligned: PinnedFile, count: int) -> list[tuple[Step, ...]]:
    """The steps of each row in the checkout's own copy of a model's alignment."""
    is_aligned = kind_of(aligned.path) == FileKind.JOURNEY_FEATURE and ".." not in aligned.path
    file = aligned_files.on_disk(suite.root, aligned.path)
    fault = "lacks"
    if is_aligned and file.is_file():
        feature = read_feature(aligned.path, disk.read_file(file, aligned.path))
        pickles = compile_pickles(feature)
        if revision_of(feature) == aligned.revision and len(pickles) == count:
            return [pickle.steps for pickle in pickles]
        fault = "has another revision of"
    raise Broken(
        f"the checkout of the suite {suite.name} {fault} {aligned.path}, in which a model aligned the journey;"
        " `wayline pull` brings it"
    )
