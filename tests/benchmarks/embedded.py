"""The real stack of `wayline up` in a temporary home, for benchmarks."""

import os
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


def milliseconds(work, *arguments, **options):
    began = time.perf_counter()
    work(*arguments, **options)
    return (time.perf_counter() - began) * 1000
