"""The rule that every step outside `@wip` runs exactly one definition."""

from collections.abc import Iterator
from dataclasses import replace

from wayline.service.core.contract.bindings import Bindings, Context
from wayline.service.core.contract.definitions.model import Definition
from wayline.service.core.contract.findings import Code, Fault
from wayline.service.core.contract.tags import WIP
from wayline.service.core.gherkin.model import Feature, Pickle, Step, StepKind
from wayline.service.core.gherkin.pickles import compile_pickles

# Each suggestion reads every definition, and nobody reads this many.
_MOST_SUGGESTIONS = 500


class StepRule:
    def __init__(self, bindings: Bindings) -> None:
        self._bindings = bindings
        self._suggestions: dict[str, str] = {}

    def faults(self, feature: Feature) -> list[Fault]:
        """A fault for each text that a step expands to. A Background's is excused only if all its scenarios are."""
        faults: dict[tuple[int, str], Fault] = {}
        for pickle in compile_pickles(feature):
            context = Context(feature.path, pickle.tags)
            for kind, step in _steps(pickle):
                if len(bound := self._bindings.bind(kind, step.text, context)) == 1:
                    continue
                earlier = faults.get((step.line, step.text))
                if not earlier or (earlier.excused and WIP not in pickle.tags):
                    faults[step.line, step.text] = self._fault(pickle, replace(step, kind=kind), bound)
        return list(faults.values())

    def _fault(self, pickle: Pickle, step: Step, bound: list[Definition]) -> Fault:
        is_filled_in = any(written.line == step.line and written.text != step.text for written in pickle.scenario.steps)
        subject = f'"{step.text}"' + (f" (from the row at line {pickle.line})" if is_filled_in else "")
        if bound:
            code = Code.AMBIGUOUS_STEP
            message = f"{len(bound)} definitions match {subject}: {', '.join(map(str, bound))}"
        else:
            code = Code.UNDEFINED_STEP
            message = f"no definition matches {subject}{self._hint(step)}"
        return Fault(code, pickle.path, step.line, message, excused=WIP in pickle.tags)

    def _hint(self, step: Step) -> str:
        for other in self._bindings.matching(step.text):
            if other.tags:
                return f"; {other} is only for scenarios tagged {other.tags}"
            return f" as a {step.kind.title()}; {other} is a {str(other.kind).title()}"
        if step.text not in self._suggestions and len(self._suggestions) < _MOST_SUGGESTIONS:
            nearest = self._bindings.nearest(step.text)
            self._suggestions[step.text] = f"; the nearest is {nearest}" if nearest else ""
        return self._suggestions.get(step.text, "")


def _steps(pickle: Pickle) -> Iterator[tuple[StepKind, Step]]:
    """A pickle's steps with their kinds. To behave and pytest-bdd, a `*` step has the kind of the one before."""
    kind: StepKind = "unknown"
    for steps in (*pickle.backgrounds, pickle.steps):
        for step in steps:
            if step.kind != "unknown":
                kind = step.kind
            yield kind, step
