"""A line that counts the seconds of long work, on a terminal."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from wayline.service.core.text import printable


@contextmanager
def waiting(doing: str) -> Iterator[None]:
    """Counts the seconds while the block runs. The line appears after one second, and goes at the end."""
    done = threading.Event()

    def count() -> None:
        seconds = 0
        while sys.stderr.isatty() and not done.wait(1):
            seconds += 1
            # The cursor rests at the line's start, so that other output takes the line over.
            print(f"{printable(doing)}… {seconds} s\x1b[K", end="\r", file=sys.stderr, flush=True)
        if seconds:
            print("\x1b[K", end="", file=sys.stderr, flush=True)

    counter = threading.Thread(target=count)
    counter.start()
    try:
        yield
    finally:
        done.set()
        counter.join()
