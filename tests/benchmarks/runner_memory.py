"""The memory of a real runner, browser included, over many runs: `python -m tests.benchmarks.runner_memory [RUNS]`.

A `wayline runner` process runs `workload/checkout.toml` against `workload/shop.py`, one run after another, each asked
for through a real service and each checked to have passed. Memory is the PSS of the runner and all its descendants. It
is sampled five times a second for the peak, and between runs for the trend. The browser is replaced every 200 runs, so
the trend compares the same stretch of the first and the last browser's life when there are enough runs, and otherwise
the first and last fifth. The default of 500 runs takes several minutes. Needs Linux.
"""

import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from tests.benchmarks.report import compare, figure, under
from tests.fixtures.deployment import Deployment
from tests.fixtures.monitors import RunnerProcess
from tests.fixtures.project import Project
from wayline.service.client.operations.monitors import MONITOR_RUN
from wayline.service.stack import parts, ports, postgres, valkey
from wayline.workers.browser.chromium import RECYCLE_AFTER

WORKLOAD = Path(__file__).with_name("workload")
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


def deploy(stack: ExitStack, home: Path) -> Project:
    port = ports.free_port()
    launch = parts.program([sys.executable, WORKLOAD / "shop.py", str(port)], home)
    postgres.install(home, print)
    valkey.install(print)
    shop = parts.Part("shop", launch, lambda: parts.is_healthy(f"http://127.0.0.1:{port}"))
    for part in (postgres.part(home, durable=False), valkey.part(home), shop):
        stack.enter_context(parts.running(part, home))
    deployment = stack.enter_context(Deployment(home, postgres.url(home), valkey.url(home)))
    deployment.serve()
    project = deployment.new_project(home / "copy")
    text = (WORKLOAD / "checkout.toml").read_text().replace("18471", str(port)).replace('"5m"', '"31d"')
    project.push({"monitors/checkout.toml": text})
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
    with ExitStack() as stack:
        project = deploy(stack, Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wayline-"))))
        pid = stack.enter_context(RunnerProcess(project, "measured")).process.pid
        idle = megabytes(pid)
        peaks, after = zip(*(one_run(project, pid) for _ in range(runs)), strict=True)
    report(idle, list(peaks), list(after))


if __name__ == "__main__":
    main()
