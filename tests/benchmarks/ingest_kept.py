"""The rate of results, beside an earlier release: `python -m tests.benchmarks.ingest_kept [WAYLINE [ROUNDS]]`.

WAYLINE is the `wayline` command of the other release, by default `$WAYLINE_EARLIER`. The work is that of `ingest`,
in a project that routes its alerts. Each side has one replica and one worker, and a database of its own on the same
PostgreSQL. Rates are by the wall clock, medians of rounds taken in turns after a warm-up. CPU includes PostgreSQL's.
"""

import itertools
import json
import os
import subprocess
import sys
from statistics import median

from tests.benchmarks.embedded import milliseconds
from tests.benchmarks.fleet import Fleet
from tests.benchmarks.ingest import EACH, PAIRS, RESULTS, ROUNDS
from tests.benchmarks.report import at_least, compare
from tests.benchmarks.servers import cpu_of_children, deployments
from tests.fixtures.alerts import route
from tests.fixtures.command_line import CommandLine


def start_earlier(deployment, command):
    """Starts the other release's service and worker, and gives their processes."""
    environment = CommandLine(deployment.home, deployment.settings).environment
    options = {"env": environment, "cwd": deployment.home, "stdout": subprocess.PIPE}
    service = subprocess.Popen([command, "serve", "--port", "0", "--json"], **options)
    ready = json.loads(b"".join(itertools.takewhile(lambda line: line != b"}\n", service.stdout)) + b"}")
    deployment.url, deployment.token = ready["url"], ready["token"]
    return [service, subprocess.Popen([command, "worker", "--json"], **options)]


def one_round(fleet):
    fleet.check_in()
    before = cpu_of_children()
    took = milliseconds(fleet.report, EACH)
    return RESULTS / took * 1000, (cpu_of_children() - before) / RESULTS * 1000


def main(command, rounds):
    with deployments() as deploy:
        ours, theirs = deploy(), deploy()
        ours.serve()
        ours.work()
        processes = start_earlier(theirs, command)
        try:
            fleets = [Fleet(ours, PAIRS), Fleet(theirs, PAIRS)]
            fleets[0].project.push({"wayline.toml": route()})
            measured = [[*one_round(fleets[0]), *one_round(fleets[1])] for _ in range(1 + rounds)][1:]
            for fleet in fleets:
                fleet.check()
        finally:
            for process in processes:
                process.terminate()
                process.communicate()
    our_rate, our_cpu, their_rate, their_cpu = map(median, zip(*measured, strict=True))
    compare("results from 200 runners, beside the earlier release", our_rate, their_rate, "a second", at_least(0.8))
    compare("CPU for a result, beside the earlier release", our_cpu, their_cpu, "ms")


if __name__ == "__main__":
    earlier = sys.argv[1] if sys.argv[1:] else os.environ.get("WAYLINE_EARLIER")
    if earlier:
        main(earlier, int(sys.argv[2]) if sys.argv[2:] else ROUNDS)
    else:
        print("not measured: set WAYLINE_EARLIER to the `wayline` command of the release to compare with")
