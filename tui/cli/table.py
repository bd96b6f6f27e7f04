"""Rows as aligned columns. On a terminal they are cut to its width; in a pipe nothing is cut."""

import shutil
import sys
import unicodedata
from collections.abc import Iterable, Sequence

from wayline.service.core.text import printable
from wayline.tui.printing import progress, say

_GAP = "  "
_WIDEST_PADDING = 70
_NARROWEST_CUT = 19
"""Ids and times are never cut."""
_COLOURS = {"failed": "red", "failing": "red", "error": "red", "silent": "red", "stale": "yellow", "degraded": "yellow"}


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], *, empty: str) -> None:
    """Prints the table, or the `empty` hint when there are no rows."""
    lines = [[_cell(value) for value in row] for row in rows]
    if not lines:
        progress(empty)
        return
    lines.insert(0, [title.upper() for title in header])
    widths = [min(_WIDEST_PADDING, max(map(_width, column))) for column in zip(*lines, strict=True)]
    if sys.stdout.isatty():
        widths = _fitted(widths, shutil.get_terminal_size().columns)
        lines = [[_cut(cell, width) for cell, width in zip(line, widths, strict=True)] for line in lines]
    for line in lines:
        padded = [cell + " " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True)]
        colour = next((_COLOURS[cell] for cell in line if cell in _COLOURS), None)
        say(_GAP.join(padded).rstrip(), colour)


def _fitted(widths: list[int], columns: int) -> list[int]:
    room = columns - len(_GAP) * (len(widths) - 1)
    cap = max(widths)
    while cap > _NARROWEST_CUT and sum(min(cap, width) for width in widths) > room:
        cap -= 1
    return [min(cap, width) for width in widths]


def _cut(cell: str, width: int) -> str:
    """Shortens a cell to `width`. A path keeps its end, and anything else its start."""
    if _width(cell) <= width:
        return cell
    is_path = "/" in cell and " " not in cell
    parts = (cell[-count:] if is_path else cell[:count] for count in range(width - 1, 0, -1))
    kept = next(part for part in parts if _width(part) < width)
    return "…" + kept if is_path else kept + "…"


def _cell(value: object) -> str:
    return " ".join(printable("" if value is None else str(value)).split())


def _width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else not unicodedata.combining(character)
        for character in text
    )
