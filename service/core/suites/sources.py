"""The code of a suite's definitions, cut so that a change to one definition can be told from a change to another."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from wayline.service.core.contract.definitions.model import Definition
from wayline.service.core.text import split_lines

_ANNOTATION = re.compile(r"\s*(@|#?\[|/?\*)")
_BRACKET = re.compile(r"\s*([{})\]]|end\b)")


class Sources:
    """`files` holds all that the Cucumber runner loads, by path. Blank lines and line ends play no part."""

    def __init__(self, files: Mapping[str, bytes], definitions: Iterable[Definition]) -> None:
        self._lines = {path: split_lines(content.decode(errors="replace")) for path, content in files.items()}
        self._extents: dict[str, dict[int, range]] = defaultdict(dict)
        for definition in definitions:
            self._extents[definition.path][definition.line] = _extent(self._lines[definition.path], definition.line - 1)
        self._helpers = {path: self._outside_definitions(path) for path in files}

    def code_of(self, definition: Definition) -> str:
        extent = self._extents.get(definition.path, {}).get(definition.line, ())
        return self._text(definition.path, extent)

    def codes_in(self, path: str) -> set[str]:
        return {self._text(path, extent) for extent in self._extents.get(path, {}).values()}

    def helpers_in(self, path: str) -> str:
        """All that a file holds beside its definitions."""
        return self._helpers.get(path, "")

    @property
    def support_paths(self) -> list[str]:
        """The files that define no step, such as those of hooks."""
        return [path for path in self._lines if path not in self._extents]

    def fingerprint(self, meaning: str, definitions: Iterable[Definition]) -> str:
        """A hash of a scenario, its definitions, and the helpers in their files."""
        code = {text for found in definitions for text in (self.code_of(found), self.helpers_in(found.path))}
        return digest([meaning, sorted(code)])

    def whole_digest(self) -> str:
        return digest(self._lines)

    def _outside_definitions(self, path: str) -> str:
        inside = {number for extent in self._extents.get(path, {}).values() for number in extent}
        return self._text(path, (number for number in range(len(self._lines[path])) if number not in inside))

    def _text(self, path: str, numbers: Iterable[int]) -> str:
        return "\n".join(filter(None, (self._lines[path][number].rstrip() for number in numbers)))


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


def _extent(lines: list[str], first: int) -> range:
    """A definition's lines, by indentation: its annotations, the function that they mark, and that one's body."""
    depth = _indentation(lines[first])
    awaits_function = bool(_ANNOTATION.match(lines[first]))
    for number in range(first + 1, len(lines)):
        line = lines[number]
        if not line.strip() or _indentation(line) > depth or _BRACKET.match(line):
            continue
        if not awaits_function:
            return range(first, number)
        awaits_function = bool(_ANNOTATION.match(line))
    return range(first, len(lines))


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())
