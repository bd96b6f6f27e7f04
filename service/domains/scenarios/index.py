"""What the database keeps of a parsed feature. Built off the event loop."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from wayline.service.core.gherkin.model import Feature, Scenario, steps_digest
from wayline.service.core.gherkin.personas import personas_of
from wayline.service.core.gherkin.read import read_feature
from wayline.service.core.gherkin.render import render_steps
from wayline.service.core.project.file_path import content_hash
from wayline.service.core.text import storable


@dataclass(frozen=True, slots=True)
class ScenarioIndex:
    name: str
    line: int
    rule: str | None
    tags: list[str]
    words: str
    text: str
    background: str
    meaning: str
    steps_digest: str


@dataclass(frozen=True, slots=True)
class FeatureIndex:
    path: str
    hash: str
    name: str
    description: str
    language: str
    personas: list[str]
    scenarios: list[ScenarioIndex]
    scenario_ids: Sequence[UUID | None] | None = None
    """The id of each scenario, from a writer that knows which is which. None stands for a new one."""


def index_feature(path: str, content: bytes, language: str = "en") -> FeatureIndex:
    feature = read_feature(path, content, language=language)
    scenarios = [_index_scenario(feature, scenario) for scenario in feature.scenarios]
    name = storable(feature.name)
    personas = personas_of(feature)
    return FeatureIndex(path, content_hash(content), name, feature.description, feature.language, personas, scenarios)


def _index_scenario(feature: Feature, scenario: Scenario) -> ScenarioIndex:
    background = render_steps(step for steps in scenario.backgrounds for step in steps)
    words = "\n".join([feature.name, scenario.rule or "", *scenario.tag_names, scenario.text]).casefold()
    return ScenarioIndex(
        name=storable(scenario.name),
        line=scenario.line,
        rule=scenario.rule,
        tags=scenario.tag_names,
        words=" ".join(words.split()),
        text=storable(scenario.text),
        background=storable(background),
        meaning=scenario.meaning,
        steps_digest=steps_digest(scenario.steps),
    )
