"""Turns a report's bytes into the result of the execution that it reports."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.reports.read_behat import read_behat
from wayline.service.core.reports.read_json import read_features
from wayline.service.core.reports.read_messages import MessageReader
from wayline.service.core.results.model import ExecutionResult
from wayline.service.core.text import decode

_BEHAT_OPENING = re.compile(r'\s*{\s*"(tests|skipped|failed|pending|undefined|time|suites)"')


class EmptyReport(BadFiles):
    """A report holds no scenario and no error. Runners write such a file when they fail before the first scenario."""


def read_report(path: str, content: bytes, *, attachments: bool = False) -> ExecutionResult:
    result = _read(path, content, attachments)
    if not result.scenarios and not result.outside_errors:
        cause = "this file holds no test run: no scenario has a result; the runner's own output may say why"
        raise EmptyReport([Problem(path, cause)])
    return result


def _read(path: str, content: bytes, attachments: bool) -> ExecutionResult:
    """Cucumber JSON is one array and Behat's is one object; anything else is read as Messages, one object a line."""
    if content.startswith(b"PK\x03\x04"):
        raise BadFiles([Problem(path, "this is a zip archive; unpack it, and give the folder")])
    text = decode(path, content)
    if re.match(r"\s*<", text):
        cause = "this is not Cucumber Messages or Cucumber JSON, but XML or HTML; have the runner write one of those"
        raise BadFiles([Problem(path, cause, 1, 1)])
    if re.match(r"\s*\[", text):
        with refusing(path, "Cucumber JSON"):
            features = json.loads(text, object_hook=None if attachments else _without_embeddings)
            if any("elements" not in feature and "name" not in feature for feature in features):
                raise KeyError("elements")
            return read_features(features)
    if _BEHAT_OPENING.match(text):
        with refusing(path, "Behat's JSON"):
            return read_behat(json.loads(text))
    if re.match(r"\s*{\s*\n", text):
        cause = "this is one object, but Cucumber JSON is an array and Cucumber Messages have an object on each line"
        raise BadFiles([Problem(path, f"{cause}; `wayline test --pass` writes both", 1, 1)])
    reader = MessageReader(attachments=attachments)
    for number, found in enumerate(re.finditer("^.*", text, re.MULTILINE), 1):
        line = found[0]
        with refusing(path, "Cucumber Messages or Cucumber JSON", number):
            reader.add(json.loads(line) if line.strip() else {})
    with refusing(path, "Cucumber Messages"):
        return reader.result()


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
