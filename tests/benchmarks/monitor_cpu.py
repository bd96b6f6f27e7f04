"""The CPU of a warm, guarded monitor run, beside one `@playwright/test` invocation of the same flow.

Both buy from `workload/shop.py` with the same browser binary, in alternating rounds, after a warm-up of each that does
not count. CPU is user and system time of this process and all its descendants, living or ended, except the shop: so
Python, the script sandbox, Playwright's driver and the browser on one side, and node with its worker and browser on
the other. The shop's count of orders confirms that every run bought. Needs Linux and node.
"""

import asyncio
import os
from collections import Counter
from contextlib import suppress
from statistics import median

import psutil

from tests.benchmarks.report import at_most, compare, figure
from tests.benchmarks.shop import PLAYWRIGHT, PLAYWRIGHT_TEST, WORKLOAD, Shop, running_shop
from wayline.service.core.monitors.read import read_monitor
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.script_run import run_script

ROUNDS = 5
RUNS_PER_ROUND = 5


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


async def measure(shop: Shop) -> list[tuple[Counter[str], float]]:
    """For each round, the milliseconds of one monitor run by part, and of one invocation."""
    rounds = []
    async with Browser() as browser:
        for _ in range(1 + ROUNDS):
            before = await cpu_by_part()
            await run_monitors(browser, shop.url)
            after = await cpu_by_part()
            per_run = Counter({part: (after[part] - before[part]) / RUNS_PER_ROUND * 1000 for part in after})
            rounds.append((per_run, shop.run(*PLAYWRIGHT_TEST, orders=1).cpu * 1000))
    return rounds[1:]


def main() -> None:
    with running_shop() as shop:
        shop.install("playwright", PLAYWRIGHT)
        ours, theirs = zip(*asyncio.run(measure(shop)), strict=True)
        assert shop.orders == (1 + ROUNDS) * (RUNS_PER_ROUND + 1), f"only {shop.orders} runs bought"
    what = "a warm monitor run, beside one @playwright/test invocation"
    compare(what, median(run.total() for run in ours), median(theirs), "ms of CPU", at_most(1 / 6))
    for part in ours[0]:
        figure(f"of that, {part}", median(run[part] for run in ours), "ms")


if __name__ == "__main__":
    main()
