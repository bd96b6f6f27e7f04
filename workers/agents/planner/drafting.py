"""Tells every story that the suite holds, and picks the best that differ from each other."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence

from wayline.service.core.gherkin.personas import persona_name
from wayline.service.core.text import counted
from wayline.workers.agents.planner.accounts import account_story
from wayline.workers.agents.planner.cast import Story, casts_of
from wayline.workers.agents.planner.features import whole_features
from wayline.workers.agents.planner.flows import Flows
from wayline.workers.agents.planner.intents import Intent
from wayline.workers.agents.planner.lives import lives
from wayline.workers.agents.planner.model import Candidate, Draft, DraftStep, Id
from wayline.workers.agents.planner.scenes import Scene
from wayline.workers.agents.planner.suite import Suite
from wayline.workers.agents.planner.verbs import Stage

_NEARLY_THE_SAME = 0.7


def plan(
    candidates: Sequence[Candidate[Id]],
    existing: Iterable[Sequence[Id]] = (),
    *,
    intent: str | None = None,
    persona: str | None = None,
    limit: int = 10,
) -> list[Draft[Id]]:
    """At most `limit` drafts, best first, none of which nearly repeats another or an `existing` journey.

    There are none if the suite has no such persona, or none of the intent's words.
    """
    suite = Suite(sorted(candidates, key=lambda each: (each.path, each.scenario.line)))
    persona = persona_name(persona) if persona else None
    merits = _to_order(suite, Intent(intent, suite), persona) if intent and intent.strip() else _freely(suite, persona)
    parts = {scene.candidate.id: _part(scene) for scene in suite.scenes}
    journeys = [frozenset(parts.get(step, step) for step in journey) for journey in existing]
    return [_draft(story) for story in _picked(merits, journeys, limit)]


def _freely(suite: Suite, persona: str | None) -> dict[Story, float]:
    stories: list[Story] = []
    for cast in casts_of(suite, persona, {}):
        told = [*lives(cast), *Flows(cast).stories(), account_story(cast)]
        journeys = [story for story in told if story and _is_a_journey(story)]
        stories += [*journeys, *filter(_is_a_journey, whole_features(cast, unread_only=bool(journeys)))]
    return {story: _merit(story) for story in stories}


def _to_order(suite: Suite, intent: Intent, persona: str | None) -> dict[Story, float]:
    stories = (story for cast in casts_of(suite, persona, intent.relevance) for story in intent.stories(cast))
    coverage = {story: intent.coverage(story) for story in stories if story and _is_a_journey(story)}
    best = max(coverage.values(), default=0)
    return {
        story: 0.7 * _merit(story) + 6 * share + intent.focus(story)
        for story, share in coverage.items()
        if share > 0.7 * best
    }


def _is_a_journey(story: Story) -> bool:
    role = story.cast.role
    return len(story.beats) > 1 and (role is None or any(role in scene.roles for scene in story.scenes))


def _merit(story: Story) -> float:
    scenes = story.scenes
    return (
        story.merit
        + 0.35 * min(len({scene.verb for scene in scenes}), 5)
        + 0.15 * min(len({scene.path for scene in scenes}), 4)
        + 0.7 * math.fsum(scene.plainness for scene in scenes) / len(scenes)
        - 1.0 * (len(scenes) < 3)
    )


def _picked(merits: dict[Story, float], existing: list[frozenset[Hashable]], limit: int) -> Iterator[Story]:
    """Each pick makes its scenarios and its persona less attractive to the next."""
    parts = {story: frozenset(map(_part, story.scenes)) for story in merits}
    left = [story for story in merits if not any(_nearly_repeats(parts[story], journey) for journey in existing)]
    used: set[Hashable] = set()
    roles: Counter[str | None] = Counter()

    def worth(story: Story) -> float:
        repeated = len(_deeds(story) & used) / len(_deeds(story))
        return merits[story] - 2 * repeated - 0.12 * roles[story.cast.role]

    while left and roles.total() < limit:
        best = max(left, key=worth)
        yield best
        used |= _deeds(best)
        roles[best.cast.role] += 1
        left = [story for story in left if story.name != best.name and not _nearly_repeats(parts[story], parts[best])]


def _part(scene: Scene) -> Hashable:
    """A journey is no new one for taking another of a feature's ways to do the same."""
    return scene if scene.stage is Stage.CHANGE else (scene.path, scene.stage)


def _deeds(story: Story) -> set[Hashable]:
    """What happens in it, whichever of several like scenarios tells that. Visitors do much what members do."""
    who = None if story.cast.is_public else story.cast.role
    return {(who, scene.verb.stage, scene.subject or scene.path) for scene in story.scenes}


def _nearly_repeats(draft: frozenset[Hashable], journey: frozenset[Hashable]) -> bool:
    shared = len(draft & journey)
    return shared >= _NEARLY_THE_SAME * len(draft) or 2 * shared >= _NEARLY_THE_SAME * (len(draft) + len(journey))


def _draft(story: Story) -> Draft[Id]:
    features = len({scene.path for scene in story.scenes})
    description = (
        f"{story.description}, in {counted(len(story.beats), 'scenario')} from {counted(features, 'feature')}."
    )
    steps = tuple(DraftStep(beat.scene.candidate.id, beat.reason) for beat in story.beats)
    return Draft(story.name, story.cast.role, description, steps)
