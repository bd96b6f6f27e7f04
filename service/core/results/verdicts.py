"""The verdict of a whole run or execution, and the causes that decide it."""

from collections.abc import Iterable
from typing import Literal

Verdict = Literal["passed", "failed", "error"]
"""`failed` means that the target is broken. `error` means that the script is, or the machine that ran it."""

Cause = Literal["check", "action", "timeout", "script", "guard", "bound", "runner", "unknown"]
"""What ended a script. The cause is `unknown` when a Cucumber runner's report does not give one."""

EXIT_STATUS: dict[Verdict, int] = {"passed": 0, "failed": 1, "error": 3}
_BLAMED_ON_THE_TARGET: set[Cause] = {"check", "action", "timeout", "unknown"}


def verdict_of(cause: Cause) -> Verdict:
    return "failed" if cause in _BLAMED_ON_THE_TARGET else "error"


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=EXIT_STATUS.__getitem__, default="passed")
