import pytest

from tests.fixtures.project import LIBRARY
from wayline.service.client.operations.scenarios import FEATURE, FEATURE_FREEZE, SCENARIO, SCENARIOS

LOANS, MEMBERS = "features/loans.feature", "features/members.feature"
RENEW = "  Scenario: Renew\n    When I renew a loan\n    Then it is due later\n"
WITHOUT_RENEW = LIBRARY[LOANS].replace(RENEW, "")


def ids(project, **filters):
    return {scenario["name"]: scenario["id"] for scenario in project.scenarios(**filters)}


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({LOANS: LIBRARY[LOANS].replace("due later", "due in a month")}, "Renew"),
        ({LOANS: LIBRARY[LOANS].replace("Scenario: Renew", "Scenario: Extend")}, "Extend"),
        ({LOANS: WITHOUT_RENEW + RENEW}, "Renew"),
        ({LOANS: WITHOUT_RENEW, MEMBERS: LIBRARY[MEMBERS] + RENEW}, "Renew"),
        ({LOANS: WITHOUT_RENEW, MEMBERS: LIBRARY[MEMBERS] + RENEW.replace("Renew", "Extend")}, "Extend"),
        ({LOANS: WITHOUT_RENEW, MEMBERS: LIBRARY[MEMBERS] + RENEW.replace("later", "much later")}, "Renew"),
        ({LOANS: None, "lending.feature": LIBRARY[LOANS]}, "Renew"),
    ],
    ids=["edited", "renamed", "reordered", "moved", "moved and renamed", "moved and edited", "file renamed"],
)
def test_a_scenario_keeps_its_id(library, files, name):
    before = ids(library)
    report = library.push(files)
    before[name] = before.pop("Renew")
    assert ids(library) == before
    assert (report["scenariosAdded"], report["scenariosRemoved"]) == (0, 0)


@pytest.mark.parametrize("returning", [{LOANS: LIBRARY[LOANS]}, {MEMBERS: LIBRARY[MEMBERS] + RENEW}])
def test_a_scenario_that_vanishes_is_kept_and_revives(library, returning):
    before = ids(library)
    library.push({LOANS: WITHOUT_RENEW})
    assert "Renew" not in ids(library)
    assert library.get(SCENARIO, id=before["Renew"])["deletedAt"]
    library.push(returning)
    assert ids(library) == before


def test_namesakes_and_unnamed_scenarios_are_all_kept_and_told_apart(project):
    def push(*steps):
        project.push(
            {"a.feature": "Feature: A\n" + "".join(f"Scenario: {name}\nWhen {step}\n" for name, step in steps)}
        )
        return [scenario["id"] for scenario in project.scenarios()]

    cash, card, one, two = push(("Pay", "I pay in cash"), ("Pay", "I use a credit card"), ("", "one"), ("", "two"))
    assert push(("Pay", "I use a debit card"), ("", "two"), ("", "one more")) == [card, two, one]
    assert project.get(SCENARIO, id=cash)["deletedAt"]


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("RENEW", {"Renew"}),
        ("shelf book", {"Borrow", "Return"}),
        ("@lending due", {"Renew"}),
        ("%", set()),
        ("\0", set()),
    ],
)
def test_search_reads_names_steps_and_tags_as_plain_text(library, words, found):
    assert set(ids(library, search=words)) == found


def test_a_scenario_is_found_by_prefix_name_or_place(library):
    renew = ids(library)["Renew"]
    assert {library.get(SCENARIO, id=it)["id"] for it in (renew[:8], "Renew", f"{LOANS}:13")} == {renew}
    library.push({MEMBERS: LIBRARY[MEMBERS] + RENEW})
    assert "fits more than one scenario" in library.cli("scenario", "show", "Renew", status=2).stderr


def test_implemented_follows_the_mark_then_the_feature_and_wip(library):
    library.push({MEMBERS: LIBRARY[MEMBERS].replace("  Scenario: Leave", "  @wip\n  Scenario: Leave")})
    assert set(ids(library, implemented=False)) == {"Leave"}
    library.cli("feature", "status", "loans.feature", "in-progress")
    library.cli("scenario", "mark", "Borrow")
    library.cli("scenario", "mark", "Join", "--not-implemented")
    assert set(ids(library, implemented=True)) == {"Borrow"}
    assert library.cli.json("scenario", "mark", "Join", "--clear")["implemented"]


def test_the_scenarios_that_no_journey_covers_are_listed(library):
    library.journey("Join", "Borrow")
    library.cli("journey", "archive", library.journey("Renew", name="Old")["id"])
    assert [it["name"] for it in library.cli.json("scenario", "list", "--uncovered")] == ["Renew", "Return", "Leave"]


def test_the_as_is_text_follows_until_the_feature_is_frozen(library):
    library.push({LOANS: WITHOUT_RENEW})
    assert library.get(FEATURE, id=LOANS)["asIsText"] == WITHOUT_RENEW
    library.cli("feature", "freeze", LOANS)
    library.push({LOANS: None, "moved.feature": LIBRARY[LOANS]})
    assert library.get(FEATURE, id="moved.feature")["asIsText"] == WITHOUT_RENEW
    assert "+  Scenario: Renew" in library.cli("feature", "diff", "moved.feature").stdout
    assert "was frozen" in library.refused(FEATURE_FREEZE, id="moved.feature")["message"]


def test_pages_neither_skip_nor_repeat_while_rows_are_added(library):
    query = "query ($after: String) { scenarios(first: 3, after: $after) { nodes { name } pageInfo { endCursor } } }"
    first = library.get(query)
    library.push({"features/a.feature": "Feature: A\nScenario: Early\n"})
    second = library.get(query, after=first["pageInfo"]["endCursor"])
    assert [it["name"] for it in first["nodes"] + second["nodes"]] == ["Borrow", "Renew", "Return", "Join", "Leave"]
    assert "not a cursor" in library.post(SCENARIOS, after="WzFd")["errors"][0]["message"]


def test_escape_sequences_in_names_never_reach_the_terminal(project):
    project.push({"a.feature": "Feature: A\nScenario: \x1b]0;title\x07 [/red]\n"})
    assert "\ufffd]0;title\ufffd [/red]" in project.cli("scenario", "list").stdout
