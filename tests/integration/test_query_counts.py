from wayline.service.client.operations.proposals import PROPOSAL_ACCEPT, PROPOSE_UPDATE

LISTS = """{
  journeys(first: 200) { nodes {
    steps { name changed scenario { path text journeys { name } } pinned { text } }
    readiness { ready } actions { enabled } latestExecution { result } unresolvedFeedback { text }
  } }
  scenarios { nodes { implemented feature { text scenarios { name } } } }
  proposals { nodes { conflict wouldGoStale { name } waitingJourneys { name } actions { enabled } } }
}"""


async def test_lists_and_accepts_take_the_same_queries_however_many_journeys_there_are(library, count_queries):
    counts = []
    for weeks, journeys in enumerate([2, 20]):
        for number in range(journeys):
            library.journey("Join", "Renew", name=f"{weeks}-{number}", approved=True)
        text = f"Scenario: Renew\nWhen I renew for {weeks} weeks"
        proposal = library.mutate(PROPOSE_UPDATE, scenario="Renew", text=text)["proposal"]
        counts.append(
            (await count_queries(library, LISTS), await count_queries(library, PROPOSAL_ACCEPT, id=proposal["id"]))
        )
    assert counts[0] == counts[1]
    assert 0 < counts[0][0] < 20
