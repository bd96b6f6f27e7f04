"""An accept, and a page of the journey list, with 1,000 journeys beside the same with 10.

Two projects hold Sylius's 2,297 scenarios, and approved journeys of eight scenarios drawn at random. Requests go over
HTTP, to the two in turns; the figures are medians of 20. The page has 10 rows, which is all that the smaller project
can fill. Each accept changes the meaning of a scenario that journeys use, so they go stale.
"""

import random
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from tests.benchmarks.embedded import embedded_stack, milliseconds
from tests.benchmarks.report import at_most, compare
from tests.fixtures.corpora import CORPORA
from tests.fixtures.project import Project
from wayline.service.client.operations.journeys import JOURNEY
from wayline.service.client.operations.proposals import PROPOSAL_ACCEPT, PROPOSE_UPDATE

FRAGMENTS = JOURNEY[JOURNEY.index("fragment ") : JOURNEY.index("fragment WholeJourney")]
PAGE = "query ($it: Boolean) { journeys(first: 10, implemented: $it) { totalCount nodes { ...JourneyDetail } } }"
PAGE += FRAGMENTS


def fill(project, count):
    """Gives the scenarios of the first ten journeys, which are the same in both projects."""
    project.push_folder(CORPORA / "sylius")
    ids, chance = [it["id"] for it in project.cli.json("scenario", "list")], random.Random(1)
    journeys = [chance.sample(ids, 8) for _ in range(count)]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda n: project.journey(*journeys[n], name=f"Journey {n:04}", approved=True), range(count)))
    return [steps[position] for position in (0, 1) for steps in journeys[:10]]


def main():
    with embedded_stack() as (stack, folder):
        projects = [Project.create(stack.url, stack.token, folder / name) for name in ("many", "few")]
        scenarios = [fill(project, count) for project, count in zip(projects, (1000, 10), strict=True)]
        pages, filtered, accepts = ([], []), ([], []), ([], [])
        for turn in range(20):
            for side, project in enumerate(projects):
                pages[side].append(milliseconds(project.get, PAGE))
                filtered[side].append(milliseconds(project.get, PAGE, it=True))
                text = f"Scenario: Changed\nWhen it is turn {turn}"
                proposal = project.mutate(PROPOSE_UPDATE, scenario=scenarios[side][turn], text=text)["proposal"]
                accepts[side].append(milliseconds(project.mutate, PROPOSAL_ACCEPT, id=proposal["id"]))
        for what, sides in (("a page", pages), ("a page of the implemented ones", filtered), ("an accept", accepts)):
            compare(f"{what} with 1,000 journeys, beside 10", *map(median, sides), "ms", at_most(2))


if __name__ == "__main__":
    main()
