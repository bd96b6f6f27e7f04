"""What a scenario's wording says that it does to its subject, and whether it is a happy path."""

import math
import re
from itertools import pairwise

from wayline.workers.agents.planner.entities import Entity, is_state
from wayline.workers.agents.planner.lines import Line
from wayline.workers.agents.planner.scenarios import ParsedScenario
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


def interpret(scenario: ParsedScenario) -> None:
    """Fills in the scenario's verb, stage, state and happiness, which all depend on its subject."""
    subject = scenario.subject or ("",)
    scenario.verb = _verb(scenario)
    scenario.is_direct = _is_direct(scenario, subject)
    scenario.stage = _stage(scenario, subject)
    scenario.state = _state(subject, [scenario.title, *scenario.givens])
    scenario.is_happy = _is_happy(scenario)


def _is_direct(scenario: ParsedScenario, subject: Entity) -> bool:
    if _MOVES.search(scenario.title.text) and any(subject in given.entities for given in scenario.givens):
        return False

    def mention(*lines: Line) -> bool:
        return any(stem(subject[-1]) in line.terms for line in lines)

    appears = scenario.verb.stage is Stage.CREATE and mention(*scenario.thens)
    if appears and not mention(scenario.title, *scenario.givens, *scenario.whens):
        return True
    return (scenario.title if scenario.title.verb else scenario.topic).acts_on[-len(subject) :] == subject


def _stage(scenario: ParsedScenario, subject: Entity) -> Stage:
    stage, title, topic = scenario.verb.stage, scenario.title, scenario.topic
    if topic.verb and topic.verb.stage is Stage.NARROW and stage is Stage.CHANGE:
        return Stage.NARROW
    if scenario.is_direct:
        return Stage.FIND if stage is Stage.VIEW and (title.acts_on_many or "list" in title.terms) else stage
    if topic.verb and topic.verb.stage.only_looks and not stage.only_looks:
        return topic.verb.stage
    is_undoing_a_part = Stage.CLOSE <= stage <= Stage.REDO and not set(subject) <= set(title.acts_on)
    return Stage.CHANGE if is_undoing_a_part or stage in {Stage.CREATE, Stage.DELETE} else stage


def _is_happy(scenario: ParsedScenario) -> bool:
    file_name = scenario.path.rpartition("/")[2].replace("_", " ")
    return not (
        UNHAPPY.search(f"{scenario.title.text} {scenario.topic.text} {file_name}")
        or any("try" in step.terms for step in scenario.whens)
        or any(_REFUSAL.search(step.text) for step in scenario.thens)
    )


def _verb(scenario: ParsedScenario) -> Verb:
    done = [step.verb for step in scenario.whens if step.verb and step.verb.base and step.terms.isdisjoint(_MECHANICAL)]
    named = scenario.title.verb or scenario.topic.verb
    topical = scenario.topic.verb
    title_agrees = topical and scenario.title.verb and scenario.title.verb.stage is topical.stage
    if topical and topical.stage.moves_on and not title_agrees:
        # Under "Refunding", "Marking it as refunded" refunds, and a scenario that does not must not seem to.
        named = (
            topical
            if any(scenario.topic.verb_stem in step.terms for step in scenario.whens[-1:])
            else scenario.title.verb
        )
    if done and done[0].stage is Stage.JOIN and (not named or named.stage is Stage.CREATE):
        return done[0]
    if named:
        return named
    if done:
        return done[-1]
    return UNKNOWN_VERB if scenario.whens else VERBS["view"]


def _state(subject: Entity, lines: list[Line]) -> Verb | None:
    pairs = (pair for line in lines if subject in line.entities for pair in pairwise(line.words))
    done = (word for before, word in pairs if is_state(word) or before.written == "after")
    states = (VERBS[word.stem] for word in done if word.stem in VERBS and word.noun not in subject)
    return max((verb for verb in states if verb.stage.moves_on), key=lambda verb: verb.stage, default=None)


def plainness(scenario: ParsedScenario, earlier: int) -> float:
    """How short and ordinary a scenario is. `earlier` is the number of happy paths above it in its feature."""
    title, topic = scenario.title, scenario.topic
    # A feature's first scenario is usually the feature itself, however wordy its name.
    words = len(title.terms) if earlier or not topic.verb else min(len(title.terms), len(topic.terms) + 1)
    strays = bool(title.verb and topic.verb and topic.verb.base and title.verb.stage is not topic.verb.stage)
    return -(
        0.25 * words
        + 0.1 * len(topic.terms)
        + 0.06 * min(len(scenario.givens), 8)
        + 0.02 * len(scenario.whens)
        + 0.25 * math.log1p(earlier)
        + 0.4 * strays
        + 0.5 * any(word.written in _SPECIAL_CASE for word in (*title.words, *topic.words))
        + 0.3 * (not title.verb)
        + 1.0 * (not (scenario.whens and scenario.thens and scenario.candidate.scenario.name))
    )
