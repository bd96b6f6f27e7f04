"""What commands print: one JSON value for programs, or text that is safe for a terminal."""

import json
import sys
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Any, TypeVar

import click

from wayline.service.core.errors import BadFiles, WaylineError
from wayline.service.core.text import printable

F = TypeVar("F", bound=Callable[..., Any])
_WIDEST_CELL = 70
_WHOLE = 1_000_000


def json_option(command: F) -> F:
    return click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")(command)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def say(text: str = "", colour: str | None = None, *, err: bool = False) -> None:
    click.secho(printable(text), fg=colour, err=err)


def progress(text: str, colour: str | None = None) -> None:
    say(text, colour, err=True)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], *, empty: str) -> None:
    """Aligned columns, or the `empty` hint when there are no rows."""
    lines = [[_cell(value) for value in row] for row in rows]
    if not lines:
        progress(empty)
        return
    lines.insert(0, [title.upper() for title in header])
    widths = [min(_WIDEST_CELL, max(map(_width, column))) for column in zip(*lines, strict=True)]
    for line in lines:
        say("  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True)).rstrip())


def short(id: str) -> str:
    """Enough of an id to give to another command."""
    return id[:8]


def when(timestamp: str | None) -> str:
    return f"{datetime.fromisoformat(timestamp).astimezone():%Y-%m-%d %H:%M:%S}" if timestamp else ""


def print_diff(old: str, new: str, indent: str = "", context: int = _WHOLE) -> None:
    import difflib

    for line in list(difflib.unified_diff(old.splitlines(), new.splitlines(), n=context, lineterm=""))[2:]:
        if context < _WHOLE or not line.startswith("@@"):
            say(indent + line, {"+": "green", "-": "red", "@": "cyan"}.get(line[0]))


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


def _cell(value: object) -> str:
    return " ".join(("" if value is None else str(value)).split())


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)
