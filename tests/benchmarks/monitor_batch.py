"""The CPU of 30 monitor runs on one browser, beside 30 in one `@playwright/test` worker and in `@elastic/synthetics`.

Each is one whole command, its start included, that buys 30 times from `workload/shop.py` with the same browser binary
and a fresh context each time. CPU is user and system time of every process that the command starts. No side takes
screenshots or traces of a run that passes; only Wayline guards hosts and sandboxes its script. The figures are the
lower of two rounds taken in turns. The shop's count of orders confirms that every run bought. Needs Linux and node.
"""

import json

from tests.benchmarks.report import compare, under
from tests.benchmarks.shop import PLAYWRIGHT, PLAYWRIGHT_TEST, running_shop
from tests.fixtures.command_line import WAYLINE
from wayline.service.host.browser_path import find_browser

RUNS, ROUNDS = 30, 2
SYNTHETICS = "@elastic/synthetics@1.26.3"


def main() -> None:
    browser = json.dumps({"executablePath": str(find_browser()), "viewport": {"width": 1280, "height": 800}})
    synthetics = ["synthetics/node_modules/.bin/elastic-synthetics", "synthetics/checkout.journey.js"]
    commands = [
        [WAYLINE, "monitor", "run", "checkout.toml", "--repeat", str(RUNS), "--json"],
        [*PLAYWRIGHT_TEST, "--workers=1"],
        [*synthetics, "--screenshots", "off", "--no-throttling", "--playwright-options", browser],
    ]
    with running_shop() as shop:
        shop.install("playwright", PLAYWRIGHT)
        shop.install("synthetics", SYNTHETICS)
        rounds = [[shop.run(*command, orders=RUNS).cpu / RUNS * 1000 for command in commands] for _ in range(ROUNDS)]
    ours, *theirs = map(min, zip(*rounds, strict=True))
    for peer, cpu in zip(("one @playwright/test worker", "@elastic/synthetics"), theirs, strict=True):
        compare(f"one of {RUNS} monitor runs, beside {peer}", ours, cpu, "ms of CPU", under(1))


if __name__ == "__main__":
    main()
