"""The memory of a real runner, browser included, over many runs: `python -m tests.benchmarks.runner_memory [RUNS]`.

A `wayline runner` process runs `workload/checkout.toml` against `workload/shop.py`, one run after another, each asked
for through a real service and each checked to have passed. Memory is the PSS of the runner and all its descendants. It
is sampled five times a second for the peak, and between runs for the trend. The browser is replaced every 200 runs, so
the trend compares the same stretch of the first and the last browser's life when there are enough runs, and otherwise
the first and last fifth. The default of 500 runs takes several minutes. Needs Linux.
"""

import statistics
import sys
import time
from contextlib import suppress

import psutil

from tests.benchmarks.report import compare, figure, under
from tests.benchmarks.servers import deployments
from tests.benchmarks.shop import Shop, running_shop
from tests.fixtures.deployment import Deployment
from tests.fixtures.monitors import RunnerProcess
from tests.fixtures.project import Project
from wayline.service.client.operations.monitors import MONITOR_RUN
from wayline.workers.browser.chromium import RECYCLE_AFTER

OUTCOME = "query ($id: ID!) { runnerRequest(id: $id) { status error run { result error } } }"


def megabytes(pid: int) -> float:
    runner, total = psutil.Process(pid), 0
    for process in [runner, *runner.children(recursive=True)]:
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e6


def one_run(project: Project, pid: int) -> tuple[float, float]:
    """The peak during it, and the memory after it."""
    id, peak = project.mutate(MONITOR_RUN, id="checkout")["requests"][0]["id"], 0.0
    while (request := project.get(OUTCOME, id=id))["status"] in {"WAITING", "RUNNING"}:
        peak = max(peak, megabytes(pid))
        time.sleep(0.2)
    assert request["run"] and request["run"]["result"] == "PASSED", request
    return peak, megabytes(pid)


def push_monitor(deployment: Deployment, shop: Shop) -> Project:
    deployment.serve()
    project = deployment.new_project(deployment.home / "copy")
    project.push({"monitors/checkout.toml": (shop.folder / "checkout.toml").read_text().replace('"5m"', '"31d"')})
    return project


def report(idle: float, peaks: list[float], after: list[float]) -> None:
    runs = len(after)
    width = max(runs // 5, 1)
    last = runs - width
    first = last % RECYCLE_AFTER if last >= RECYCLE_AFTER else 0
    start, end = (statistics.median(after[at : at + width]) for at in (first, last))
    figure("before any run", idle, "MB")
    figure("at the peak", max(peaks + after), "MB", under(600))
    compare(f"between runs {last + 1} to {runs}, beside {first + 1} to {first + width}", end, start, "MB")


def main() -> None:
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    with deployments() as deploy, running_shop() as shop:
        project = push_monitor(deploy(), shop)
        with RunnerProcess(project, "measured") as runner:
            idle = megabytes(runner.process.pid)
            peaks, after = zip(*(one_run(project, runner.process.pid) for _ in range(runs)), strict=True)
    report(idle, list(peaks), list(after))


if __name__ == "__main__":
    main()
