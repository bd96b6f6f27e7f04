"""One runner with 2,000 HTTP monitors at one minute: `python -m tests.benchmarks.http_fleet [MONITORS [SECONDS]]`.

A real `wayline runner` runs them against a server on loopback that answers after 50 ms,
and delivers to a real service. Every tenth monitor has a script. It runs for two intervals, after which every monitor
must get two passes to the service. Memory is the resident set of the runner and its sandboxes, sampled each second.
"""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg

from tests.benchmarks.embedded import milliseconds
from tests.benchmarks.report import at_most, figure, under
from tests.benchmarks.servers import deployments
from tests.fixtures.deployment import Deployment, eventually
from tests.fixtures.web_pages import WebPages, serve_pages
from wayline.service.client.operations.runners import RUNNERS

SCRIPT = """script = 'app.assert(app.request("GET", "/").json.ok)'"""
COUNTS = "SELECT min(passed_runs), sum(failed_runs + error_runs), sum(skipped_runs) FROM monitor_states"


def monitor_files(count: int, seconds: int, url: str) -> dict[str, str]:
    return {
        f"monitors/api-{number}.toml": f"""apiVersion = "v1alpha1"
            kind = "Monitor"
            metadata = {{ name = "api-{number}" }}
            [spec]
            interval = "{seconds}s"
            selector = {{}}
            http = {{ baseUrl = "{url}" }}
            {"" if number % 10 else SCRIPT}"""
        for number in range(count)
    }


def answer_slowly(_: object) -> str:
    time.sleep(0.05)
    return '{"ok": true}'


def megabytes(runner: psutil.Process) -> float:
    total = 0
    for process in [runner, *runner.children(recursive=True)]:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 1e6


def watch(runner: psutil.Process, seconds: float) -> tuple[float, float]:
    """The runner's peak memory, and the share of a core that it took."""
    peak = 0.0
    cpu_before = sum(runner.cpu_times()[:4])
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        peak = max(peak, megabytes(runner))
        time.sleep(1)
    return peak, (sum(runner.cpu_times()[:4]) - cpu_before) / seconds


def counts(deployment: Deployment) -> tuple[int, int, int]:
    with psycopg.connect(deployment.settings["WAYLINE_DATABASE_URL"]) as db:
        return db.execute(COUNTS).fetchone()


def main(count: int = 2000, seconds: int = 60) -> None:
    WebPages.request_queue_size = 512
    with deployments() as deploy, serve_pages() as web:
        web.pages["/"] = answer_slowly
        deployment = deploy()
        deployment.serve()
        project = deployment.new_project(deployment.home / "copy")
        project.push(monitor_files(count, seconds, web.url))
        settings = project.acting_as("runner", "measured").cli.environment
        command = [Path(sys.executable).with_name("wayline"), "runner"]
        with psutil.Popen(command, env=settings, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as runner:
            try:
                eventually(lambda: any(row["upToDate"] for row in project.get(RUNNERS)["nodes"]))
                peak, core = watch(runner, 2 * seconds)
                lag = milliseconds(eventually, lambda: counts(deployment)[0] >= 2, 2 * seconds) / 1000
            finally:
                runner.terminate()
        _, not_passed, skipped = counts(deployment)
    assert not not_passed, f"{not_passed} runs did not pass"
    figure(f"a runner with {count:,} HTTP monitors at {seconds} s, at its peak", peak, "MB", under(200))
    figure("runs that it skipped", skipped, "", at_most(0))
    figure("from the end of the second interval until the service had every second pass", lag, "s")
    figure("its CPU, without that of idle sandboxes", core * 100, "% of a core")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
