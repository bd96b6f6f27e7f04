"""Brings the fields that report formats spell differently into the result model's form."""

import re
from collections.abc import Sequence
from urllib.parse import unquote, urlsplit

from wayline.service.core.results.model import STATUSES, Status, StepResult, worst_status

CUT_SHORT = "the report stops before the run finished"
_SLASH_BEFORE_DRIVE = re.compile("^/(?=[A-Za-z]:/)")


def feature_path(uri: str) -> str:
    """A feature's path with forward slashes and no URI scheme."""
    path = uri
    if uri.startswith(("file:", "classpath:")):
        path = _SLASH_BEFORE_DRIVE.sub("", unquote(urlsplit(uri).path))
    return path.replace("\\", "/").removeprefix("./")


def spaced_keyword(keyword: str) -> str:
    """A keyword followed by one space, which some runners write and others leave out."""
    bare = keyword.strip()
    return f"{bare} " if bare else ""


def known_status(word: str) -> Status:
    return next((status for status in STATUSES if status == word.lower()), "unknown")


def hooks_of_earlier_attempts(parts: Sequence[StepResult]) -> list[StepResult]:
    """playwright-bdd gives an attempt the hooks of all attempts, and shows those that it lacked as skipped."""
    steps = [part for part in parts if not part.is_hook]
    if not steps or any(step.status != "passed" for step in steps):
        return []
    return [part for part in parts if part.status == "skipped" and not part.duration_ms]


def scenario_status(parts: Sequence[StepResult]) -> Status:
    earlier = hooks_of_earlier_attempts(parts)
    return worst_status(part.status for part in parts if part not in earlier)
