"""Stories that keep to one feature: what is left where the planner understands too little to go further."""

from collections import defaultdict
from collections.abc import Iterator

from wayline.workers.agents.planner.cast import Beat, Cast, Story
from wayline.workers.agents.planner.scenes import Scene
from wayline.workers.agents.planner.wording import capitalised

_MAX_STEPS = 5


def whole_features(cast: Cast, *, unread_only: bool) -> Iterator[Story]:
    """A feature is unread if no verb in it is known, as in a language other than English."""
    by_path: defaultdict[str, list[Scene]] = defaultdict(list)
    for scene in cast.happy:
        by_path[scene.path].append(scene)
    for scenes in by_path.values():
        if not unread_only or not any(scene.title.verb or scene.topic.verb for scene in scenes):
            yield as_written(cast, min(scenes, key=lambda scene: scene.order), "Its feature opens with it.")


def as_written(cast: Cast, first: Scene, reason: str) -> Story:
    """A scenario, and then the happy paths of its feature that can follow it."""
    beats = [Beat(first, reason)]
    siblings = (scene for scene in cast.happy if scene.path == first.path)
    for scene in sorted(siblings, key=lambda scene: scene.order):
        if len(beats) < _MAX_STEPS and (scene.order > first.order or not first.is_happy):
            cast.insert(beats, len(beats), [scene], "It comes next in the same feature.")
    name = capitalised(first.candidate.feature_name or first.path)
    return Story(cast, beats, name, "Follows one feature as it is written", -1.5)
