"""Prometheus's text format.

`prometheus_client` checks, sorts and escapes every label of every series, which takes seconds for a large fleet.
Here a set of labels is written once and shared by all of its series.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_PIECES_PER_CHUNK = 20_000


class Family:
    """The series of one name."""

    def __init__(self, name: str, description: str, kind: str = "gauge") -> None:
        self._opening = name + "{"
        self.pieces = [f"# HELP {name} {description}\n# TYPE {name} {kind}\n"]

    def add(self, labels: str, value: float, more_labels: str = "") -> None:
        """Adds a series. Labels come from `label` or `labels_of`. `more_labels` begin with their comma."""
        self.pieces += (self._opening, labels, more_labels, _closing(value))


@lru_cache(maxsize=4096)
def _closing(value: float) -> str:
    """Most values repeat, and finding a float's shortest text is slow."""
    return f"}} {float(value)!r}\n"


def label(name: str, value: str) -> str:
    escaped = value.replace("\\", r"\\").replace("\n", r"\n").replace('"', r"\"")
    return f'{name}="{escaped}"'


def labels_of(values: Mapping[str, str]) -> str:
    return ",".join(label(name, value) for name, value in sorted(values.items()))


def text_of(families: Iterable[Family]) -> Iterator[bytes]:
    """The text in small chunks. Megabytes at a time would cost more in fresh memory than in work."""
    for family in families:
        for start in range(0, len(family.pieces), _PIECES_PER_CHUNK):
            yield "".join(family.pieces[start : start + _PIECES_PER_CHUNK]).encode()
