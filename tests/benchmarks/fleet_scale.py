"""`/metrics` and retention with 10,000 monitor and runner pairs, beside 1,000.

Each size has a service and a database of its own, 200 runners, and monitors that keep their full 200 runs. Retention
happens as results arrive, so it is measured as one result for every pair, each of which deletes a run. Ten times the
pairs are then ten times the work, and 10 is linear for both figures. They are the CPU of the service and PostgreSQL,
summed over slices taken in turns. Every scrape must hold a series for each pair, and the runs kept must add up.
"""

from collections.abc import Callable

from tests.benchmarks.fleet import RUNNERS, Fleet
from tests.benchmarks.report import at_most, compare, figure, under
from tests.benchmarks.servers import cpu_of_children, deployments

LARGE, SMALL = 10_000, 1_000
SLICE = SMALL // RUNNERS
SCRAPES = 5


def cpu(work: Callable[..., None], *arguments: object) -> float:
    before = cpu_of_children()
    work(*arguments)
    return cpu_of_children() - before


def scrape(fleet: Fleet, pairs: int) -> None:
    reply = fleet.project.request("GET", "/metrics")
    assert reply.headers["content-encoding"] == "gzip"
    assert reply.content.count(b"\nwayline_monitor_up{") == pairs


def main() -> None:
    with deployments() as deploy:
        services = deploy(), deploy()
        for service in services:
            service.serve()
        large, small = Fleet(services[0], LARGE), Fleet(services[1], SMALL)
        turns = LARGE // SMALL
        for fleet in (large, small):
            fleet.report(SLICE)
        slices = [(cpu(large.report, SLICE), cpu(small.report, SLICE) / turns) for _ in range(turns)]
        for fleet in (large, small):
            fleet.check()
            fleet.check_in()
        scrapes = [(cpu(scrape, large, LARGE), cpu(scrape, small, SMALL)) for _ in range(1 + SCRAPES)][1:]
    sizes = f"{LARGE:,} pairs, beside {SMALL:,}"
    per_scrape = [sum(side) / SCRAPES for side in zip(*scrapes, strict=True)]
    figure(f"/metrics for {LARGE:,} pairs, with gzip", per_scrape[0], "s of CPU", under(0.5))
    compare(f"/metrics for {sizes}", *per_scrape, "s of CPU", at_most(turns))
    per_turn = map(sum, zip(*slices, strict=True))
    compare(f"a result and its retention for each of {sizes}", *per_turn, "s of CPU", at_most(turns))


if __name__ == "__main__":
    main()
