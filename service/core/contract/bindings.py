"""Which definitions a step runs, by the rules of the runner that they are written for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from wayline.service.core.contract.compiling import Compiler
from wayline.service.core.contract.contexts import Context, Contexts
from wayline.service.core.contract.definitions.model import UNKNOWN, Definition, ParameterType, StepCall
from wayline.service.core.contract.definitions.read import read_declarations
from wayline.service.core.contract.findings import Fault
from wayline.service.core.contract.matching import Matcher
from wayline.service.core.contract.pattern import Span
from wayline.service.core.contract.rivals import Rivals
from wayline.service.core.contract.scopes import in_scope, scope_faults
from wayline.service.core.contract.suite import Suite
from wayline.service.core.gherkin.model import Feature, Pickle, Step, StepKind

_VALUES = re.compile(r"""("[^"]*"|\B'[^']*'\B)|-?\b\d+\b""")
_CALLED_FUNCTION = re.compile(rb"(?:^[ \t]*|\.|->|::|= |\(|return |await )(\w+)\(", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Served:
    """A step, and the definition that runs it: none where the step is undefined or ambiguous."""

    step: Step
    definition: Definition | None
    arguments: tuple[Span, ...] = ()
    """Where the definition's arguments stand in the step's text, without the quotes of a `{string}`."""


class Bindings:
    """A suite's definitions, and which of them its steps have used."""

    def __init__(self, suite: Suite) -> None:
        declared = list(read_declarations([*suite.definitions, *suite.ready_made]))
        definitions = [item for item in declared if isinstance(item, Definition)]
        if any(profile.is_old_behave for profile in suite.profiles):
            definitions = [replace(it, flags="i") if it.syntax.endswith("parse") else it for it in definitions]
        types = [item for item in declared if isinstance(item, ParameterType)]
        compiler = Compiler(types, has_all_types=not any(profile.unread for profile in suite.profiles))
        self._suite = suite
        self._calls = [item for item in declared if isinstance(item, StepCall)]
        self._foreign_paths = {*suite.installed, *(path for path, _ in suite.ready_made)}
        self._foreign_paths.update(path for profile in suite.profiles for path in profile.possible)
        self._used: set[Definition] = set()
        self.matcher = Matcher(definitions, compiler)
        self.contexts = Contexts(suite)
        self._rivals = Rivals(self.matcher, suite)
        self._has_scopes = any(definition.tags or definition.scopes for definition in definitions)
        self._faults = [item for item in declared if isinstance(item, Fault)]
        self._faults += [*compiler.faults, *scope_faults(definitions)]
        self.own = [definition for definition in definitions if definition.path not in self._foreign_paths]
        self.is_empty = not definitions

    @property
    def faults(self) -> list[Fault]:
        return [fault for fault in self._faults + self.matcher.faults if fault.path not in self._foreign_paths]

    @property
    def has_only_strays(self) -> bool:
        """Whether no step has used any definition, and all are in files that may be leftovers."""
        strays = set(self._suite.strays)
        return not self._used and bool(self.own) and all(definition.path in strays for definition in self.own)

    def bind(self, kind: StepKind, step: Step, context: Context) -> list[Definition]:
        """The definitions that a step runs: none if it is undefined, and several if it is ambiguous."""
        found = _available(self.matcher.matching(_text_of(step, context)), kind, context)
        if self._has_scopes:
            found = in_scope(found, context)
        self._used.update(found)
        return self._rivals.among(found, step, context) if len(found) > 1 else found

    def serving(self, pickle: Pickle, feature_name: str = "") -> list[Served]:
        """What runs each of the pickle's steps, those of its Backgrounds first."""
        context = self.contexts.of(pickle, Feature(pickle.path, feature_name))[0]
        served = []
        for kind, step in steps_with_kinds(pickle):
            bound = self.bind(kind, step, context)
            if len(bound) == 1:
                served.append(Served(step, bound[0], self.matcher.arguments(bound[0], _text_of(step, context))))
            else:
                served.append(Served(step, None))
        return served

    def unreadable(self, kind: StepKind, context: Context) -> list[Definition]:
        """The definitions that may run any step of this kind, because nothing is known of their patterns."""
        return _available(self.matcher.unknown, kind, context)

    def nearest(self, text: str) -> Definition | None:
        from rapidfuzz import fuzz, process

        general = _VALUES.sub(lambda found: "{string}" if found[1] else "{int}", text)
        best = process.extractOne(general.lower(), self._texts, scorer=fuzz.ratio, score_cutoff=40)
        return best[2] if best else None

    def in_use(self) -> Iterator[Definition]:
        """The definitions that a step has used, that code calls, or of which too little is known to say."""
        yield from self._used
        idle = [definition for definition in self.own if definition not in self._used]
        for definition in idle:
            is_called = definition in self._called or definition.function.encode() in self._called_functions
            if is_called or not self.matcher.is_sure(definition):
                yield definition

    @cached_property
    def _called(self) -> set[Definition]:
        """The definitions that code runs by a step's text. A part that is filled in at run time may be anything."""
        called = set()
        for call in self._calls:
            for value in ("1", "value"):
                called.update(self.matcher.matching(call.text.replace(UNKNOWN, value)))
            known = [part.strip(" \"'") for part in call.text.lower().split(UNKNOWN)]
            if len(known) > 1 and any(known):
                called.update(found for found, text in self._texts.items() if all(part in text for part in known))
        return called

    @cached_property
    def _called_functions(self) -> set[bytes]:
        paths = {definition.path for definition in self.own if definition.function}
        contents = [content for path, content in self._suite.definitions if path in paths]
        return {name for content in contents for name in _CALLED_FUNCTION.findall(content)}

    @cached_property
    def _texts(self) -> dict[Definition, str]:
        return {definition: definition.pattern.lower() for definition in self.matcher.known}


def _text_of(step: Step, context: Context) -> str:
    return step.text.removesuffix(":") if step.arguments and context.profile.is_old_behave else step.text


def _available(definitions: list[Definition], kind: StepKind, context: Context) -> list[Definition]:
    return [
        definition
        for definition in definitions
        if definition.path in context.loaded and (definition.kind in (None, kind) or kind == "unknown")
    ]


def steps_with_kinds(pickle: Pickle) -> Iterator[tuple[StepKind, Step]]:
    """A pickle's steps with their kinds. To runners that tell kinds apart, `*` has the kind of the step before."""
    kind: StepKind = "unknown"
    for steps in (*pickle.backgrounds, pickle.steps):
        for step in steps:
            if step.kind != "unknown":
                kind = step.kind
            yield kind, step
