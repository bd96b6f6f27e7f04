"""Stories that follow one thing: created, found, changed, put to use or moved on, deleted."""

import math
from collections import Counter
from collections.abc import Iterator

from wayline.workers.agents.planner import wording
from wayline.workers.agents.planner.accounts import sign_in_first
from wayline.workers.agents.planner.cast import Beat, Cast, Story
from wayline.workers.agents.planner.needs import needs_of
from wayline.workers.agents.planner.scenes import Scene
from wayline.workers.agents.planner.things import Thing
from wayline.workers.agents.planner.verbs import Stage

# What a story can least do without comes first.
_WANTED = (
    Stage.CREATE,
    *(stage for stage in Stage if stage.moves_on),
    Stage.CHANGE,
    Stage.FIND,
    Stage.DELETE,
    Stage.VIEW,
    Stage.CHANGE,
    Stage.NARROW,
    Stage.CHANGE,
)
_MAX_OWN_STEPS = 6
_LEAST_FIT = -2.3


def lives(cast: Cast) -> Iterator[Story]:
    return (story for thing in cast.about if thing and (story := life_of(cast, thing)))


def life_of(cast: Cast, thing: Thing, anchor: Scene | None = None) -> Story | None:
    """Built around `anchor`, if one is given."""
    chosen = [anchor] if anchor else []
    for stage in _WANTED:
        if len(chosen) < _MAX_OWN_STEPS and (scene := _next(cast, thing, stage, chosen)):
            chosen.append(scene)
    if not any(scene.verb.base and (scene.is_direct or thing in scene.title.things[1:]) for scene in chosen):
        return None  # Nothing is done to it, as to the "user" that titles open with.
    chosen = _in_order(chosen)
    name = cast.names[thing]
    beats = [Beat(scene, wording.life_reason(scene, chosen[:index], name)) for index, scene in enumerate(chosen)]
    if chosen[0].stage is Stage.CREATE:
        _put_to_use(cast, thing, beats)
        _prepare(cast, beats)
    sign_in_first(cast, beats)
    merit = 0.25 * math.log1p(len(cast.about[thing])) + _completeness(chosen)
    return Story(cast, beats, wording.life_name(chosen, name), f"Follows one {name} through its life", merit)


def _completeness(scenes: list[Scene]) -> float:
    begins = scenes[0].is_origin or scenes[0].verb.stage is Stage.CREATE or scenes[0].stage is Stage.FIND
    files = Counter(scene.path for scene in scenes)
    strays = sum(not scene.is_direct and scene.path != files.most_common(1)[0][0] for scene in scenes)
    progress = sum(
        Stage.SUBMIT <= scene.stage <= Stage.UNDO and scene.subject in scene.title.things for scene in scenes
    )
    return (0.5 if begins else -1) + 0.45 * min(progress, 3) + 0.3 * (scenes[0].stage is Stage.CREATE) - 0.2 * strays


def _next(cast: Cast, thing: Thing, stage: Stage, chosen: list[Scene]) -> Scene | None:
    if stage is not Stage.CHANGE and any(scene.stage is stage for scene in chosen):
        return None
    fits = {scene: _fit(cast, scene, chosen) for scene in cast.doing(stage, thing) if _belongs(scene, chosen)}
    best = sorted((scene for scene in fits if fits[scene] > _LEAST_FIT), key=fits.__getitem__, reverse=True)
    return next((scene for scene in best if cast.holds(_in_order([*chosen, scene]))), None)


def _belongs(scene: Scene, chosen: list[Scene]) -> bool:
    if scene in chosen or any(_repeats(other, scene) for other in chosen):
        return False
    if len(needs_of(scene, given_only=True)) > 1:
        return False  # It is the middle of a flow, and cannot stand on its own.
    done = {other.verb for other in chosen}
    if scene.stage is Stage.REDO:
        return scene.state in done if scene.state else any(other.stage is Stage.UNDO for other in chosen)
    if scene.verb.stage is Stage.UNDO and scene.stage is not Stage.UNDO:
        return False
    if scene.verb.base == "cancel":
        return not any(other.stage in {Stage.PAY, Stage.DELIVER} for other in chosen)
    if scene.state and scene.state.stage is Stage.UNDO:
        return scene.state in done
    if scene.state and scene.stage is not Stage.UNDO and any(other.stage is Stage.CREATE for other in chosen):
        return scene.state in done
    return True


def _repeats(one: Scene, other: Scene) -> bool:
    if one.verb != other.verb:
        return False
    return one.path == other.path or one.title.acts_on == other.title.acts_on


def _fit(cast: Cast, scene: Scene, chosen: list[Scene]) -> float:
    """A plain scenario that is close to those chosen, in its place and its example data."""
    return (
        cast.appeal(scene)
        + 0.5 * scene.is_direct
        + 0.3 * any(other.folder == scene.folder for other in chosen)
        + 0.2 * any(other.path == scene.path for other in chosen)
        - 0.6 * any(other.path == scene.path and other.stage is scene.stage and other.is_direct for other in chosen)
        + 0.2 * any(not other.values.isdisjoint(scene.values) for other in chosen)
        - 0.2 * (not scene.verb.base)
        - 0.5 * (scene.subject not in scene.title.things + scene.topic.things)
    )


def _in_order(scenes: list[Scene]) -> list[Scene]:
    """What needs a published thing comes after publishing, and a part is added before it is removed."""
    has_a_start = any(scene.stage <= Stage.FIND for scene in scenes)

    def position(scene: Scene) -> tuple[float, int, int]:
        stage = scene.stage if has_a_start else min(scene.stage, scene.verb.stage)
        if scene.is_origin:
            stage = Stage.CREATE
        after = scene.state.stage + 0.5 if scene.state else 0
        return max(stage, after), scene.verb.stage, scene.order

    return sorted(scenes, key=position)


def _put_to_use(cast: Cast, thing: Thing, beats: list[Beat]) -> None:
    """Adds what other features do with the thing, unless it is deleted: a thing in use often cannot be."""
    for user in cast.using[thing]:
        scenes = [beat.scene for beat in beats]
        if len(scenes) >= _MAX_OWN_STEPS or any(scene.stage is Stage.DELETE for scene in scenes):
            return
        is_new = all(user.path != scene.path and user.subject != scene.subject for scene in scenes)
        if is_new and user.plainness > _LEAST_FIT and not user.state and len(needs_of(user, given_only=True)) < 2:
            at = next((at for at, scene in enumerate(scenes) if scene.stage.moves_on), len(scenes))
            cast.insert(beats, at, [user], wording.use_reason(cast.names[thing], user))


def _prepare(cast: Cast, beats: list[Beat]) -> None:
    """Opens with creating what the first step uses, where the persona can."""
    first = beats[0].scene
    for thing in sorted(first.depends_on)[:2]:
        makers = [maker for maker in cast.doing(Stage.CREATE, thing)[:2] if first.subject not in maker.depends_on]
        cast.insert(beats, 0, makers, wording.preparation_reason(cast.names[thing], first))
