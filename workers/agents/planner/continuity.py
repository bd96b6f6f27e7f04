"""A journey runs on one page with one set of data, so no step may assume what an earlier one has undone."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from wayline.service.core.gherkin.model import Table
from wayline.workers.agents.planner.scenarios import ParsedScenario, steps_of
from wayline.workers.agents.planner.verbs import VERBS, Stage
from wayline.workers.agents.planner.words import stem, terms_of, values_in

_ANONYMOUS = re.compile(r"\b(?:visitor|guest|anonymous|unregistered|stranger)\b", re.IGNORECASE)
_IN = r"(?:sign|log)(?:s|g?ed)?[ -]?in\b"
_SIGNED_OUT = re.compile(rf"\bnot (?:be )?{_IN}|\b(?:sign|log)(?:s|g?ed)?[ -]?(?:out|off)\b|\ban? (?:guest|visitor)\b")
_SIGNED_IN = re.compile(rf"\b{_IN}")
_PUT = re.compile(r"\b(?:add|put|ha[sv]e?)\w* .*\b(?:to|in|into) (?:my|the|their) (\w+)$")
_HOLDS = re.compile(r"\b(?:my|the) (\w+) (?:holds|contains|has)\b")
_NONE = re.compile(r"\b(?:empty|no|nothing)\b")
_COUNTED = re.compile(r"\d|\b(?:empty|total|only|single|one|two|three)\b")


def is_anonymous(role: str) -> bool:
    return bool(_ANONYMOUS.search(role))


@dataclass(slots=True)
class Effects:
    """What a scenario assumes and leaves behind, as far as its wording tells."""

    starts_signed_in: bool | None = None
    ends_signed_in: bool | None = None
    users: set[str] = field(default_factory=set)
    given: set[tuple[str, str]] = field(default_factory=set)
    """The (container, value) pairs that set-up fills in, as in `I have "Emma" in my basket`."""
    put: set[tuple[str, str]] = field(default_factory=set)
    starts_empty: set[str] = field(default_factory=set)
    counted: set[str] = field(default_factory=set)
    emptied: set[str] = field(default_factory=set)
    made: set[str] = field(default_factory=set)
    removed: set[str] = field(default_factory=set)


def effects_of(scenario: ParsedScenario) -> Effects:
    effects = Effects()
    for step in steps_of(scenario.candidate):
        text, values = step.text.lower(), values_in(step.text)
        terms = terms_of(text)
        _note_session(effects, step.kind, text, values)
        if step.kind == "then":
            if _COUNTED.search(text):
                effects.counted |= terms
            if "empty" in terms:
                effects.emptied |= terms
        elif step.kind == "given" and _NONE.search(text):
            effects.starts_empty |= terms
        elif match := _PUT.search(text) or _HOLDS.search(text):
            tables = (argument for argument in step.arguments if isinstance(argument, Table))
            items = values[:1] + [cell for table in tables for row in table.rows for cell in row]
            contents = effects.given if step.kind == "given" else effects.put
            contents |= {(stem(match[1]), value) for value in items or [""]}
        elif step.kind == "when" and scenario.stage is Stage.DELETE and any(map(_is_a_deletion, terms)):
            effects.removed.update(values[:1])
        if step.kind == "when" and scenario.stage in {Stage.CREATE, Stage.JOIN} and not effects.made:
            effects.made.update(values[:1])
    if not scenario.is_happy:
        effects.ends_signed_in = effects.starts_signed_in
        effects.made = set()
        effects.removed = set()
    if effects.starts_signed_in is None and (scenario.stage is Stage.JOIN or is_for_visitors(scenario)):
        effects.starts_signed_in = False
    return effects


def _is_a_deletion(term: str) -> bool:
    return term in VERBS and VERBS[term].stage is Stage.DELETE


def is_for_visitors(scenario: ParsedScenario) -> bool:
    return bool(scenario.roles) and all(map(is_anonymous, scenario.roles))


def _note_session(effects: Effects, kind: str, text: str, values: list[str]) -> None:
    is_out = bool(_SIGNED_OUT.search(text))
    if not is_out and not _SIGNED_IN.search(text):
        return
    effects.ends_signed_in = not is_out
    if not is_out:
        effects.users.update(values[:1])
    if effects.starts_signed_in is None and kind != "then":
        effects.starts_signed_in = not is_out if kind == "given" else is_out


def holds(steps: Iterable[tuple[ParsedScenario, Effects]]) -> bool:
    """Whether no scenario assumes what an earlier one has undone."""
    signed_in = False
    users: set[str] = set()
    contents: set[tuple[str, str]] = set()
    made: set[str] = set()
    removed: set[str] = set()
    filled: set[str] = set()
    for scenario, effects in steps:
        leftovers = contents - effects.given
        if (
            (signed_in and effects.starts_signed_in is False)
            or (signed_in and users and effects.users and users.isdisjoint(effects.users))
            or not effects.starts_empty.isdisjoint(filled | {container for container, _ in contents})
            or any(container in effects.counted or "total" in effects.counted for container, _ in leftovers)
            or not removed.isdisjoint(scenario.values)
            or not made.isdisjoint(effects.made)
        ):
            return False
        if effects.ends_signed_in is not None:
            signed_in = effects.ends_signed_in
        users = effects.users or users
        contents |= effects.given | effects.put
        contents = {item for item in contents if item[0] not in effects.emptied and item[1] not in effects.removed}
        made |= effects.made
        removed |= effects.removed
        if scenario.subject and (scenario.stage is Stage.CREATE or scenario.stage.moves_on):
            filled.add(stem(scenario.subject[-1]))
    return True
