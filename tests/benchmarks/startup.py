"""`wayline --help` beside `python -c pass` in the same environment: the median wall time of 40 alternating runs."""

import statistics
import subprocess
import sys
import time

from tests.benchmarks.report import at_most, compare
from tests.fixtures.command_line import WAYLINE


def milliseconds(*command):
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return (time.perf_counter() - started) * 1000


if __name__ == "__main__":
    rounds = [(milliseconds(WAYLINE, "--help"), milliseconds(sys.executable, "-c", "pass")) for _ in range(40)]
    ours, bare = map(statistics.median, zip(*rounds, strict=True))
    compare("wayline --help, beside a bare Python start", ours, bare, "ms", at_most(8))
