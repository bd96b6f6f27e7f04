"""How large a request may be, over HTTP and over a WebSocket."""

import json

from wayline.service.core.errors import BadInput

MAX_REQUEST_BYTES = 64 * 1024 * 1024
MAX_JSON_VALUES = 3_000_000


class TooLarge(BadInput):
    """A request is past a limit."""


def read_json(data: str | bytes) -> object:
    """A request's JSON. Parsed, a small value takes many times its size, so values are counted first."""
    if len(data) > MAX_JSON_VALUES and _count_values(data) > MAX_JSON_VALUES:
        raise TooLarge(f"a request may hold {MAX_JSON_VALUES:,} JSON values; send less at a time")
    try:
        return json.loads(data)
    except RecursionError:
        raise TooLarge("this request's JSON is nested too deeply") from None


def _count_values(data: str | bytes) -> int:
    """At least the number of values, since the signs inside strings count too."""
    if isinstance(data, str):
        return sum(map(data.count, ",[{"))
    return sum(map(data.count, b",[{"))
