"""The real stack of `wayline up` in a temporary home, for benchmarks."""

import os
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from wayline.service.stack import control


@contextmanager
def embedded_stack():
    os.environ |= {"WAYLINE_PORT": "0", "WAYLINE_ENABLE_SCENARIO_PROPOSALS": "true"}
    with tempfile.TemporaryDirectory() as folder:
        stack = control.start(Path(folder) / "home")
        try:
            yield stack, Path(folder)
        finally:
            stack.stop()


def seconds(work, *arguments, **options):
    began = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - began


def compare(title, times, baseline, goal):
    ours, theirs = statistics.median(times), statistics.median(baseline)
    print(f"{title}: {ours * 1000:.0f} ms against {theirs * 1000:.0f} ms = {ours / theirs:.2f} (goal: at most {goal})")
