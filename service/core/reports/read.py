"""Turns a report's bytes into the result of the execution that it reports."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.reports.read_json import read_features
from wayline.service.core.reports.read_messages import MessageReader
from wayline.service.core.results.model import ExecutionResult
from wayline.service.core.text import decode


def read_report(path: str, content: bytes) -> ExecutionResult:
    """Cucumber JSON is one array; anything else is read as Cucumber Messages, one object a line."""
    if content.startswith(b"PK\x03\x04"):
        raise BadFiles([Problem(path, "this is a zip archive; unpack it, and give the folder")])
    text = decode(path, content)
    if text.lstrip().startswith("<"):
        cause = "this is not Cucumber Messages or Cucumber JSON, but XML or HTML; have the runner write one of those"
        raise BadFiles([Problem(path, cause, 1, 1)])
    if text.lstrip().startswith("["):
        with refusing(path, "Cucumber JSON"):
            features = json.loads(text)
            if any("elements" not in feature and "name" not in feature for feature in features):
                raise KeyError("elements")
            return read_features(features)
    if re.match(r"\s*{\s*\n", text):
        cause = "this is one object, but Cucumber JSON is an array and Cucumber Messages have an object on each line"
        raise BadFiles([Problem(path, f"{cause}; `wayline test --pass` writes both", 1, 1)])
    reader = MessageReader()
    for number, line in enumerate(text.split("\n"), 1):
        with refusing(path, "Cucumber Messages or Cucumber JSON", number):
            reader.add(json.loads(line) if line.strip() else {})
    if not reader.saw_a_run:
        raise BadFiles([Problem(path, "this file holds no test run, as Cucumber Messages or as Cucumber JSON")])
    with refusing(path, "Cucumber Messages"):
        return reader.result()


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
