"""Holds results to the scenarios that they are for. Some runners leave out the steps that they could not run."""

from collections.abc import Iterable, Sequence

from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.results.model import ScenarioResult, reported_error


def held_to(result: ScenarioResult, steps: Sequence[str]) -> ScenarioResult:
    """The result, unless it passed with fewer steps than the scenario has: then it is `undefined`.

    `steps` are the texts of all the scenario's real steps, its Backgrounds' first.
    """
    ran = len(result.steps)
    if result.status != "passed" or ran >= len(steps):
        return result
    error = f'the report has only {ran} of this scenario\'s {len(steps)} steps; it stops before "{steps[ran]}"'
    return result.model_copy(update={"status": "undefined", "error": reported_error(error)})


def step_texts(pickle: Pickle) -> list[str]:
    return [step.text for steps in (*pickle.backgrounds, pickle.steps) for step in steps]


def path_for(result: ScenarioResult, paths: Iterable[str]) -> str | None:
    """The one path that a result names. Runners write paths from different roots, so either may end with the other."""
    written = f"/{result.path.rpartition('../')[2]}"
    found = [path for path in paths if written.endswith(f"/{path}") or f"/{path}".endswith(written)]
    inside = [path for path in found if written.endswith(f"/{path}")]
    if inside:
        return max(inside, key=len)
    return found[0] if len(found) == 1 else None


def pickle_for(result: ScenarioResult, pickles: Sequence[Pickle]) -> Pickle | None:
    """Finds a result's pickle in one feature: by name, then by the steps that ran, then by line, which may move."""
    # behave adds " -- @1.2 Examples' name" to a row's name.
    name = result.name.partition(" -- @")[0]
    found = [pickle for pickle in pickles if {result.name, name} & {pickle.name, pickle.scenario.name}]
    ran = [step.text for step in result.steps]
    found = [pickle for pickle in found if step_texts(pickle)[: len(ran)] == ran] or found
    found = [pickle for pickle in found if result.line in {pickle.line, pickle.scenario.line}] or found
    return found[0] if len({pickle.scenario.line for pickle in found}) == 1 else None
