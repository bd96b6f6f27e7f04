"""Paths that a project may hold, and that the disks of Windows or macOS cannot."""

import re
import sys
from collections.abc import Iterable, Iterator

from wayline.service.core.errors import BadFiles, Problem

# A colon would name another drive or a hidden stream, a last dot is dropped, and `GIT~1` is `.git`.
_BARRED_ON_WINDOWS = re.compile(
    r'[<>:"|?*]|[. ](?=/|$)|(?<![^/])(?:con|prn|aux|nul|com\d|lpt\d|git~1)(?=[./]|$)', re.IGNORECASE
)


def check_writable(paths: Iterable[str]) -> None:
    """Refuses paths that this system would write to another place than they say."""
    if sys.platform != "linux" and (problems := list(_problems(paths))):
        raise BadFiles(problems)


def _problems(paths: Iterable[str]) -> Iterator[Problem]:
    first_spellings: dict[str, str] = {}
    for path in sorted(paths):
        if sys.platform == "win32" and (barred := _BARRED_ON_WINDOWS.search(path)):
            yield Problem(path, f"Windows allows no {barred[0]!r} there; rename the file on another system, and push")
        elif (other := first_spellings.setdefault(path.casefold(), path)) != path:
            yield Problem(path, f"this system takes it for {other}; rename one of them on Linux, and push")
