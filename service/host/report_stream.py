"""Reads a report in pieces. What makes one large is mostly its attachments, so those stay on disk.

A streaming JSON parser would hold each attachment whole, and would not say on which line a report is broken.
"""

import base64
import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import BinaryIO

from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.reports.brief import Keep
from wayline.service.core.reports.read import read_pieces, refusing
from wayline.service.core.results.model import FAULTLESS, Attachment, ExecutionResult

MAX_REPORT_BYTES = 512 * 1024 * 1024
MAX_RESULT_BYTES = 64 * 1024 * 1024
"""The limit for the report of a suite that Wayline runs, apart from its attachments."""
MAX_ATTACHED_BYTES = 64 * 1024 * 1024
_CHUNK_BYTES = 1024 * 1024
# Cucumber JSON has an attachment's content under "data", and Messages and Wayline's plugins under "body".
# A quote inside a JSON string is escaped, so this matches only a key.
_OPENING = re.compile(rb'"(?:data|body)" {0,8}: {0,8}"')
_LONGEST_OPENING = 32
_INSIDE_A_STRING = re.compile(rb'(?:[^"\\\n]++|\\.)*+')
_MARK_DIGITS = 8
_DECODED_MARK_BYTES = 6

Reader = Callable[[bytes], ExecutionResult]


def read_without_attachments(path: str, stream: BinaryIO, keep: Keep) -> ExecutionResult:
    report = _MarkedReport(path, stream)
    with report.placing_errors():
        return read_pieces(path, report.pieces(MAX_REPORT_BYTES), keep=keep)


def read_streamed(path: str, stream: BinaryIO, read: Reader) -> ExecutionResult:
    """What `read` makes of a report, in which a mark stands for the content of each attachment.

    Attachments that `read` keeps are then loaded, those of failed scenarios first, up to `MAX_ATTACHED_BYTES`.
    """
    report = _MarkedReport(path, stream)
    with report.placing_errors():
        result = read(b"".join(report.pieces(MAX_RESULT_BYTES)))
    with refusing(path, "a report with attachments"):
        for scenario in sorted(result.scenarios, key=lambda scenario: scenario.status in FAULTLESS):
            for part in reversed(scenario.parts):
                part.attachments[:] = map(report.load, part.attachments)
    return result


class _MarkedReport:
    """A mark is an attachment's number in eight digits, which are valid both as text and as Base64."""

    def __init__(self, path: str, stream: BinaryIO) -> None:
        self._path = path
        self._stream = stream
        self._pending = b""
        self._offset = 0
        """Where `_pending` begins in the stream."""
        self._position = 0
        """How much of `_pending` has been dealt with."""
        self._spans: list[range] = []
        self._room = MAX_ATTACHED_BYTES

    @contextmanager
    def placing_errors(self) -> Iterator[None]:
        """Marks keep the lines of a report, but not its columns."""
        try:
            yield
        except BadFiles as error:
            if self._spans and error.problems[0].column:
                raise BadFiles(replace(problem, column=None) for problem in error.problems) from None
            raise

    def pieces(self, limit: int) -> Iterator[bytes]:
        """The report with marks in place of its attachments' contents."""
        room = limit
        while piece := self._next_piece():
            room -= len(piece)
            if room < 0:
                cause = f"this report has more than {limit >> 20} MiB apart from its attachments, which is the limit"
                raise BadFiles([Problem(self._path, f"{cause}; run the suite in shards, with a report for each")])
            yield piece

    def _next_piece(self) -> bytes:
        kept = io.BytesIO()
        while kept.tell() < _CHUNK_BYTES:
            if opening := _OPENING.search(self._pending, self._position):
                kept.write(self._take(opening.end()))
                kept.write(b"%0*d" % (_MARK_DIGITS, len(self._spans)))
                self._spans.append(self._skip_string())
                continue
            kept.write(self._take(max(len(self._pending) - _LONGEST_OPENING, self._position)))
            if not self._read_more():
                kept.write(self._take(len(self._pending)))
                break
        return kept.getvalue()

    def load(self, marked: Attachment) -> Attachment:
        """The attachment with its content, or a note in its place once there is no room."""
        if len(marked.content) not in (_MARK_DIGITS, _DECODED_MARK_BYTES):
            return marked
        is_base64 = len(marked.content) == _DECODED_MARK_BYTES
        span = self._spans[int(base64.b64encode(marked.content) if is_base64 else marked.content)]
        if len(span) > self._room:
            note = f"This attachment was left out: a run's attachments may have {MAX_ATTACHED_BYTES >> 20} MiB."
            return Attachment(name=marked.name, media_type="text/plain", content=note.encode())
        self._room -= len(span)
        self._stream.seek(span.start - 1)
        text: str = json.loads(self._stream.read(len(span) + 2))
        content = base64.b64decode(text) if is_base64 else text.encode(errors="replace")
        return marked.model_copy(update={"content": content})

    def _skip_string(self) -> range:
        """Moves to the end of the string that has just opened, and gives its place in the stream."""
        start = self._offset + self._position
        while True:
            inside = _INSIDE_A_STRING.match(self._pending, self._position)
            assert inside
            self._position = inside.end()
            may_go_on = self._pending[self._position : self._position + 2] in (b"", b"\\")
            if not (may_go_on and self._read_more()):
                return range(start, self._offset + self._position)

    def _take(self, end: int) -> bytes:
        taken = self._pending[self._position : end]
        self._position = end
        return taken

    def _read_more(self) -> bool:
        chunk = self._stream.read(_CHUNK_BYTES)
        self._offset += self._position
        self._pending = self._pending[self._position :] + chunk
        self._position = 0
        return bool(chunk)
