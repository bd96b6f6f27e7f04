"""A draft's name and the reasons for its steps."""

import re

from wayline.workers.agents.planner.lines import Line
from wayline.workers.agents.planner.scenes import Scene, steps_of
from wayline.workers.agents.planner.verbs import SPELLED, UNKNOWN_VERB, VERBS, Stage
from wayline.workers.agents.planner.words import stem, without_values

GOAL = "This is what the earlier steps lead up to."
_MAX_TITLE = 70
_LIFE_REASONS = {
    Stage.FIND: "Shows the {thing} among the others.",
    Stage.NARROW: "Finds the {thing} again.",
    Stage.VIEW: "Looks at the {thing} as it now stands.",
    Stage.CHANGE: "Works on the {thing}, now that there is one.",
    Stage.UNDO: "Takes the {thing} back, so it comes after the steps that move it on.",
    Stage.REDO: "Brings the {thing} back after {previous}.",
    Stage.DELETE: "Removes the {thing} last, when no step needs it any more.",
}
_PLAIN_VERBS = {Stage.FIND: "browse", Stage.NARROW: "find", Stage.VIEW: "view"}


def title_of(scene: Scene) -> str:
    title = scene.candidate.scenario.name or scene.candidate.feature_name or scene.path
    return title if len(title) <= _MAX_TITLE else f"{title[:_MAX_TITLE].rsplit(maxsplit=1)[0]}…"


def quoted(scene: Scene) -> str:
    return f"“{title_of(scene)}”"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def life_name(scenes: list[Scene], thing: str) -> str:
    """As in "Create, edit and publish an article"."""
    telling = [scene for scene in scenes if scene.stage is not Stage.REDO]
    verbs = list(dict.fromkeys(map(_verb_of, telling or scenes)))
    if len(verbs) == 1:
        return flow_name(scenes)
    if len(verbs) > 3:
        last = [_verb_of(scene) for scene in telling if scene.stage >= Stage.CHANGE]
        verbs = [verbs[0], *[verb for verb in dict.fromkeys(last) if verb != verbs[0]][-2:]]
    listed = " and ".join(filter(None, [", ".join(verbs[:-1]), verbs[-1]]))
    return capitalised(f"{listed} {_one(thing)}")


def _verb_of(scene: Scene) -> str:
    if scene.stage is Stage.CHANGE or not scene.verb.base:
        return "update"
    if scene.stage in _PLAIN_VERBS or scene.verb.base == "put":
        return _PLAIN_VERBS.get(scene.stage, "add")
    return SPELLED.get(scene.verb.base, scene.verb.base)


def up_to_the_point(scenes: list[Scene]) -> list[Scene]:
    """Without a last step that only looks back at what the one before achieved."""
    is_afterthought = scenes[-1].stage.only_looks or not scenes[-1].title.verb
    return scenes[:-1] if len(scenes) > 2 and is_afterthought and scenes[-2].stage.moves_on else scenes


def flow_name(scenes: list[Scene]) -> str:
    """As in "Add a book to the basket, then pay by card"."""
    first, last = _as_a_command(scenes[0]), _as_a_command(scenes[-1])
    is_a_command = all(
        _headline(scene).verb and _headline(scene).verb != UNKNOWN_VERB for scene in (scenes[0], scenes[-1])
    )
    if len(scenes) == 1:
        return capitalised(last)
    return capitalised(f"{first}, then {last}") if is_a_command else f"From {quoted(scenes[0])} to {quoted(scenes[-1])}"


def _headline(scene: Scene) -> Line:
    return scene.topic if scene.topic.verb and not scene.title.verb else scene.title


def _as_a_command(scene: Scene) -> str:
    title = title_of(scene) if _headline(scene) is scene.title else scene.candidate.feature_name
    first, _, rest = re.sub(r"^\w+ly (?=\w+ing )", "", title).partition(" ")
    prefix, hyphen, first = (first.lower() if first[1:].islower() else first).rpartition("-")
    if first.endswith("ing"):
        verb = VERBS.get(stem(first))
        first = verb.base if verb else {"signing": "sign", "logging": "log"}.get(first, first)
    return f"{prefix}{hyphen}{first} {rest}".strip()


def life_reason(scene: Scene, before: list[Scene], thing: str) -> str:
    if scene.is_origin:
        return f"Brings about the {thing} that the later steps work on."
    if not before:
        return f"Opens the story, with {_one(thing)} that is already there."
    if cause := next((other for other in before if other.verb == scene.state), None):
        return f"Needs the {thing} as {quoted(cause)} leaves it."
    usual = "Takes the {thing} on to its next stage, after {previous}."
    return _LIFE_REASONS.get(scene.stage, usual).format(thing=thing, previous=quoted(before[-1]))


def _one(thing: str) -> str:
    return f"{'an' if re.match('[aeio]|u(?![sn][aeiou])', thing) else 'a'} {thing}"


def preparation_reason(thing: str, consumer: Scene) -> str:
    return f"Creates the {thing} that {quoted(consumer)} needs."


def look_reason(stage: Stage, thing: str, consumer: Scene) -> str:
    return f"{'Looks at' if stage is Stage.VIEW else 'Finds'} the {thing} that {quoted(consumer)} goes on to use."


def supply_reason(need: Line, consumer: Scene) -> str:
    step = next(step.text for step in steps_of(consumer.candidate) if without_values(step.text) == need.text)
    return f"Does what {quoted(consumer)} takes for granted: {step}"


def entry_reason(consumer: Scene) -> str:
    return f"Signs in, which {quoted(consumer)} takes for granted."


def result_reason(cause: Scene) -> str:
    return f"Checks the result of {quoted(cause)}."


def use_reason(thing: str, user: Scene) -> str:
    return f"Carries the {thing} into another feature, {user.candidate.feature_name or user.path}."
