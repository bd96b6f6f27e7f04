"""Which definitions a step runs, by the rules of the runner that they are written for."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wayline.service.core.contract.compiling import Compiler
from wayline.service.core.contract.definitions.model import Definition, File, ParameterType
from wayline.service.core.contract.definitions.read import read_declarations
from wayline.service.core.contract.findings import Code, Fault
from wayline.service.core.contract.index import WordIndex
from wayline.service.core.contract.pattern import MATCH_SECONDS, Pattern
from wayline.service.core.contract.tags import path_tags
from wayline.service.core.gherkin.model import StepKind

_VALUES = re.compile(r"""("[^"]*"|\B'[^']*'\B)|-?\b\d+\b""")


@dataclass(frozen=True, slots=True)
class Context:
    """The file that a step is in, and its scenario's tags."""

    path: str
    tags: Sequence[str]


class Bindings:
    """The definitions in some files. Those in `fallbacks` count only for steps that no other matches."""

    def __init__(self, files: Iterable[File], fallbacks: Sequence[File] = (), modules: Iterable[str] = ()) -> None:
        declared = list(read_declarations([*files, *fallbacks]))
        compiler = Compiler([item for item in declared if isinstance(item, ParameterType)])
        definitions = [item for item in declared if isinstance(item, Definition)]
        self._fallback_paths = {path for path, _ in fallbacks}
        self._modules = sorted(modules, key=len, reverse=True)
        self._patterns: dict[Definition, Pattern] = {}
        for definition in definitions:
            if pattern := compiler.compile(definition):
                self._patterns[definition] = pattern
        self._index = WordIndex((pattern.words, definition) for definition, pattern in self._patterns.items())
        self._matching: dict[str, list[Definition]] = {}
        self._used: set[Definition] = set()
        self._slow: set[Definition] = set()
        self.own = [definition for definition in definitions if definition.path not in self._fallback_paths]
        self.faults = [item for item in declared if isinstance(item, Fault)] + compiler.faults
        self._tag_filters = {definition: self._tag_filter(definition) for definition in definitions if definition.tags}
        self.is_empty = not definitions

    def bind(self, kind: StepKind, text: str, context: Context) -> list[Definition]:
        """The definitions that a step runs: none if it is undefined, and several if it is ambiguous."""
        found = [match for match in self.matching(text) if match.kind in {None, kind} or kind == "unknown"]
        if self._tag_filters:
            tags = [*context.tags, *path_tags(context.path)]
            tagged = [
                match for match in found if self._tag_filters.get(match) and self._tag_filters[match].evaluate(tags)
            ]
            found = tagged or [match for match in found if not self._tag_filters.get(match)]
        self._used.update(found)
        return self._rivals(found, context.path) if len(found) > 1 else found

    def matching(self, text: str) -> list[Definition]:
        """Every definition whose pattern matches, or may, whatever the step's kind and place."""
        if text not in self._matching:
            self._matching[text] = [found for found in self._index.candidates(text) if self._may_match(found, text)]
        return self._matching[text]

    def nearest(self, text: str) -> Definition | None:
        from rapidfuzz import fuzz, process

        general = _VALUES.sub(lambda found: "{string}" if found[1] else "{int}", text)
        best = process.extractOne(general.lower(), self._texts, scorer=fuzz.ratio, score_cutoff=40)
        return best[2] if best else None

    def unused(self) -> list[Definition]:
        return [definition for definition in self.own if definition not in self._used and self._is_sure(definition)]

    @cached_property
    def _texts(self) -> dict[Definition, str]:
        return {definition: definition.pattern.lower() for definition in self._patterns}

    def _is_sure(self, definition: Definition) -> bool:
        return definition in self._patterns and not self._patterns[definition].is_guess and definition not in self._slow

    def _may_match(self, definition: Definition, text: str) -> bool:
        if definition in self._slow:
            return True
        try:
            return self._patterns[definition].matches(text)
        except TimeoutError:
            self._slow.add(definition)
            cause = f'backtracks for more than {MATCH_SECONDS} s on "{text[:200]}"; remove its nested repeats'
            self.faults.append(definition.fault(Code.SLOW_DEFINITION, cause))
            return True

    def _tag_filter(self, definition: Definition) -> Any:
        import cucumber_tag_expressions

        try:
            return cucumber_tag_expressions.parse(definition.tags)
        except cucumber_tag_expressions.TagExpressionError as error:
            cause = f"has tags that are no tag expression: {str(error).splitlines()[0]}"
            self.faults.append(definition.fault(Code.UNREADABLE_DEFINITION, cause))
            return None

    def _rivals(self, found: list[Definition], path: str) -> list[Definition]:
        """Of several matching definitions, those between which their runner would not choose."""
        sure = sorted(filter(self._is_sure, found), key=lambda definition: (definition.path, definition.line))
        own = [definition for definition in sure if definition.path not in self._fallback_paths] or sure
        near = [definition for definition in own if self._module(definition.path) == self._module(path)] or own
        clashing = [one for one in near if any(self._clash(one, other) for other in near if other is not one)]
        return clashing or found[:1]

    def _module(self, path: str) -> str:
        return next(filter(path.startswith, self._modules), "")

    def _clash(self, one: Definition, other: Definition) -> bool:
        if one.runner != other.runner:
            return False
        if one.runner == "pytest-bdd":
            # Definitions are fixtures: a nearer file's overrides a farther one's.
            return one.path == other.path and (one.kind is None or other.kind is None or one.kind == other.kind)
        if one.runner == "behave":
            # behave runs the first that matches, but refuses to load one whose own text an earlier one matches.
            first, second = sorted((one, other), key=lambda definition: (definition.path, definition.line))
            hidden = first.pattern == second.pattern or self._may_match(first, second.pattern.strip("^$"))
            return one.kind == other.kind and hidden
        return True
