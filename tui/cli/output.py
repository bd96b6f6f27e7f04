"""What commands print: one JSON value for programs, or text that is safe for a terminal."""

import difflib
import json
import sys
from collections.abc import Callable
from datetime import datetime
from typing import TypeVar

import click

from wayline.service.core.errors import BadFiles, WaylineError
from wayline.tui.printing import say

F = TypeVar("F", bound=Callable[..., object])
_WHOLE = 1_000_000


def json_option(command: F) -> F:
    return click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")(command)


def as_enum(_context: click.Context, _parameter: click.Parameter, choice: str | None) -> str | None:
    """A parameter's callback that spells a choice as the schema does: `in-progress` gives `IN_PROGRESS`."""
    return choice and choice.upper().replace("-", "_")


def words(constant: str) -> str:
    """An enum's value as words: `NO_RUNNER` gives `no runner`."""
    return constant.lower().replace("_", " ")


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def when(timestamp: str | None) -> str:
    return f"{datetime.fromisoformat(timestamp).astimezone():%Y-%m-%d %H:%M:%S}" if timestamp else ""


def print_diff(old: str, new: str, indent: str = "", context: int = _WHOLE) -> None:
    lines = list(difflib.unified_diff(old.splitlines(), new.splitlines(), n=context, lineterm=""))[2:]
    say_diff([line for line in lines if context < _WHOLE or not line.startswith("@@")], indent)


def say_diff(lines: list[str], indent: str = "") -> None:
    for line in lines:
        say(indent + line, {"+": "green", "-": "red", "@": "cyan"}.get(line[:1]))


def report_error(error: WaylineError) -> None:
    say(error.message, "red", err=True)
    if "--json" in sys.argv:
        details: list[dict[str, object]] = [{"field": error.field, "message": error.message}]
        if isinstance(error, BadFiles):
            details = [
                {"path": problem.path, "line": problem.line, "column": problem.column, "message": problem.message}
                for problem in error.problems
            ]
        print_json({"errors": [{"code": error.code} | detail for detail in details]})
