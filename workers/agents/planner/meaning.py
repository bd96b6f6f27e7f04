"""What a scenario's wording says that it does to its subject, and whether it is a happy path."""

import math
import re
from itertools import pairwise

from wayline.workers.agents.planner.lines import Line
from wayline.workers.agents.planner.scenes import Scene
from wayline.workers.agents.planner.things import Thing, is_state
from wayline.workers.agents.planner.verbs import UNKNOWN_VERB, VERBS, Stage, Verb
from wayline.workers.agents.planner.words import listed, stem, stems

UNHAPPY = re.compile(
    r"\b(?:not|no|non|never|cannot|\w+n['’]t|unable|inability|impossible|invalid|validat\w+|try(?:ing)?|tries|"
    r"attempt\w*|prevent\w*|den(?:y|ied|ying)|forbid\w*|refus\w+|fail\w*|errors?|wrong|incorrect\w*|bad|missing|"
    r"nonexistent|unknown|duplicated?|expired|block(?:ed|ing)|too|insufficient|unavailable|(?:is|are) out)\b",
    re.IGNORECASE,
)
_REFUSAL = re.compile(
    r"\b(?:(?:not|n't) (?:be able|be allowed|have permission)|cannot|can't|could not|unable|invalid|errors?|refused|"
    r"denied|forbidden|warned|(?:is|are) required|must be|already (?:exists|taken))\b",
    re.IGNORECASE,
)
_MOVES = re.compile(r"\b(?:(?:add|put)\w* .* (?:to|in|into)|remov\w+ .* from) (?:an?|the|my) ", re.IGNORECASE)
_SPECIAL_CASE = listed(
    "multiple only without different when while if after than disabled empty again other back before"
)
_MECHANICAL = stems("click press select choose set confirm use step")


def interpret(scene: Scene) -> None:
    """Fills in what follows from the subject."""
    subject = scene.subject or ("",)
    scene.verb = _verb(scene)
    scene.is_direct = _is_direct(scene, subject)
    scene.stage = _stage(scene, subject)
    scene.state = _state(subject, [scene.title, *scene.givens])
    scene.is_happy = _is_happy(scene)


def _is_direct(scene: Scene, subject: Thing) -> bool:
    if _MOVES.search(scene.title.text) and any(subject in given.things for given in scene.givens):
        return False

    def mention(*lines: Line) -> bool:
        return any(stem(subject[-1]) in line.terms for line in lines)

    appears = scene.verb.stage is Stage.CREATE and mention(*scene.thens)
    if appears and not mention(scene.title, *scene.givens, *scene.whens):
        return True
    return (scene.title if scene.title.verb else scene.topic).acts_on[-len(subject) :] == subject


def _stage(scene: Scene, subject: Thing) -> Stage:
    stage, title, topic = scene.verb.stage, scene.title, scene.topic
    if topic.verb and topic.verb.stage is Stage.NARROW and stage is Stage.CHANGE:
        return Stage.NARROW
    if scene.is_direct:
        return Stage.FIND if stage is Stage.VIEW and (title.acts_on_many or "list" in title.terms) else stage
    if topic.verb and topic.verb.stage.only_looks and not stage.only_looks:
        return topic.verb.stage
    is_undoing_a_part = Stage.CLOSE <= stage <= Stage.REDO and not set(subject) <= set(title.acts_on)
    return Stage.CHANGE if is_undoing_a_part or stage in {Stage.CREATE, Stage.DELETE} else stage


def _is_happy(scene: Scene) -> bool:
    file_name = scene.path.rpartition("/")[2].replace("_", " ")
    return not (
        UNHAPPY.search(f"{scene.title.text} {scene.topic.text} {file_name}")
        or any("try" in step.terms for step in scene.whens)
        or any(_REFUSAL.search(step.text) for step in scene.thens)
    )


def _verb(scene: Scene) -> Verb:
    done = [step.verb for step in scene.whens if step.verb and step.verb.base and step.terms.isdisjoint(_MECHANICAL)]
    named = scene.title.verb or scene.topic.verb
    if (
        (topical := scene.topic.verb)
        and topical.stage.moves_on
        and not (scene.title.verb and scene.title.verb.stage is topical.stage)
    ):
        # Under "Refunding", "Marking it as refunded" refunds, and a scenario that does not must not seem to.
        named = topical if any(scene.topic.verb_stem in step.terms for step in scene.whens[-1:]) else scene.title.verb
    if done and done[0].stage is Stage.JOIN and (not named or named.stage is Stage.CREATE):
        return done[0]
    return named or (done[-1] if done else UNKNOWN_VERB if scene.whens else VERBS["view"])


def _state(subject: Thing, lines: list[Line]) -> Verb | None:
    pairs = (pair for line in lines if subject in line.things for pair in pairwise(line.words))
    done = (word for before, word in pairs if is_state(word) or before.written == "after")
    states = (VERBS[word.stem] for word in done if word.stem in VERBS and word.noun not in subject)
    return max((verb for verb in states if verb.stage.moves_on), key=lambda verb: verb.stage, default=None)


def plainness(scene: Scene, earlier: int) -> float:
    """`earlier` is the number of happy paths above it in its feature."""
    title, topic = scene.title, scene.topic
    # A feature's first scenario is usually the feature itself, however wordy its name.
    words = len(title.terms) if earlier or not topic.verb else min(len(title.terms), len(topic.terms) + 1)
    strays = bool(title.verb and topic.verb and topic.verb.base and title.verb.stage is not topic.verb.stage)
    return -(
        0.25 * words
        + 0.1 * len(topic.terms)
        + 0.06 * min(len(scene.givens), 8)
        + 0.02 * len(scene.whens)
        + 0.25 * math.log1p(earlier)
        + 0.4 * strays
        + 0.5 * any(word.written in _SPECIAL_CASE for word in (*title.words, *topic.words))
        + 0.3 * (not title.verb)
        + 1.0 * (not (scene.whens and scene.thens and scene.candidate.scenario.name))
    )
