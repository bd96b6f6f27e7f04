"""How a suite uses its definitions: which values each one gets, and which checks are each other's opposites."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from wayline.service.core.contract.bindings import Bindings, Served, steps_with_kinds
from wayline.service.core.contract.definitions.model import Definition
from wayline.service.core.gherkin.model import Step, StepKind
from wayline.service.core.suites.case import Case
from wayline.service.core.suites.negation import HOLE, holes_in_pattern, is_negation, polarity
from wayline.service.core.suites.sources import Sources

_ALIKE = 0.5
# As in `context.cart =`, `this.cart =`, `@cart =`, `$this->cart =`, `state["cart"] =` and `target_fixture="cart"`.
_ASSIGNED = re.compile(r"""(?:\.|@|->|\[["']|target_fixture=["'])(\w+)(?:["']\]? ?[=)]| =)(?!=)""")
_LIKELY_VALUES = re.compile(r"""(?<=")[^"]*(?="(?!\w))|(?<![\w"])-?\d+(?:\.\d+)?\b""")


@dataclass(frozen=True, slots=True)
class Use:
    """A step, as its definition sees it."""

    step: Step
    kind: StepKind
    definition: Definition | None
    """None where the definitions cannot be read. Quoted words and numbers are then taken for the values."""
    values: tuple[str, ...]
    wording: str
    """The step's text with a hole for each value."""

    @property
    def key(self) -> Definition | str:
        """What steps have in common that run the same code."""
        return self.definition or self.wording

    @property
    def is_negative(self) -> bool:
        return polarity(self.wording)[1]

    def with_values(self, values: Sequence[str]) -> Step:
        return replace(self.step, text=_filled(self.wording, values))


class Usage:
    def __init__(self, bindings: Bindings, everything: Iterable[Case], sources: Sources) -> None:
        self._bindings = bindings
        self._everything = everything
        self._sources = sources
        self._uses: dict[Case, list[Use]] = {}

    def of(self, case: Case) -> list[Use]:
        """One use for each of the case's steps."""
        if case not in self._uses:
            pickle = case.pickle
            kinds = (kind for kind, _ in steps_with_kinds(pickle))
            self._uses[case] = list(map(_use, self._bindings.serving(pickle), kinds))
        return self._uses[case]

    def elsewhere(self, use: Use) -> list[Use]:
        """The different steps that run the same definition, anywhere in the suite."""
        return list(self._by_key.get(use.key, {}).values())

    def stand_ins(self, use: Use) -> list[Use]:
        """Steps of the same kind that run other definitions, and may set up the same things. The likest come first.

        Where a definition's code shows what it assigns, a stand-in's must assign most of that too.
        """
        state, words = self._state_of(use), _words(use)
        ranked = []
        for other, other_state, other_words in self._setups:
            if other.kind == use.kind and other.key != use.key:
                shared_state = len(state & other_state) / max(len(state), 1)
                shared_words = len(words & other_words) / max(len(words | other_words), 1)
                if (shared_state if state else shared_words) >= _ALIKE:
                    ranked.append((shared_state, shared_words, other))
        return [other for *_, other in sorted(ranked, key=lambda found: found[:2], reverse=True)]

    def opposite(self, case: Case, position: int) -> Use | None:
        """The check that says the contrary of the one at `position`, if the suite has it."""
        use = self.of(case)[position]
        meaning, is_negative = polarity(use.wording)
        for wording in self._wordings.get((meaning, not is_negative), ()):
            step = replace(use.step, text=_filled(wording, use.values))
            other = self.of(case.with_step(position, step))[position]
            if other.values == use.values and (other.definition or not use.definition):
                return other
        return None

    def _state_of(self, use: Use) -> set[str]:
        return set(_ASSIGNED.findall(self._sources.code_of(use.definition))) if use.definition else set()

    @cached_property
    def _setups(self) -> list[tuple[Use, set[str], set[str]]]:
        """One use of each definition that is no check, with what it assigns and its words."""
        firsts = (next(iter(uses.values())) for uses in self._by_key.values())
        return [(use, self._state_of(use), _words(use)) for use in firsts if use.kind != "then"]

    @cached_property
    def _by_key(self) -> dict[Definition | str, dict[object, Use]]:
        found: dict[Definition | str, dict[object, Use]] = defaultdict(dict)
        for case in self._everything:
            for use in self.of(case):
                found[use.key].setdefault((use.step.text, use.step.arguments), use)
        return found

    @cached_property
    def _wordings(self) -> dict[tuple[str, bool], list[str]]:
        used = [use.wording for uses in self._by_key.values() for use in uses.values()]
        defined = [holes_in_pattern(definition.pattern) for definition in self._bindings.own]
        found = defaultdict(list)
        for wording in dict.fromkeys([*used, *defined]):
            found[polarity(wording)].append(wording)
        return found


def _words(use: Use) -> set[str]:
    return set(re.findall(r"\w{3,}", use.wording.casefold()))


def _use(served: Served, kind: StepKind) -> Use:
    text = served.step.text
    spans = served.arguments if served.definition else [found.span() for found in _LIKELY_VALUES.finditer(text)]
    values = []
    wording = ""
    done = 0
    for start, end in _value_spans(text, spans):
        if start >= done:
            values.append(text[start:end])
            wording += text[done:start] + HOLE
            done = end
    return Use(served.step, kind, served.definition, tuple(values), wording + text[done:])


def _value_spans(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """An argument such as the `not` of `should (not )?contain` is a part of the wording, unless it is quoted."""
    for start, end in sorted(spans):
        if text[start - 1 : start] in {'"', "'"} or not is_negation(text[start:end]):
            yield start, end


def _filled(wording: str, values: Sequence[str]) -> str:
    return "".join(words + value for words, value in zip(wording.split(HOLE), [*values, ""], strict=True))
