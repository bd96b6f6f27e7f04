"""What the service adds to a fragment of exploration, and what ended sessions leave in their runner.

The fragment clicks a link of `workload/shop.py`, which loads a page, and answers with its snapshot. One side sends it
through a real service to a real `wayline runner`; the other runs the same code on a page of this process. They take
turns, and times are medians. Memory is the PSS of that runner and its descendants, with one session open throughout so
that the browser stays: the other sessions each hold 30 MB in the page and as much in the script.
"""

import asyncio
import time
from statistics import median

import psutil

from tests.benchmarks.report import at_most, compare, figure
from tests.benchmarks.runner_memory import megabytes
from tests.benchmarks.servers import deployments
from tests.benchmarks.shop import running_shop
from tests.fixtures.deployment import eventually
from tests.fixtures.monitors import RunnerProcess
from tests.fixtures.web_pages import serve_pages
from wayline.service.client.operations.explorations import EXPLORATION_DO, EXPLORATION_START, EXPLORATION_STOP
from wayline.service.client.service import Service
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.session import Session
from wayline.workers.runner.open_page import OpenPage

WARM_UP, FRAGMENTS, SESSIONS = 10, 60, 40
CLICK = 'app.click({ role: "link", name: "Cart" })'
HEAVY_PAGE = "<h1>Heavy</h1><script>held = new Uint8Array(30e6).fill(1)</script>"
HEAVY_FRAGMENT = "globalThis.held = new Uint8Array(30e6).fill(1); undefined"


async def compare_round_trips(project, url):
    remote, local = [], []
    async with (
        Service(project.address) as service,
        Browser() as browser,
        Session(browser, Site(url, ["127.0.0.1"]), evidence=False) as session,
    ):
        id, page = (await service.mutate(EXPLORATION_START, url=url))["exploration"]["id"], OpenPage(session)
        for _ in range(WARM_UP + FRAGMENTS):
            began = time.perf_counter()
            theirs = (await service.mutate(EXPLORATION_DO, id=id, fragment=CLICK))["page"]
            between = time.perf_counter()
            ours = await page.run(CLICK)
            local.append((time.perf_counter() - between) * 1000)
            remote.append((between - began) * 1000)
            assert "Your cart" in ours.snapshot and theirs["snapshot"] == ours.snapshot, (ours, theirs)
    what = "a click and snapshot through the service, beside the same locally"
    compare(what, median(remote[WARM_UP:]), median(local[WARM_UP:]), "ms", at_most(2))


def compare_memory(project, pid, url):
    def processes():
        return len(psutil.Process(pid).children(recursive=True))

    at_rest, during, after = processes(), [], []
    for _ in range(SESSIONS):
        id = project.mutate(EXPLORATION_START, url=url)["exploration"]["id"]
        assert project.mutate(EXPLORATION_DO, id=id, fragment=HEAVY_FRAGMENT)["page"]["result"] == "PASSED"
        during.append(megabytes(pid))
        project.mutate(EXPLORATION_STOP, id=id)
        eventually(lambda: processes() <= at_rest)
        after.append(megabytes(pid))
    figure("a runner with such a session open", median(during), "MB")
    compare(f"after the last 5 of {SESSIONS} sessions, beside the first 5", median(after[-5:]), median(after[:5]), "MB")


def main():
    with deployments() as deploy, running_shop() as shop, serve_pages() as web:
        (deployment := deploy()).serve()
        project, web.pages["/"] = deployment.new_project(deployment.home / "copy"), HEAVY_PAGE
        with RunnerProcess(project, "measured", "--explore") as runner:
            asyncio.run(compare_round_trips(project, shop.url))
            compare_memory(project, runner.process.pid, web.url)


if __name__ == "__main__":
    main()
