"""Which definitions' patterns match a text, whatever the step's kind and place."""

from collections.abc import Collection, Iterable

from wayline.service.core.contract.compiling import Compiler
from wayline.service.core.contract.definitions.model import UNKNOWN, Definition
from wayline.service.core.contract.findings import Code, Fault
from wayline.service.core.contract.index import WordIndex
from wayline.service.core.contract.pattern import MATCH_SECONDS, Pattern, Span


class Matcher:
    def __init__(self, definitions: Iterable[Definition], compiler: Compiler) -> None:
        self.faults: list[Fault] = []
        self.unknown: list[Definition] = []
        """The definitions whose patterns are built at run time, with no known part to match by."""
        self._patterns: dict[Definition, Pattern] = {}
        for definition in definitions:
            if pattern := compiler.compile(definition):
                self._patterns[definition] = pattern
            elif UNKNOWN in definition.pattern:
                self.unknown.append(definition)
        self._index = WordIndex((pattern.words, definition) for definition, pattern in self._patterns.items())
        self._matching: dict[str, list[Definition]] = {}
        self._slow: set[Definition] = set()

    @property
    def known(self) -> Collection[Definition]:
        return self._patterns

    def matching(self, text: str) -> list[Definition]:
        """Every definition whose pattern matches, or may."""
        if text not in self._matching:
            self._matching[text] = [found for found in self._index.candidates(text) if self.may_match(found, text)]
        return self._matching[text]

    def is_sure(self, definition: Definition) -> bool:
        """Whether the whole pattern is known, so that a match here is a match in the Cucumber runner."""
        return definition in self._patterns and not self._patterns[definition].is_guess and definition not in self._slow

    def may_match(self, definition: Definition, text: str) -> bool:
        if definition in self._slow:
            return True
        try:
            return self._patterns[definition].matches(text)
        except TimeoutError:
            self._slow.add(definition)
            cause = (
                f'backtracks for more than {MATCH_SECONDS} s on "{text[:200]}", so it is not known which steps it '
                "matches; remove its nested repeats"
            )
            self.faults.append(definition.fault(Code.SLOW_DEFINITION, cause))
            return True

    def arguments(self, definition: Definition, text: str) -> tuple[Span, ...]:
        return () if definition in self._slow else self._patterns[definition].arguments(text)
