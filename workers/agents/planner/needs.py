"""What a scenario takes as already done, and which other scenarios do just that."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from wayline.workers.agents.planner.lines import Line
from wayline.workers.agents.planner.scenarios import ParsedScenario
from wayline.workers.agents.planner.verbs import Stage, alike
from wayline.workers.agents.planner.words import stem, stems

_LEAST_MATCH = 0.5
_PER_FEATURE = 4
_NOTHING_DONE = stems("signin signout empty click fill press")


def needs_of(scenario: ParsedScenario, given_only: bool = False) -> list[Line]:
    """What the persona has done before the scenario's own point. Being somewhere or looking at it does not count."""
    is_impersonal = not any(line.is_first_person for line in (*scenario.givens, *scenario.whens, *scenario.thens))
    lines = scenario.givens if given_only or is_impersonal else [*scenario.givens, *scenario.whens[:-1]]
    return [line for line in lines if (is_impersonal or line.is_first_person) and _is_an_action(line)]


def _is_an_action(line: Line) -> bool:
    if line.verb and line.verb.stage.only_looks:
        return False
    return line.terms.isdisjoint(_NOTHING_DONE) and not line.text.startswith(("I am ", "I'm ", "I want", "I go "))


def leading_scenarios(scenarios: list[ParsedScenario]) -> Iterator[ParsedScenario]:
    """The first few scenarios of each feature, so that the work grows only with the number of features."""
    seen: Counter[str] = Counter()
    for scenario in scenarios:
        seen[scenario.path] += 1
        if seen[scenario.path] <= _PER_FEATURE:
            yield scenario


class Providers:
    def __init__(self, scenarios: list[ParsedScenario]) -> None:
        counts = Counter(term for scenario in scenarios for term in _vocabulary(scenario))
        self._weights = {term: math.log(2 + len(scenarios) / count) for term, count in counts.items()}
        self._titled: defaultdict[str, list[ParsedScenario]] = defaultdict(list)
        for scenario in leading_scenarios(scenarios):
            if scenario.whens and (scenario.stage is Stage.CREATE or Stage.CHANGE <= scenario.stage < Stage.LEAVE):
                for term in scenario.title.terms | scenario.topic.terms:
                    self._titled[term].append(scenario)
        self._size = cache(self._weigh)
        self.of = cache(self._rank)

    def _rank(self, need: Line) -> list[ParsedScenario]:
        """The scenarios whose whole point is this one step, best first."""
        scores = {}
        for scenario in dict.fromkeys(
            scenario for term in sorted(need.terms) for scenario in self._titled.get(term, ())
        ):
            named = max(self._likeness(need, scenario.title), self._likeness(need, scenario.topic))
            if named < 0.25 or not _can_bring_about(scenario, need):
                continue
            done = max(self._likeness(need, line) for line in (*scenario.whens[-2:], *scenario.thens))
            assumed = max((self._likeness(need, line) for line in needs_of(scenario, given_only=True)), default=0)
            if (match := 0.3 * named + 0.7 * done) >= _LEAST_MATCH and (assumed < 0.8 or assumed < done):
                scores[scenario] = 3 * match + scenario.plainness
        return sorted(scores, key=scores.__getitem__, reverse=True)

    def _likeness(self, one: Line, other: Line) -> float:
        shared = one.terms & other.terms
        return self._size(shared) / math.sqrt(self._size(one.terms) * self._size(other.terms)) if shared else 0

    def _weigh(self, terms: frozenset[str]) -> float:
        return math.fsum(self._weights.get(term, 1) for term in terms)


def _can_bring_about(scenario: ParsedScenario, need: Line) -> bool:
    """Whether the scenario's verb can meet the need: cancelling an order names an order, but does not give one."""
    verb = stem(scenario.verb.base) if scenario.stage.moves_on else scenario.title.verb_stem or scenario.topic.verb_stem
    if not verb:
        return not scenario.verb.base and not need.is_first_person
    if not need.terms.isdisjoint(alike(verb)):
        return True
    is_a_possession = not need.verb and not any(word.written.endswith("ed") for word in need.words[:4])
    return scenario.verb.stage is Stage.SUBMIT or (scenario.verb.stage is Stage.CREATE and is_a_possession)


def _vocabulary(scenario: ParsedScenario) -> set[str]:
    return {
        term for line in (scenario.title, *scenario.givens, *scenario.whens, *scenario.thens) for term in line.terms
    }
