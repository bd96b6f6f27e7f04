"""How long Wayline waits for a server that says nothing. Every other such limit is a multiple of this one."""

from wayline.service.core.errors import BadInput
from wayline.service.host import settings

_DEFAULT_SECONDS = 10
_MOST_SECONDS = 3600


def deadline_seconds() -> int:
    value = settings.get("DEADLINE_SECONDS") or str(_DEFAULT_SECONDS)
    if not value.isdecimal() or not 1 <= int(value) <= _MOST_SECONDS:
        raise BadInput(f"WAYLINE_DEADLINE_SECONDS is {value!r}, but it takes a whole number from 1 to {_MOST_SECONDS}")
    return int(value)
