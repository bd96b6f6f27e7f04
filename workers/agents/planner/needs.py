"""What a scenario takes as already done, and which other scenarios do just that."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from wayline.workers.agents.planner.lines import Line
from wayline.workers.agents.planner.scenes import Scene
from wayline.workers.agents.planner.verbs import Stage, alike
from wayline.workers.agents.planner.words import stem, stems

_LEAST_MATCH = 0.5
_PER_FEATURE = 4
_NOTHING_DONE = stems("signin signout empty click fill press")


def needs_of(scene: Scene, given_only: bool = False) -> list[Line]:
    """What the persona has done before the scenario's own point. Being somewhere or looking at it does not count."""
    is_impersonal = not any(line.is_first_person for line in (*scene.givens, *scene.whens, *scene.thens))
    lines = scene.givens if given_only or is_impersonal else [*scene.givens, *scene.whens[:-1]]
    return [line for line in lines if (is_impersonal or line.is_first_person) and _is_a_deed(line)]


def _is_a_deed(line: Line) -> bool:
    if line.verb and line.verb.stage.only_looks:
        return False
    return line.terms.isdisjoint(_NOTHING_DONE) and not line.text.startswith(("I am ", "I'm ", "I want", "I go "))


def leading_scenes(scenes: list[Scene]) -> Iterator[Scene]:
    """The first few of each feature, which keeps the work in step with the number of features."""
    seen: Counter[str] = Counter()
    for scene in scenes:
        seen[scene.path] += 1
        if seen[scene.path] <= _PER_FEATURE:
            yield scene


class Providers:
    def __init__(self, scenes: list[Scene]) -> None:
        counts = Counter(term for scene in scenes for term in _vocabulary(scene))
        self._weights = {term: math.log(2 + len(scenes) / count) for term, count in counts.items()}
        self._titled: defaultdict[str, list[Scene]] = defaultdict(list)
        for scene in leading_scenes(scenes):
            if scene.whens and (scene.stage is Stage.CREATE or Stage.CHANGE <= scene.stage < Stage.LEAVE):
                for term in scene.title.terms | scene.topic.terms:
                    self._titled[term].append(scene)
        self._size = cache(self._weigh)
        self.of = cache(self._rank)

    def _rank(self, need: Line) -> list[Scene]:
        """The scenarios whose whole point is this one step, best first."""
        scores = {}
        for scene in dict.fromkeys(scene for term in sorted(need.terms) for scene in self._titled.get(term, ())):
            named = max(self._likeness(need, scene.title), self._likeness(need, scene.topic))
            if named < 0.25 or not _can_bring_about(scene, need):
                continue
            done = max(self._likeness(need, line) for line in (*scene.whens[-2:], *scene.thens))
            assumed = max((self._likeness(need, line) for line in needs_of(scene, given_only=True)), default=0)
            if (match := 0.3 * named + 0.7 * done) >= _LEAST_MATCH and (assumed < 0.8 or assumed < done):
                scores[scene] = 3 * match + scene.plainness
        return sorted(scores, key=scores.__getitem__, reverse=True)

    def _likeness(self, one: Line, other: Line) -> float:
        shared = one.terms & other.terms
        return self._size(shared) / math.sqrt(self._size(one.terms) * self._size(other.terms)) if shared else 0

    def _weigh(self, terms: frozenset[str]) -> float:
        return math.fsum(self._weights.get(term, 1) for term in terms)


def _can_bring_about(scene: Scene, need: Line) -> bool:
    """Cancelling an order names an order, but does not give one."""
    verb = stem(scene.verb.base) if scene.stage.moves_on else scene.title.verb_stem or scene.topic.verb_stem
    if not verb:
        return not scene.verb.base and not need.is_first_person
    if not need.terms.isdisjoint(alike(verb)):
        return True
    is_a_possession = not need.verb and not any(word.written.endswith("ed") for word in need.words[:4])
    return scene.verb.stage is Stage.SUBMIT or (scene.verb.stage is Stage.CREATE and is_a_possession)


def _vocabulary(scene: Scene) -> set[str]:
    return {term for line in (scene.title, *scene.givens, *scene.whens, *scene.thens) for term in line.terms}
