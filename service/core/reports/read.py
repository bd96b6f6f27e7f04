"""Turns a report's bytes into the result of the execution that it reports."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain

from pydantic import ValidationError

from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.reports.brief import Keep, whole
from wayline.service.core.reports.pieces import PiecedText
from wayline.service.core.reports.read_behat import read_behat
from wayline.service.core.reports.read_json import Node, read_features
from wayline.service.core.reports.read_messages import MessageReader
from wayline.service.core.results.model import ExecutionResult

_BEHAT_OPENING = re.compile(r'\s*{\s*"(tests|skipped|failed|pending|undefined|time|suites)"')


class EmptyReport(BadFiles):
    """A report holds no scenario and no error. Runners write such a file when they fail before the first scenario."""


def read_report(path: str, content: bytes, *, attachments: bool = False) -> ExecutionResult:
    return read_pieces(path, [content], attachments=attachments)


def read_pieces(
    path: str, pieces: Iterable[bytes], *, attachments: bool = False, keep: Keep = whole
) -> ExecutionResult:
    """Reads a report as its bytes come."""
    result = _read(path, iter(pieces), attachments, keep)
    if not result.scenarios and not result.outside_errors:
        cause = "this file holds no test run: no scenario has a result; the runner's own output may say why"
        raise EmptyReport([Problem(path, cause)])
    return result


def _read(path: str, pieces: Iterator[bytes], attachments: bool, keep: Keep) -> ExecutionResult:
    """Cucumber JSON is one array and Behat's is one object; anything else is read as Messages, one object a line."""
    first = next(pieces, b"")
    if first.startswith(b"PK\x03\x04"):
        raise BadFiles([Problem(path, "this is a zip archive; unpack it, and give the folder")])
    text = PiecedText(path, chain([first], pieces))
    opening = text.opening()
    if re.match(r"\s*<", opening):
        cause = "this is not Cucumber Messages or Cucumber JSON, but XML or HTML; have the runner write one of those"
        raise BadFiles([Problem(path, cause, 1, 1)])
    if re.match(r"\s*\[", opening):
        with refusing(path, "Cucumber JSON"):
            decoder = json.JSONDecoder(object_hook=None if attachments else _without_embeddings)
            return read_features(map(_feature, text.items(decoder)), keep)
    if _BEHAT_OPENING.match(opening):
        with refusing(path, "Behat's JSON"):
            return read_behat(json.loads(text.whole()))
    if re.match(r"\s*{\s*\n", opening):
        cause = "this is one object, but Cucumber JSON is an array and Cucumber Messages have an object on each line"
        raise BadFiles([Problem(path, f"{cause}; `wayline test --pass` writes both", 1, 1)])
    reader = MessageReader(attachments=attachments, keep=keep)
    for number, line in enumerate(text.lines(), 1):
        with refusing(path, "Cucumber Messages or Cucumber JSON", number):
            reader.add(json.loads(line) if line.strip() else {})
    with refusing(path, "Cucumber Messages"):
        return reader.result()


def _feature(node: Node) -> Node:
    if "elements" not in node and "name" not in node:
        raise KeyError("elements")
    return node


def _without_embeddings(node: dict[str, object]) -> dict[str, object]:
    node.pop("embeddings", None)
    return node


@contextmanager
def refusing(path: str, expected: str, line: int | None = None) -> Iterator[None]:
    """Turns what goes wrong while walking JSON of the wrong shape into a message."""
    try:
        yield
    except json.JSONDecodeError as error:
        cause = f"this is not {expected}: its JSON is broken or cut short ({error.msg})"
        raise BadFiles([Problem(path, cause, line or error.lineno, error.colno)]) from None
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError, OSError, RecursionError) as error:
        raise BadFiles([Problem(path, f"this is not {expected}: {_cause(error)}", line)]) from None


def _cause(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    return f"{error} is missing" if isinstance(error, KeyError) else f"a value has the wrong form ({error})"
