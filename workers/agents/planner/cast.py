"""The scenarios open to one persona, and the stories made of them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice

from wayline.workers.agents.planner.continuity import effects_of, holds, is_anonymous, is_for_visitors
from wayline.workers.agents.planner.scenes import Scene
from wayline.workers.agents.planner.suite import Suite
from wayline.workers.agents.planner.things import Thing
from wayline.workers.agents.planner.verbs import Stage

MAX_STEPS = 8
_MAX_TRIES = 8


@dataclass(frozen=True, slots=True)
class Beat:
    scene: Scene
    reason: str


class Cast:
    def __init__(self, role: str | None, scenes: list[Scene], suite: Suite, relevance: Mapping[Scene, float]) -> None:
        self.role = role
        self.is_public = any(map(is_for_visitors, scenes))
        self.names = suite.things.names
        self.relevance = relevance
        self.scenes = sorted(scenes, key=self.appeal, reverse=True)
        self.happy = [scene for scene in self.scenes if scene.is_happy]
        self.effects = cache(effects_of)
        self.about: defaultdict[Thing | None, list[Scene]] = defaultdict(list)
        self.using: defaultdict[Thing, list[Scene]] = defaultdict(list)
        for scene in self.happy:
            self.about[scene.subject].append(scene)
            if scene.verb.stage in {Stage.CREATE, Stage.CHANGE}:
                for thing in scene.depends_on:
                    self.using[thing].append(scene)

    def appeal(self, scene: Scene) -> float:
        return scene.plainness + self.relevance.get(scene, 0)

    def holds(self, scenes: Iterable[Scene]) -> bool:
        return holds((scene, self.effects(scene)) for scene in scenes)

    def doing(self, stage: Stage, thing: Thing | None) -> list[Scene]:
        return [scene for scene in self.about.get(thing, ()) if scene.stage is stage]

    def insert(self, beats: list[Beat], at: int, options: Iterable[Scene], reason: str) -> bool:
        """Adds the first option that contradicts nothing, if there is one and there is room."""
        scenes = [beat.scene for beat in beats]
        fresh = (option for option in options if option not in scenes and len(scenes) < MAX_STEPS)
        for option in islice(fresh, _MAX_TRIES):
            if self.holds([*scenes[:at], option, *scenes[at:]]):
                beats.insert(at, Beat(option, reason))
                return True
        return False


@dataclass(frozen=True, eq=False, slots=True)
class Story:
    cast: Cast
    beats: list[Beat]
    name: str
    description: str
    merit: float
    """How well its kind of story is told, apart from what all stories are judged by."""

    @property
    def scenes(self) -> list[Scene]:
        return [beat.scene for beat in self.beats]


def casts_of(suite: Suite, persona: str | None, relevance: Mapping[Scene, float]) -> list[Cast]:
    """One for each persona. Scenarios that name nobody are open to all, and a visitor's to whom they become."""
    by_role: defaultdict[str, list[Scene]] = defaultdict(list)
    for scene in suite.scenes:
        for role in scene.roles if persona else scene.roles[:1]:
            by_role[role].append(scene)
    visitors = [scene for scene in suite.scenes if is_for_visitors(scene)]
    unclaimed = [scene for scene in suite.scenes if not scene.roles]
    member = _member(visitors, by_role)
    casts = [Cast(None, unclaimed, suite, relevance)] if unclaimed and not persona else []
    for role, own in by_role.items():
        if not persona or role.casefold() == persona.casefold():
            shared = visitors if role == member or is_anonymous(role) else []
            casts.append(Cast(role, list(dict.fromkeys([*own, *shared, *unclaimed])), suite, relevance))
    return casts


def _member(visitors: list[Scene], by_role: Mapping[str, list[Scene]]) -> str | None:
    """Who a visitor is after signing in: the persona that shares the most steps with visitors."""

    def steps(scenes: list[Scene]) -> set[object]:
        return {line for scene in scenes for line in (*scene.whens, *scene.thens)}

    done = steps(visitors)
    shared = {role: len(steps(scenes) & done) for role, scenes in by_role.items() if not is_anonymous(role)}
    return max((role for role in shared if shared[role]), key=shared.__getitem__, default=None)
