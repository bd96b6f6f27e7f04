"""A report's text, of which only the line or the feature in hand is held."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from wayline.service.core.errors import BadFiles, Problem

_OPENING_CHARACTERS = 4096
_SPACE = re.compile("[ \t\r\n]*")
_LONGEST_TOKEN = 16
"""A JSON error this near to the end of what is held may be only a word, number or escape that goes on."""


class PiecedText:
    def __init__(self, path: str, pieces: Iterable[bytes]) -> None:
        self._path = path
        self._pieces = codecs.iterdecode(pieces, "utf-8-sig")
        self._held = ""
        self._position = 0
        self._lines_before = 0
        self._columns_before = 0

    def opening(self) -> str:
        """Enough of the start to tell the format."""
        self._read_more(_OPENING_CHARACTERS)
        return self._held

    def whole(self) -> str:
        while self._read_more():
            pass
        return self._held

    def lines(self) -> Iterator[str]:
        while True:
            end = self._held.find("\n", self._position)
            if end >= 0:
                yield self._held[self._position : end]
                self._position = end + 1
            elif not self._read_more():
                yield self._held[self._position :]
                return

    def items(self, decoder: json.JSONDecoder) -> Iterator[Any]:
        """The objects of the one JSON array that the text is."""
        self._expect("[", "Expecting '['")
        is_first = True
        while self._next_sign() != "]":
            if not is_first:
                self._expect(",", "Expecting ',' delimiter")
            yield self._value(decoder)
            is_first = False
        self._position += 1
        if self._next_sign():
            raise self._broken("Extra data", self._position)

    def _value(self, decoder: json.JSONDecoder) -> object:
        self._next_sign()
        while True:
            try:
                value, self._position = decoder.raw_decode(self._held, self._position)
                return value
            except json.JSONDecodeError as error:
                cause, distance = error.msg, error.pos - self._position
                may_go_on = cause.startswith("Unterminated") or len(self._held) - error.pos < _LONGEST_TOKEN
            if not (may_go_on and self._read_more()):
                raise self._broken(cause, self._position + distance)

    def _expect(self, sign: str, cause: str) -> None:
        if self._next_sign() != sign:
            raise self._broken(cause, self._position)
        self._position += 1

    def _next_sign(self) -> str:
        """Moves past space, and gives the character there, or nothing at the end."""
        while True:
            space = _SPACE.match(self._held, self._position)
            assert space
            self._position = space.end()
            if self._position < len(self._held) or not self._read_more():
                return self._held[self._position : self._position + 1]

    def _broken(self, cause: str, position: int) -> json.JSONDecodeError:
        error = json.JSONDecodeError(cause, self._held, position)
        if error.lineno == 1:
            error.colno += self._columns_before
        error.lineno += self._lines_before
        return error

    def _read_more(self, at_least: int = 1) -> bool:
        """Doubles what is still to be dealt with, so that a long value is parsed only a few times."""
        self._forget_the_past()
        wanted = max(len(self._held), at_least)
        parts = [self._held]
        try:
            while wanted > 0 and (piece := next(self._pieces, "")):
                parts.append(piece)
                wanted -= len(piece)
        except UnicodeDecodeError as error:
            ends = sum(part.count("\n") for part in parts) + error.object.count(b"\n", 0, error.start)
            line = self._lines_before + ends + 1
            raise BadFiles([Problem(self._path, "this file is not UTF-8; save it as UTF-8", line)]) from None
        self._held = "".join(parts)
        return len(parts) > 1

    def _forget_the_past(self) -> None:
        line_start = self._held.rfind("\n", 0, self._position) + 1
        if line_start:
            self._lines_before += self._held.count("\n", 0, line_start)
            self._columns_before = 0
        self._columns_before += self._position - line_start
        self._held = self._held[self._position :]
        self._position = 0
