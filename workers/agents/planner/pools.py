"""The scenarios open to one persona, and the stories made of them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice

from wayline.workers.agents.planner.continuity import effects_of, holds, is_anonymous, is_for_visitors
from wayline.workers.agents.planner.entities import Entity
from wayline.workers.agents.planner.scenarios import ParsedScenario
from wayline.workers.agents.planner.suite import Suite
from wayline.workers.agents.planner.verbs import Stage

MAX_STEPS = 8
_MAX_TRIES = 8


@dataclass(frozen=True, slots=True)
class StoryStep:
    scenario: ParsedScenario
    reason: str


class ScenarioPool:
    def __init__(
        self, role: str | None, scenarios: list[ParsedScenario], suite: Suite, relevance: Mapping[ParsedScenario, float]
    ) -> None:
        self.role = role
        self.is_public = any(map(is_for_visitors, scenarios))
        self.names = suite.entities.names
        self.relevance = relevance
        self.scenarios = sorted(scenarios, key=self.appeal, reverse=True)
        self.happy = [scenario for scenario in self.scenarios if scenario.is_happy]
        self.effects = cache(effects_of)
        self.about: defaultdict[Entity | None, list[ParsedScenario]] = defaultdict(list)
        self.using: defaultdict[Entity, list[ParsedScenario]] = defaultdict(list)
        for scenario in self.happy:
            self.about[scenario.subject].append(scenario)
            if scenario.verb.stage in {Stage.CREATE, Stage.CHANGE}:
                for entity in scenario.depends_on:
                    self.using[entity].append(scenario)

    def appeal(self, scenario: ParsedScenario) -> float:
        """How much a story wants this scenario: plain ones, and those that match the intent, score highest."""
        return scenario.plainness + self.relevance.get(scenario, 0)

    def holds(self, scenarios: Iterable[ParsedScenario]) -> bool:
        """Whether these scenarios can run in this order without contradicting each other."""
        return holds((scenario, self.effects(scenario)) for scenario in scenarios)

    def doing(self, stage: Stage, entity: Entity | None) -> list[ParsedScenario]:
        return [scenario for scenario in self.about.get(entity, ()) if scenario.stage is stage]

    def insert(self, steps: list[StoryStep], at: int, options: Iterable[ParsedScenario], reason: str) -> bool:
        """Adds the first option that contradicts nothing, if there is one and there is room."""
        scenarios = [step.scenario for step in steps]
        fresh = (option for option in options if option not in scenarios and len(scenarios) < MAX_STEPS)
        for option in islice(fresh, _MAX_TRIES):
            if self.holds([*scenarios[:at], option, *scenarios[at:]]):
                steps.insert(at, StoryStep(option, reason))
                return True
        return False


@dataclass(frozen=True, eq=False, slots=True)
class Story:
    pool: ScenarioPool
    steps: list[StoryStep]
    name: str
    description: str
    merit: float
    """The score that is particular to this kind of story. `selection` adds what all stories are scored by."""

    @property
    def scenarios(self) -> list[ParsedScenario]:
        return [step.scenario for step in self.steps]


def pools_of(suite: Suite, persona: str | None, relevance: Mapping[ParsedScenario, float]) -> list[ScenarioPool]:
    """A pool for each persona. Scenarios that name nobody join every pool; visitors' also join the member's."""
    by_role: defaultdict[str, list[ParsedScenario]] = defaultdict(list)
    for scenario in suite.scenarios:
        for role in scenario.roles if persona else scenario.roles[:1]:
            by_role[role].append(scenario)
    visitors = [scenario for scenario in suite.scenarios if is_for_visitors(scenario)]
    unclaimed = [scenario for scenario in suite.scenarios if not scenario.roles]
    member = _member(visitors, by_role)
    pools = [ScenarioPool(None, unclaimed, suite, relevance)] if unclaimed and not persona else []
    for role, own in by_role.items():
        if not persona or role.casefold() == persona.casefold():
            shared = visitors if role == member or is_anonymous(role) else []
            pools.append(ScenarioPool(role, list(dict.fromkeys([*own, *shared, *unclaimed])), suite, relevance))
    return pools


def _member(visitors: list[ParsedScenario], by_role: Mapping[str, list[ParsedScenario]]) -> str | None:
    """Who a visitor is after signing in: the persona that shares the most steps with visitors."""

    def steps(scenarios: list[ParsedScenario]) -> set[object]:
        return {line for scenario in scenarios for line in (*scenario.whens, *scenario.thens)}

    done = steps(visitors)
    shared = {role: len(steps(scenarios) & done) for role, scenarios in by_role.items() if not is_anonymous(role)}
    return max((role for role in shared if shared[role]), key=shared.__getitem__, default=None)
