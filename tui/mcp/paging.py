"""Keeps each result short enough for an agent's client, and the rest of a long one for later pages."""

import itertools
from collections import OrderedDict
from typing import Annotated

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from wayline.service.host.authoring import data_notice, fenced

PAGE_CHARACTERS = 23_000
"""With the notice and the fence, a result stays under 25,000 characters."""
_MOST_KEPT = 32

_numbers = itertools.count(1)
_kept: OrderedDict[int, tuple[str, bool]] = OrderedDict()


def first_page(text: str, *, is_data: bool = True) -> str:
    """Text that is not Wayline's own is fenced off as data."""
    if len(text) <= PAGE_CHARACTERS:
        return _framed(text, is_data)
    number = next(_numbers)
    _kept[number] = (text, is_data)
    if len(_kept) > _MOST_KEPT:
        _kept.popitem(last=False)
    return _page(number, 1)


async def read_more(result: int, page: Annotated[int, Field(ge=1)]) -> list[str]:
    """A later page of a long result. The end of each page says what to pass."""
    if result not in _kept:
        raise ToolError(f"result {result} is no longer kept; call its tool again")
    return [_page(result, page)]


def _page(number: int, page: int) -> str:
    text, is_data = _kept[number]
    starts = range(0, len(text), PAGE_CHARACTERS)
    if page > len(starts):
        raise ToolError(f"result {number} has {len(starts)} pages")
    start = starts[page - 1]
    way_on = f" read_more(result={number}, page={page + 1}) gives the next." if page < len(starts) else ""
    return f"{_framed(text[start : start + PAGE_CHARACTERS], is_data)}\nPage {page} of {len(starts)}.{way_on}"


def _framed(text: str, is_data: bool) -> str:
    return f"{data_notice()}\n{fenced(text)}" if is_data else text
