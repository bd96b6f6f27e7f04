"""Compiles a feature into the pickles that run."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, cast

from gherkin import Compiler
from gherkin.parser_types import Cell
from gherkin.pickles.compiler import GherkinDocumentWithURI

from wayline.service.core.gherkin.model import Feature, Pickle
from wayline.service.core.gherkin.read import step_arguments


class _LiteralCompiler(Compiler):
    """gherkin-official reads an Examples header as a regular expression; to Cucumber it is plain text."""

    def _interpolate(self, name: Any, variable_cells: Iterable[Cell], value_cells: Sequence[Cell]) -> Any:
        for variable, value in zip(variable_cells, value_cells, strict=True):
            name = name and name.replace(f"<{variable['value']}>", value["value"])
        return name


def compile_pickles(feature: Feature) -> list[Pickle]:
    document = cast(GherkinDocumentWithURI, feature.document | {"uri": feature.path})
    scenarios = iter(feature.scenarios)
    scenario = next(scenarios, None)
    pickles = []
    for message in cast(list[dict[str, Any]], _LiteralCompiler().compile(document)):
        line = message["location"]["line"]
        while scenario and scenario.last_line < line:
            scenario = next(scenarios, None)
        assert scenario
        own = message["steps"][len(message["steps"]) - len(scenario.steps) :]
        steps = tuple(
            replace(step, text=compiled["text"], arguments=step_arguments(compiled.get("argument", {})))
            for step, compiled in zip(scenario.steps, own, strict=True)
        )
        tags = tuple(tag["name"] for tag in message["tags"])
        backgrounds = scenario.backgrounds if steps else ()
        pickles.append(Pickle(feature.path, message["name"], line, tags, backgrounds, steps, scenario, message))
    return pickles
