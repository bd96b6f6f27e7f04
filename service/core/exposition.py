"""Prometheus's text format.

`prometheus_client` checks, sorts and escapes every label of every series, which takes seconds for a large fleet.
Here a set of labels is written once, and shared by all of its series.
"""

from collections.abc import Iterable, Mapping

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"


class Family:
    """The series of one name."""

    def __init__(self, name: str, description: str, kind: str = "gauge") -> None:
        self._name = name
        self.lines = [f"# HELP {name} {description}\n# TYPE {name} {kind}\n"]

    def add(self, labels: str, value: float) -> None:
        """Adds a series. `labels` come from `label` or `labels_of`, joined by commas."""
        self.lines.append(f"{self._name}{{{labels}}} {float(value)!r}\n")


def label(name: str, value: str) -> str:
    escaped = value.replace("\\", r"\\").replace("\n", r"\n").replace('"', r"\"")
    return f'{name}="{escaped}"'


def labels_of(values: Mapping[str, str]) -> str:
    return ",".join(label(name, value) for name, value in sorted(values.items()))


def text_of(families: Iterable[Family]) -> bytes:
    return b"".join("".join(family.lines).encode() for family in families)
