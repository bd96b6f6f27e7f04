"""Holds results to the scenarios that they are for. Some runners leave out the steps that they could not run."""

import re
from collections.abc import Iterable, Sequence

from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.results.model import ScenarioResult, reported_error


def held_to(result: ScenarioResult, steps: Sequence[str]) -> ScenarioResult:
    """The result, unless it passed with fewer steps than the scenario has: then it is `undefined`.

    `steps` are the texts of all the scenario's real steps, its Backgrounds' first.
    """
    ran = len(result.steps)
    if result.status != "passed" or ran >= len(steps) or not result.lists_steps:
        return result
    error = f'the report has only {ran} of this scenario\'s {len(steps)} steps; it stops before "{steps[ran]}"'
    return result.model_copy(update={"status": "undefined", "error": reported_error(error)})


def step_texts(pickle: Pickle) -> list[str]:
    return [step.text for steps in (*pickle.backgrounds, pickle.steps) for step in steps]


def plain_path(result: ScenarioResult) -> str:
    """A result's path without the name of its Playwright project, as in `[chromium]:features/cart.feature`."""
    return re.sub(r"^\[.*?\]:", "", result.path)


def path_for(result: ScenarioResult, paths: Iterable[str]) -> str | None:
    """The one path that a result names. Runners write paths from different roots, so either may end with the other."""
    written = f"/{plain_path(result).rpartition('../')[2]}"
    found = [path for path in paths if written.endswith(f"/{path}") or f"/{path}".endswith(written)]
    inside = [path for path in found if written.endswith(f"/{path}")]
    if inside:
        return max(inside, key=len)
    return found[0] if len(found) == 1 else None


def pickles_for(result: ScenarioResult, pickles: Sequence[Pickle]) -> list[Pickle]:
    """The rows of one scenario that fit a result: by name, then by the steps that ran, then by line, which may move."""
    # behave adds " -- @1.2 Examples' name" to a row's name, and Behat adds " #2".
    bare = re.sub(r" -- @.*| #\d+$", "", result.name)
    found = _named(result.name, pickles) or _named(bare, pickles)
    ran = [step.text for step in result.steps]
    found = [pickle for pickle in found if step_texts(pickle)[: len(ran)] == ran] or found
    found = [pickle for pickle in found if result.line in {pickle.line, pickle.scenario.line}] or found
    return found if len({pickle.scenario.line for pickle in found}) == 1 else []


def pickle_for(result: ScenarioResult, pickles: Sequence[Pickle]) -> Pickle | None:
    return next(iter(pickles_for(result, pickles)), None)


def _named(name: str, pickles: Sequence[Pickle]) -> list[Pickle]:
    return [pickle for pickle in pickles if name in {pickle.name, pickle.scenario.name}]
