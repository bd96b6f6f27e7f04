"""A draft's name and the reasons for its steps."""

import re

from wayline.workers.agents.planner.lines import Line
from wayline.workers.agents.planner.scenes import Scene, steps_of
from wayline.workers.agents.planner.verbs import SPELLED, VERBS, Stage
from wayline.workers.agents.planner.words import stem, without_values

GOAL = "This is what the earlier steps lead up to."
_MAX_TITLE = 70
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
    article = "an" if re.match("[aeio]|u(?![sn][aeiou])", thing) else "a"
    return capitalised(f"{listed} {article} {thing}")


def _verb_of(scene: Scene) -> str:
    if scene.stage is Stage.CHANGE or not scene.verb.base:
        return "update"
    if scene.stage in _PLAIN_VERBS or scene.verb.base == "put":
        return _PLAIN_VERBS.get(scene.stage, "add")
    return SPELLED.get(scene.verb.base, scene.verb.base)


def flow_name(scenes: list[Scene]) -> str:
    """As in "Add a book to the basket, then pay by card"."""
    is_afterthought = scenes[-1].stage.only_looks or not scenes[-1].title.verb
    if len(scenes) > 2 and is_afterthought and scenes[-2].stage.moves_on:
        scenes = scenes[:-1]
    first, last = _as_a_command(scenes[0]), _as_a_command(scenes[-1])
    return capitalised(f"{first}, then {last}" if len(scenes) > 1 else last)


def _as_a_command(scene: Scene) -> str:
    use_topic = not scene.title.verb and scene.topic.verb
    title = scene.candidate.feature_name if use_topic else title_of(scene)
    first, _, rest = re.sub(r"^\w+ly (?=\w+ing )", "", title).partition(" ")
    prefix, hyphen, first = (first.lower() if first[1:].islower() else first).rpartition("-")
    if first.endswith("ing"):
        verb = VERBS.get(stem(first))
        first = verb.base if verb else {"signing": "sign", "logging": "log"}.get(first, first)
    return f"{prefix}{hyphen}{first} {rest}".strip()


def life_reason(scene: Scene, before: list[Scene], thing: str) -> str:
    verb = f"{_verb_of(scene)}"
    cause = next((other for other in before if other.verb == scene.state), None)
    if cause:
        return f"Needs the {thing} as {quoted(cause)} leaves it."
    if scene.stage is Stage.CREATE:
        return f"Creates the {thing} that the later steps work on."
    if not before:
        return f"Starts from an existing {thing}."
    if scene.stage in {Stage.FIND, Stage.NARROW}:
        return f"Finds the {thing} among the others."
    if scene.stage is Stage.VIEW:
        return f"Looks at the {thing} as it now stands."
    if scene.stage is Stage.DELETE:
        return f"Removes the {thing} last, when no step needs it any more."
    if scene.stage in {Stage.UNDO, Stage.REDO}:
        return f"Takes back earlier work on the {thing}, so it follows {quoted(before[-1])}."
    if scene.stage.moves_on:
        return f"Once the {thing} is in order, the next thing to do is to {verb} it."
    return f"Changes the {thing}, now that it exists."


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
