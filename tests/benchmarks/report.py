"""How every benchmark prints its figures.

    compare("a first push, beside a bare parse", 1.9, 0.6, "s", at_most(5))
    figure("memory when idle", 412, "MB", under(500))

A miss is printed and the benchmark goes on. Work that was not really done is an `assert`, which ends it.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass

MET, MISSED = "met   ", "MISSED"


@dataclass(frozen=True)
class Target:
    words: str
    bound: float
    holds: Callable[[float, float], bool]


def at_most(bound: float) -> Target:
    return Target("at most", bound, operator.le)


def at_least(bound: float) -> Target:
    return Target("at least", bound, operator.ge)


def under(bound: float) -> Target:
    return Target("under", bound, operator.lt)


def compare(what: str, ours: float, theirs: float, unit: str, target: Target | None = None) -> None:
    """`what` names both sides, ours first. The target is for `ours / theirs`."""
    ratio = ours / theirs
    _print(f"{what}: {_amount(ours, unit)} against {_amount(theirs, unit)}, ratio {_amount(ratio)}", ratio, "", target)


def figure(what: str, value: float, unit: str = "", target: Target | None = None) -> None:
    """A value with nothing beside it."""
    _print(f"{what}: {_amount(value, unit)}", value, unit, target)


def _print(text: str, judged: float, unit: str, target: Target | None) -> None:
    if target is None:
        print(" " * len(MET), text, flush=True)
    else:
        verdict = MET if target.holds(judged, target.bound) else MISSED
        print(verdict, f"{text} (target: {target.words} {_amount(target.bound, unit)})", flush=True)


def _amount(value: float, unit: str = "") -> str:
    digits = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return f"{digits} {unit}".rstrip()
