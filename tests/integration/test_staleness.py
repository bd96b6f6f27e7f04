"""What waits for a person between a changed scenario and production: outdated tests, and blocked generations."""

from tests.fixtures.project import LIBRARY
from wayline.service.client.operations.pushes import PUSH_FROM_COMMIT

LOANS = "features/loans.feature"


def _inbox(project):
    return project.get("{ inbox { nodes { kind title detail } } }")["nodes"]


def test_a_blocked_generation_fails_its_job_stops_a_shipment_and_waits_in_the_inbox(library):
    library.push({"wayline.toml": '[target]\nbaseUrl = "https://library.test/"'})
    library.journey("Join", name="Joining", approved=True)

    shipment = library.cli.json("journey", "ship", "Joining", "--model", "rules", status=1)

    assert (shipment["shipped"], shipment["test"]["status"], shipment["promotions"]) == (False, "BLOCKED", [])
    job = library.finished(shipment["test"]["job"]["id"])
    assert (job["status"], job["outcome"]["accepted"]) == ("FAILED", False)
    (item,) = _inbox(library)
    assert (item["kind"], item["title"]) == ("BLOCKED_TEST", "Joining")
    assert "no script performs 2 steps" in item["detail"]
    first_release = "query ($search: String!, $first: Int! = 60, $after: String) {\n"
    first_release += "  inbox(search: $search, first: $first, after: $after) { nodes { kind } }\n}"
    assert library.get(first_release, search="")["nodes"] == []


def test_a_push_names_the_promises_that_gain_lose_or_change_a_scenario(library):
    def touched(text):
        return library.mutate(PUSH_FROM_COMMIT, changes=library.changes({LOANS: text}))["promisesTouched"]

    text = LIBRARY[LOANS].replace("  Scenario: Renew", "  @promise:A\n  Scenario: Renew")
    text = text.replace("  Scenario: Return", "  @promise:B\n  Scenario: Return")
    assert touched(text) == ["A", "B"]
    text = text.replace("due later", "due soon").replace("on my shelf", "in my bag")
    assert touched(text) == ["A"]
    assert touched(text.replace("@promise:B", "")) == ["B"]
