"""The CPU of a warm, guarded monitor run, beside one `@playwright/test` invocation of the same flow.

Both buy from `workload/shop.py` with the same browser binary, in alternating rounds, after a warm-up of each that does
not count. CPU is user and system time of this process and all its descendants, living or ended, except the shop: so
Python, the script sandbox, Playwright's driver and the browser on one side, and node with its worker and browser on
the other. The shop's count of orders confirms that every run bought. Needs Linux and node.
"""

import asyncio
import ctypes
import os
import shutil
import statistics
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from tests.fixtures.npm import install_packages
from wayline.service.core.browser_path import find_browser
from wayline.service.core.monitors.read import read_monitor
from wayline.service.stack import parts, ports
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.script_run import run_script

WORKLOAD = Path(__file__).with_name("workload")
ROUNDS = 5
RUNS_PER_ROUND = 5
PR_SET_CHILD_SUBREAPER = 36


async def cpu_by_part() -> Counter[str]:
    """Seconds so far. The time of a process that has ended is in its parent's."""
    await asyncio.sleep(0.3)  # Renderers end a moment after their context has closed.
    own = os.times()
    seconds = Counter({"python": own.user + own.system, "ended children": own.children_user + own.children_system})
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            name = process.name()
            is_python = name.startswith("python")
            if not (is_python and str(WORKLOAD / "shop.py") in process.cmdline()):
                part = "browser" if "chrom" in name else "sandbox" if is_python else "driver"
                seconds[part] += sum(process.cpu_times()[:4])
    # Between two readings around monitor runs, the only children that end are sandboxes.
    seconds["sandbox"] += seconds.pop("ended children")
    return seconds


async def run_monitors(browser: Browser, url: str) -> None:
    spec = read_monitor("checkout.toml", (WORKLOAD / "checkout.toml").read_bytes()).monitor.spec
    for _ in range(RUNS_PER_ROUND):
        run = await run_script(browser, Site(url, spec.browser.allow_hosts), spec.script, timeout=spec.timeout_seconds)
        assert run.result.result == "passed", run.result


async def run_playwright_test(folder: Path, url: str) -> None:
    process = await asyncio.create_subprocess_exec(
        *("node", "node_modules/@playwright/test/cli.js", "test", "--reporter=dot"),
        cwd=folder,
        env={**os.environ, "BROWSER": str(find_browser()), "SHOP_URL": url},
        stdout=asyncio.subprocess.PIPE,
    )
    output, _ = await process.communicate()
    assert process.returncode == 0, output.decode()


async def measure(folder: Path, url: str) -> list[tuple[Counter[str], float]]:
    """For each round, the seconds of one monitor run by part, and of one invocation."""
    rounds = []
    async with Browser() as browser:
        for _ in range(1 + ROUNDS):
            before = await cpu_by_part()
            await run_monitors(browser, url)
            between = await cpu_by_part()
            await run_playwright_test(folder, url)
            after = await cpu_by_part()
            per_run = Counter({part: (between[part] - before[part]) / RUNS_PER_ROUND for part in between})
            rounds.append((per_run, after.total() - between.total()))
    return rounds[1:]


def report(rounds: list[tuple[Counter[str], float]]) -> None:
    shares = sorted(ours.total() / theirs for ours, theirs in rounds)
    print(f"warm monitor run    {statistics.median(ours.total() for ours, _ in rounds) * 1000:6.0f} ms of CPU")
    for part in rounds[0][0]:
        print(f"  {part:<18}{statistics.median(ours[part] for ours, _ in rounds) * 1000:6.0f} ms")
    print(f"@playwright/test    {statistics.median(theirs for _, theirs in rounds) * 1000:6.0f} ms of CPU")
    print(
        f"ratio {statistics.median(shares):.3f} (from {shares[0]:.3f} to {shares[-1]:.3f}); the goal is at most 0.250"
    )


def main() -> None:
    packages = install_packages("@playwright/test@1.66.1")
    # A browser's processes may outlive it. Adopted here, their time still counts.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryDirectory(prefix="wayline-") as name:
        folder, port = Path(name), ports.free_port()
        url = f"http://127.0.0.1:{port}/"
        (folder / "node_modules").symlink_to(packages / "node_modules")
        shutil.copy(WORKLOAD / "checkout.spec.js", folder)
        launch = parts.program([sys.executable, WORKLOAD / "shop.py", str(port)], folder)
        with parts.running(parts.Part("shop", launch, lambda: parts.is_healthy(url)), folder):
            rounds = asyncio.run(measure(folder, url))
            orders = int(httpx.get(f"{url}orders", trust_env=False).text)
    assert orders == (1 + ROUNDS) * (RUNS_PER_ROUND + 1), f"only {orders} runs bought"
    report(rounds)


if __name__ == "__main__":
    main()
