"""Durations as people write them: `45s`, `5m`, `1h30m`."""

import re

_SECONDS = {"d": 86_400, "h": 3_600, "m": 60, "s": 1, "ms": 0.001}
_PART = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9})?)(ms|[dhms])")


def parse_duration(text: object) -> float:
    """A duration in seconds. The error continues a sentence that starts with the field's name."""
    if not isinstance(text, str) or not re.fullmatch(f"(?:{_PART.pattern})+", text):
        raise ValueError(f'is {text!r}, but a duration is a quoted number with a unit, such as "30s", "5m" or "1h30m"')
    return round(sum(float(number) * _SECONDS[unit] for number, unit in _PART.findall(text)), 3)
