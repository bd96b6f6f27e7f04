from wayline.service.client.operations.proposals import PROPOSAL_ACCEPT, PROPOSE_UPDATE

LISTS = [
    """{ journeys(first: 200) { nodes {
      steps { name changed scenario { path text journeys { name } } pinned { text } }
      readiness { ready } latestExecution { result } unresolvedFeedback { text }
    } } }""",
    "{ journeys(first: 200) { nodes { actions { enabled } } } }",
    "{ scenarios { nodes { implemented feature { text scenarios { name } } } } }",
    "{ proposals { nodes { conflict wouldGoStale { name } waitingJourneys { name } actions { enabled } } } }",
]


async def test_lists_and_accepts_take_the_same_queries_however_many_journeys_there_are(library, count_queries):
    counts = []
    for weeks, journeys in enumerate([2, 20]):
        for number in range(journeys):
            library.journey("Join", "Renew", name=f"{weeks}-{number}", approved=True)
        text = f"Scenario: Renew\nWhen I renew for {weeks} weeks"
        proposal = library.mutate(PROPOSE_UPDATE, scenario="Renew", text=text)["proposal"]
        lists = [await count_queries(library, query) for query in LISTS]
        counts.append((lists, await count_queries(library, PROPOSAL_ACCEPT, id=proposal["id"])))
    assert counts[0] == counts[1]
    assert all(0 < count < 12 for count in counts[0][0])
