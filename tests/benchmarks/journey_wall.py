"""A journey of 10 scenarios: `wayline test`, beside cucumber-js with Playwright on one shared page.

Both run the same feature file against `workload/shop.py` with the same browser binary, as whole commands from start to
exit. The figures are medians of rounds taken in turns, after a warm-up. Each run must pass all 10 scenarios and place
its order. Wayline's host guard and script sandbox are on; cucumber-js publishes no report. Needs Linux and node.
"""

import json
from statistics import median

from tests.benchmarks.report import compare, under
from tests.benchmarks.shop import PLAYWRIGHT, Cost, Shop, running_shop
from tests.fixtures.command_line import WAYLINE

ROUNDS = 9
CUCUMBER = "@cucumber/cucumber@12.9.0"


def wayline(shop: Shop) -> Cost:
    run = shop.run(WAYLINE, "test", "--base-url", shop.url, "--json", orders=1)
    assert [scenario["status"] for scenario in json.loads(run.output)["scenarios"]] == ["passed"] * 10
    return run


def cucumber(shop: Shop) -> Cost:
    options = ["--require", "cucumber/shopping.js", "--format", "summary"]
    run = shop.run("cucumber/node_modules/.bin/cucumber-js", "user-journey-tests/features", *options, orders=1)
    assert "10 scenarios (10 passed)" in run.output, run.output
    return run


def main() -> None:
    with running_shop() as shop:
        shop.install("cucumber", CUCUMBER, PLAYWRIGHT)
        rounds = [(wayline(shop), cucumber(shop)) for _ in range(1 + ROUNDS)][1:]
    sides, what = list(zip(*rounds, strict=True)), "a journey of 10 scenarios, beside cucumber-js"
    compare(what, *(median(run.seconds for run in side) for side in sides), "s", under(1))
    compare(what, *(median(run.cpu for run in side) for side in sides), "s of CPU")


if __name__ == "__main__":
    main()
