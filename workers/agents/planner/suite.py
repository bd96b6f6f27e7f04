"""Reads all the scenarios together, since what one is about shows only beside the others."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

from wayline.service.core.gherkin.model import Step
from wayline.service.core.gherkin.personas import personas_in_steps
from wayline.workers.agents.planner.entities import Entities, Entity
from wayline.workers.agents.planner.lines import LineReader
from wayline.workers.agents.planner.meaning import interpret, plainness
from wayline.workers.agents.planner.model import Candidate
from wayline.workers.agents.planner.scenarios import ParsedScenario, steps_of
from wayline.workers.agents.planner.verbs import Verb
from wayline.workers.agents.planner.words import stem, values_in, without_values, words_of


class Suite:
    def __init__(self, candidates: Sequence[Candidate[Any]]) -> None:
        titles = {text for candidate in candidates for text in (candidate.feature_name, candidate.scenario.name)}
        self.entities = Entities(words_of(without_values(title)) for title in sorted(titles))
        self.line = LineReader(self.entities).read
        self._personas = {persona for candidate in candidates for persona in candidate.personas}
        self._values = cache(values_in)
        self._roles_in = cache(lambda text: personas_in_steps([Step("", "given", text, 0)]))
        self.scenarios = [self._read(order, candidate) for order, candidate in enumerate(candidates)]
        self._done_to: defaultdict[tuple[str, Entity], set[Verb | None]] = defaultdict(set)
        self._titled: defaultdict[str, Counter[Entity]] = defaultdict(Counter)
        for scenario in self.scenarios:
            self._done_to[scenario.path, scenario.title.acts_on].add(scenario.title.verb)
            self._titled[scenario.path].update(scenario.title.entities)
        earlier: Counter[str] = Counter()
        for scenario in self.scenarios:
            scenario.subject = self._subject(scenario)
            interpret(scenario)
            scenario.plainness = plainness(scenario, earlier[scenario.path])
            earlier[scenario.path] += scenario.is_happy

    def _read(self, order: int, candidate: Candidate[Any]) -> ParsedScenario:
        steps = steps_of(candidate)
        own = [role for step in steps if step.kind != "then" for role in self._roles_in(step.text)]
        own = [role for role in own if role in self._personas][-1:]
        return ParsedScenario(
            candidate,
            order,
            title=self.line(candidate.scenario.name or candidate.feature_name),
            topic=self.line(candidate.feature_name),
            givens=[self.line(step.text) for step in steps if step.kind == "given"],
            whens=[self.line(step.text) for step in steps if step.kind in {"when", "unknown"}],
            thens=[self.line(step.text) for step in steps if step.kind == "then"],
            values=frozenset(value for step in steps for value in self._values(step.text)),
            roles=tuple(own if own and own[0] in candidate.personas else [*own, *candidate.personas]),
        )

    def _subject(self, scenario: ParsedScenario) -> Entity | None:
        title, topic = scenario.title, scenario.topic
        in_steps = [entity for step in (*scenario.whens, *scenario.thens) for entity in step.entities]
        in_folder = self.line(scenario.folder.rpartition("/")[2]).entities
        has_own_life = [title.acts_on] if len(self._done_to[scenario.path, title.acts_on]) > 2 else []
        said = {term for line in (title, *scenario.whens, *scenario.thens) for term in line.terms}
        usual = [
            entity
            for entity, count in self._titled[scenario.path].most_common(1)
            if count > 3 and stem(entity[-1]) in said
        ]
        sources = (
            (usual, 3.2 * (not in_folder)),
            (title.entities, 2),
            (topic.entities, 2),
            (topic.entities[:1], 0.5),
            (in_folder, 2),
            (in_steps, 1),
            (has_own_life, 2),
        )

        def support(entity: Entity) -> float:
            known = 0.6 * math.log(self.entities.weight[entity])
            return known + sum(weight for named, weight in sources if entity in named)

        named = [*title.entities, *topic.entities, *usual, *(entity for entity in in_folder if entity in in_steps)]
        return max(named or in_steps, key=support, default=None)
