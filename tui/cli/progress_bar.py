"""A bar with a count on standard error. Where that is no terminal, each stage of the work gets one line."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wayline.service.core.text import printable
from wayline.tui.printing import progress

_WIDTH = 20


@contextmanager
def progress_bar(total_is: str = "to run") -> Iterator[Callable[[str, int, int], None]]:
    """Gives a function that takes what is being done, how much of it is done, and how much there is."""
    stage = None

    def show(doing: str, done: int, total: int) -> None:
        nonlocal stage
        if sys.stderr.isatty():
            filled = _WIDTH * done // max(total, 1)
            line = f"[{'#' * filled:-<{_WIDTH}}] {done:,}/{total:,} {printable(doing)}"
            print(f"{line[: shutil.get_terminal_size().columns - 1]}\x1b[K", end="\r", file=sys.stderr, flush=True)
        elif doing != stage:
            progress(f"{doing}: {total:,} {total_is}")
        stage = doing

    try:
        yield show
    finally:
        if stage and sys.stderr.isatty():
            print("\x1b[K", end="", file=sys.stderr, flush=True)
