"""A draft's name and the reasons for its steps."""

import re

from wayline.workers.agents.planner.lines import Line
from wayline.workers.agents.planner.scenarios import ParsedScenario, steps_of
from wayline.workers.agents.planner.verbs import SPELLED, UNKNOWN_VERB, VERBS, Stage
from wayline.workers.agents.planner.words import stem, without_values

GOAL = "This is what the earlier steps lead up to."
_MAX_TITLE = 70
_LIFECYCLE_REASONS = {
    Stage.FIND: "Shows the {entity} among the others.",
    Stage.NARROW: "Finds the {entity} again.",
    Stage.VIEW: "Looks at the {entity} as it now stands.",
    Stage.CHANGE: "Works on the {entity}, now that there is one.",
    Stage.UNDO: "Takes the {entity} back, so it comes after the steps that move it on.",
    Stage.REDO: "Brings the {entity} back after {previous}.",
    Stage.DELETE: "Removes the {entity} last, when no step needs it any more.",
}
_PLAIN_VERBS = {Stage.FIND: "browse", Stage.NARROW: "find", Stage.VIEW: "view"}


def title_of(scenario: ParsedScenario) -> str:
    title = scenario.candidate.scenario.name or scenario.candidate.feature_name or scenario.path
    return title if len(title) <= _MAX_TITLE else f"{title[:_MAX_TITLE].rsplit(maxsplit=1)[0]}…"


def quoted(scenario: ParsedScenario) -> str:
    return f"“{title_of(scenario)}”"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def lifecycle_name(scenarios: list[ParsedScenario], entity: str) -> str:
    """The name of a lifecycle's story, such as "Create, edit and publish an article"."""
    telling = [scenario for scenario in scenarios if scenario.stage is not Stage.REDO]
    verbs = list(dict.fromkeys(map(_verb_of, telling or scenarios)))
    if len(verbs) == 1:
        return flow_name(scenarios)
    if len(verbs) > 3:
        last = [_verb_of(scenario) for scenario in telling if scenario.stage >= Stage.CHANGE]
        verbs = [verbs[0], *[verb for verb in dict.fromkeys(last) if verb != verbs[0]][-2:]]
    listed = " and ".join(filter(None, [", ".join(verbs[:-1]), verbs[-1]]))
    return capitalised(f"{listed} {_one(entity)}")


def _verb_of(scenario: ParsedScenario) -> str:
    if scenario.stage is Stage.CHANGE or not scenario.verb.base:
        return "update"
    if scenario.stage in _PLAIN_VERBS or scenario.verb.base == "put":
        return _PLAIN_VERBS.get(scenario.stage, "add")
    return SPELLED.get(scenario.verb.base, scenario.verb.base)


def up_to_the_point(scenarios: list[ParsedScenario]) -> list[ParsedScenario]:
    """The scenarios, without a last one that only looks at what the one before achieved."""
    is_afterthought = scenarios[-1].stage.only_looks or not scenarios[-1].title.verb
    return scenarios[:-1] if len(scenarios) > 2 and is_afterthought and scenarios[-2].stage.moves_on else scenarios


def flow_name(scenarios: list[ParsedScenario]) -> str:
    """The name of a flow's story, such as "Add a book to the basket, then pay by card"."""
    first, last = scenarios[0], scenarios[-1]
    if len(scenarios) == 1:
        return capitalised(_as_a_command(last))
    if all(_headline(scenario).verb not in (None, UNKNOWN_VERB) for scenario in (first, last)):
        return capitalised(f"{_as_a_command(first)}, then {_as_a_command(last)}")
    return f"From {quoted(first)} to {quoted(last)}"


def _headline(scenario: ParsedScenario) -> Line:
    return scenario.topic if scenario.topic.verb and not scenario.title.verb else scenario.title


def _as_a_command(scenario: ParsedScenario) -> str:
    title = title_of(scenario) if _headline(scenario) is scenario.title else scenario.candidate.feature_name
    first, _, rest = re.sub(r"^\w+ly (?=\w+ing )", "", title).partition(" ")
    if first[1:].islower():
        first = first.lower()
    prefix, hyphen, first = first.rpartition("-")
    if first.endswith("ing"):
        verb = VERBS.get(stem(first))
        first = verb.base if verb else {"signing": "sign", "logging": "log"}.get(first, first)
    return f"{prefix}{hyphen}{first} {rest}".strip()


def lifecycle_reason(scenario: ParsedScenario, before: list[ParsedScenario], entity: str) -> str:
    if scenario.is_origin:
        return f"Brings about the {entity} that the later steps work on."
    if not before:
        return f"Opens the story, with {_one(entity)} that is already there."
    if cause := next((other for other in before if other.verb == scenario.state), None):
        return f"Needs the {entity} as {quoted(cause)} leaves it."
    usual = "Takes the {entity} on to its next stage, after {previous}."
    return _LIFECYCLE_REASONS.get(scenario.stage, usual).format(entity=entity, previous=quoted(before[-1]))


def _one(entity: str) -> str:
    return f"{'an' if re.match('[aeio]|u(?![sn][aeiou])', entity) else 'a'} {entity}"


def preparation_reason(entity: str, consumer: ParsedScenario) -> str:
    return f"Creates the {entity} that {quoted(consumer)} needs."


def look_reason(stage: Stage, entity: str, consumer: ParsedScenario) -> str:
    return f"{'Looks at' if stage is Stage.VIEW else 'Finds'} the {entity} that {quoted(consumer)} goes on to use."


def supply_reason(need: Line, consumer: ParsedScenario) -> str:
    step = next(step.text for step in steps_of(consumer.candidate) if without_values(step.text) == need.text)
    return f"Does what {quoted(consumer)} takes for granted: {step}"


def entry_reason(consumer: ParsedScenario) -> str:
    return f"Signs in, which {quoted(consumer)} takes for granted."


def result_reason(cause: ParsedScenario) -> str:
    return f"Checks the result of {quoted(cause)}."


def use_reason(entity: str, user: ParsedScenario) -> str:
    return f"Carries the {entity} into another feature, {user.candidate.feature_name or user.path}."
