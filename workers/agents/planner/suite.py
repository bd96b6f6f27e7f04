"""Reads all the scenarios together, since what one is about shows only beside the others."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

from wayline.service.core.gherkin.model import Step
from wayline.service.core.gherkin.personas import personas_in_steps
from wayline.workers.agents.planner.lines import LineReader
from wayline.workers.agents.planner.meaning import interpret, plainness
from wayline.workers.agents.planner.model import Candidate
from wayline.workers.agents.planner.scenes import Scene, steps_of
from wayline.workers.agents.planner.things import Thing, Things
from wayline.workers.agents.planner.verbs import Verb
from wayline.workers.agents.planner.words import stem, values_in, without_values, words_of


class Suite:
    def __init__(self, candidates: Sequence[Candidate[Any]]) -> None:
        titles = {text for each in candidates for text in (each.feature_name, each.scenario.name)}
        self.things = Things(words_of(without_values(title)) for title in sorted(titles))
        self.line = LineReader(self.things).read
        self._personas = {persona for each in candidates for persona in each.personas}
        self._values = cache(values_in)
        self._roles_in = cache(lambda text: personas_in_steps([Step("", "given", text, 0)]))
        self.scenes = [self._read(order, candidate) for order, candidate in enumerate(candidates)]
        self._done_to: defaultdict[tuple[str, Thing], set[Verb | None]] = defaultdict(set)
        self._titled: defaultdict[str, Counter[Thing]] = defaultdict(Counter)
        for scene in self.scenes:
            self._done_to[scene.path, scene.title.acts_on].add(scene.title.verb)
            self._titled[scene.path].update(scene.title.things)
        earlier: Counter[str] = Counter()
        for scene in self.scenes:
            scene.subject = self._subject(scene)
            interpret(scene)
            scene.plainness = plainness(scene, earlier[scene.path])
            earlier[scene.path] += scene.is_happy

    def _read(self, order: int, candidate: Candidate[Any]) -> Scene:
        steps = steps_of(candidate)
        own = [role for step in steps if step.kind != "then" for role in self._roles_in(step.text)]
        own = [role for role in own if role in self._personas][-1:]
        return Scene(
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

    def _subject(self, scene: Scene) -> Thing | None:
        title, topic = scene.title, scene.topic
        in_steps = [thing for step in (*scene.whens, *scene.thens) for thing in step.things]
        in_folder = self.line(scene.folder.rpartition("/")[2]).things
        has_own_life = [title.acts_on] if len(self._done_to[scene.path, title.acts_on]) > 2 else []
        said = {term for line in (title, *scene.whens, *scene.thens) for term in line.terms}
        usual = [
            thing for thing, count in self._titled[scene.path].most_common(1) if count > 3 and stem(thing[-1]) in said
        ]
        sources = (
            (usual, 3.2 * (not in_folder)),
            (title.things, 2),
            (topic.things, 2),
            (topic.things[:1], 0.5),
            (in_folder, 2),
            (in_steps, 1),
            (has_own_life, 2),
        )

        def support(thing: Thing) -> float:
            known = 0.6 * math.log(self.things.weight[thing])
            return known + sum(weight for named, weight in sources if thing in named)

        named = [*title.things, *topic.things, *usual, *(thing for thing in in_folder if thing in in_steps)]
        return max(named or in_steps, key=support, default=None)
