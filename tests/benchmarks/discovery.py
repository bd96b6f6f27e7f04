"""Rule-based discovery on Sylius, beside a bare parse of its files.

The suite is pushed to a real service. Each round times gherkin-official parsing every file in this process, and then
one whole discovery job on a real worker, from the job's own start to its end: reading, parsing, planning and storing.
Each round has a new project, so none has journeys to avoid. Memory is the worker's peak resident set (Linux).
"""

import re
import statistics
import time
from datetime import datetime
from pathlib import Path

from gherkin import Parser

from tests.benchmarks.report import at_most, compare, figure, under
from tests.benchmarks.servers import deployments
from tests.fixtures.corpora import CORPORA
from wayline.service.client.operations.agents import JOURNEY_DISCOVER

ROUNDS = 3
SUITE = CORPORA / "sylius"


def bare_parse():
    began = time.perf_counter()
    for file in SUITE.rglob("*.feature"):
        Parser().parse(file.read_text("utf-8-sig"))
    return time.perf_counter() - began


def discovery(project):
    job = project.finished(project.mutate(JOURNEY_DISCOVER, model="rules")["job"]["id"])
    assert job["status"] == "SUCCEEDED" and job["outcome"]["journeyIds"], job
    return (datetime.fromisoformat(job["finishedAt"]) - datetime.fromisoformat(job["startedAt"])).total_seconds()


def measure(deployment):
    deployment.serve()
    worker, rounds = deployment.work(), []
    for _ in range(ROUNDS):
        project = deployment.new_project(deployment.home / "copy")
        project.push_folder(SUITE)
        rounds.append((discovery(project), bare_parse()))
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{worker.pid}/status").read_text())[1]) * 1024
    compare("discovery, beside a bare parse", *map(statistics.median, zip(*rounds, strict=True)), "s", at_most(8))
    figure("the worker's peak memory", peak / 1e6, "MB", under(250))


def main():
    with deployments() as deploy:
        measure(deploy())


if __name__ == "__main__":
    main()
