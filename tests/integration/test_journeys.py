import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.fixtures.project import LIBRARY
from wayline.service.client.operations import journeys as operations
from wayline.service.client.operations.journeys import JOURNEY, JOURNEY_APPROVE, JOURNEY_RENAME, JOURNEY_SAVE, JOURNEYS

LOANS = "features/loans.feature"
FEEDBACK = "query ($id: ID!) { journey(id: $id) { feedback { nodes { kind resolved stepName } } } }"


def names(journey):
    return [step["name"] for step in journey["steps"]]


@pytest.mark.quick
def test_a_journey_is_saved_listed_shown_approved_and_archived_by_command(library):
    cli, steps = library.cli, [{"scenarioId": it["id"]} for it in library.scenarios()[2:4]]
    cli.write("j.json", json.dumps({"name": "Out and in", "persona": "Member", "steps": steps}).encode("utf-8-sig"))
    saved = cli.json("journey", "save", "j.json")
    assert (saved["status"], saved["version"], names(saved)) == ("DRAFT", 1, ["Return", "Join"])
    assert cli.json("journey", "approve", saved["id"][:8])["status"] == "APPROVED"
    assert cli.json("journey", "save", "j.json", "--journey-id", saved["id"])["status"] == "APPROVED"
    assert "Out and in · Member · APPROVED v1" in cli("journey", "show", "Out and in").stdout
    cli("journey", "archive", "Out and in")
    assert cli.json("journey", "list") == []
    assert cli.json("journey", "restore", "Out and in")["status"] == "DRAFT"


@pytest.mark.parametrize(
    ("text", "message"),
    [('{\n"name": }', "j.json:2:9: this is not JSON"), ('{"name": "A", "steps": [3]}', "persona is missing")],
)
def test_a_bad_journey_file_names_place_and_cause(library, text, message):
    library.cli.write("j.json", text)
    assert message in library.cli("journey", "save", "j.json", status=2).stderr


def test_a_file_printed_before_anothers_edit_cannot_overwrite_it(library):
    journey = library.journey("Join")
    library.cli.write("j.json", json.dumps(journey))
    library.mutate(JOURNEY_RENAME, id=journey["id"], version=1, name="Theirs")
    assert (
        "is at version 2, not 1" in library.cli("journey", "save", "j.json", "--journey-id", "Theirs", status=1).stderr
    )


@pytest.mark.parametrize(
    ("step", "message"),
    [({}, "step 2: a step has either"), ({"scenarioId": "Fly"}, "step 2: this project has no scenario 'Fly'")],
)
def test_a_bad_step_is_refused_by_its_position(library, step, message):
    content = {"name": "A", "persona": "B", "steps": [{"scenarioId": "Join"}, step]}
    assert message in library.refused(JOURNEY_SAVE, input=content)["message"]
    assert library.get(JOURNEYS)["nodes"] == []


@pytest.mark.parametrize(
    ("arguments", "steps", "kind"),
    [
        (["move", 3, 1], ["Return", "Join", "Borrow"], "REORDER"),
        (["remove", 2], ["Join", "Return"], "REMOVE_STEP"),
        (["replace", 2, "Renew"], ["Join", "Renew", "Return"], "REPLACE_WITH"),
        (["add", "Renew", "--before", 3], ["Join", "Borrow", "Renew", "Return"], "ADD_BEFORE"),
        (["add", "Leave"], ["Join", "Borrow", "Return", "Leave"], "ADD_AFTER"),
        (["rename", "Other"], ["Join", "Borrow", "Return"], "RENAME"),
    ],
)
def test_an_edit_applies_at_once_as_resolved_feedback_and_can_be_undone(library, arguments, steps, kind):
    before = library.journey("Join", "Borrow", "Return", approved=True)
    edited = library.cli.json("journey", arguments[0], before["id"], *arguments[1:])
    assert (names(edited), edited["status"], edited["version"]) == (steps, "DRAFT", 2)
    assert [(it["kind"], it["resolved"]) for it in library.get(FEEDBACK, id=before["id"])["feedback"]["nodes"]] == [
        (kind, True)
    ]
    undone = library.mutate(operations.JOURNEY_UNDO, id=before["id"], version=2)["journey"]
    assert (undone["name"], undone["steps"], undone["version"]) == (before["name"], before["steps"], 3)


def test_undo_goes_back_edit_by_edit_and_versions_can_be_compared(library):
    id = library.journey("Join", "Borrow", "Return")["id"]
    library.mutate(operations.JOURNEY_MOVE_STEP, id=id, version=1, position=1, to=3)
    library.mutate(operations.JOURNEY_REPLACE_STEP, id=id, version=2, position=1, step={"scenarioId": "Renew"})
    compared = library.cli.json("journey", "diff", id, 1)
    assert sorted((it["name"], it["change"]) for it in compared if it["name"] in {"Borrow", "Renew"}) == [
        ("Borrow", "REMOVED"),
        ("Renew", "ADDED"),
    ]
    assert [it["change"] for it in compared].count("MOVED") == 1
    assert names(library.cli.json("journey", "undo", id)) == ["Borrow", "Return", "Join"]
    assert names(library.cli.json("journey", "undo", id)) == ["Join", "Borrow", "Return"]
    assert "no edit to undo" in library.refused(operations.JOURNEY_UNDO, id=id, version=5)["message"]
    assert [it["version"] for it in library.cli.json("journey", "history", id)] == [5, 4, 3, 2, 1]


def test_comments_stay_unresolved_and_change_no_version(library):
    id = library.journey("Join", "Borrow", approved=True)["id"]
    library.cli("journey", "comment", id, "Cover fines", "--step", 2)
    journey = library.cli.json("journey", "comment", id, "Make it shorter", "--rescope")
    assert [(it["kind"], it["stepName"]) for it in journey["unresolvedFeedback"]] == [
        ("FREE_TEXT", "Borrow"),
        ("RESCOPE", None),
    ]
    assert (journey["status"], journey["version"]) == ("APPROVED", 1)


def test_of_edits_at_one_version_one_wins_and_the_rest_conflict(library):
    id = library.journey("Join")["id"]
    with ThreadPoolExecutor(10) as pool:
        answers = list(pool.map(lambda n: library.get(JOURNEY_RENAME, id=id, version=1, name=f"N{n}"), range(10)))
    (winner,) = [answer["journey"]["name"] for answer in answers if answer["journey"]]
    assert [answer["errors"][0]["code"] for answer in answers if answer["errors"]] == ["CONFLICT"] * 9
    assert library.get(JOURNEY, id=id)["name"] == winner


@pytest.mark.parametrize(
    ("old", "new", "stale"),
    [
        ("on my shelf", "in my bag", True),
        ("is open", "is busy", True),
        ("  Scenario: Borrow\n    When I borrow a book\n    Then it is on my shelf\n", "", True),
        ("# The main case", "# Reworded\n\n  @new", False),
        ("    When I borrow", "\t\tWhen  I borrow", False),
        ("Scenario: Borrow", "Scenario: Take out", False),
        ("due later", "due in a month", False),
    ],
    ids=["step", "background", "deletion", "comment and tag", "layout", "name", "another scenario"],
)
@pytest.mark.quick
def test_only_a_change_of_meaning_makes_approved_journeys_stale_and_flags_drafts(library, old, new, stale):
    approved, draft = library.journey("Join", "Borrow", approved=True), library.journey("Borrow", name="Draft")
    report = library.push({LOANS: LIBRARY[LOANS].replace(old, new)})
    assert [it["id"] for it in report["staleJourneys"]] == [approved["id"]] * stale
    approved, draft = (library.get(JOURNEY, id=it["id"]) for it in (approved, draft))
    assert (approved["status"], draft["status"]) == ("STALE" if stale else "APPROVED", "DRAFT")
    assert [step["changed"] for step in approved["steps"] + draft["steps"]] == [False, stale, stale]


def test_a_dry_run_lists_what_would_go_stale_and_changes_nothing(library):
    library.journey("Borrow", name="Take a book", approved=True)
    library.cli("pull")
    library.cli.write(LOANS, LIBRARY[LOANS].replace("on my shelf", "in my bag"))
    assert "Would go stale: Take a book" in library.cli("push", "--dry-run").stdout
    assert (library.get(JOURNEY, id="Take a book")["status"], library.content(LOANS)) == (
        "APPROVED",
        LIBRARY[LOANS].encode(),
    )
    assert "files.pushed" not in str(library.get("{ audit(first: 1) { nodes { kind } } }"))
    assert "Now stale: Take a book" in library.cli("push").stdout


def test_a_stale_journey_shows_the_change_and_is_pinned_anew_by_approval(library):
    id = library.journey("Borrow", approved=True)["id"]
    library.push({LOANS: LIBRARY[LOANS].replace("on my shelf", "in my bag")})
    shown = library.cli("journey", "show", id).stdout
    assert "-    Then it is on my shelf" in shown and "+    Then it is in my bag" in shown
    assert library.get("{ inbox { nodes { kind subjectId } } }")["nodes"] == [
        {"kind": "STALE_JOURNEY", "subjectId": id}
    ]
    again = library.mutate(JOURNEY_APPROVE, id=id)["journey"]
    assert (again["status"], again["version"], again["steps"][0]["changed"]) == ("APPROVED", 2, False)
    assert library.get("{ inbox { totalCount } }")["totalCount"] == 0


def test_a_deleted_scenario_blocks_approval_and_says_which(library):
    id = library.journey("Join", "Borrow")["id"]
    library.push({LOANS: None})
    assert "step 2 (Borrow) uses a deleted scenario" in library.refused(JOURNEY_APPROVE, id=id)["message"]


def test_readiness_names_the_missing_steps_and_filters_the_list(library):
    library.journey("Join", name="Ready")
    library.journey("Join", "Renew", name="Not yet", persona="Reader")
    library.journey(name="Empty")
    library.cli("scenario", "mark", "Renew", "--not-implemented")
    assert library.get(JOURNEY, id="Not yet")["readiness"] == {
        "ready": False,
        "missing": [{"position": 2, "name": "Renew"}],
    }
    for wanted, found in [
        ({"implemented": True}, ["Ready"]),
        ({"implemented": False}, ["Empty", "Not yet"]),
        ({"persona": "reader"}, ["Not yet"]),
    ]:
        assert [it["name"] for it in library.get(JOURNEYS, **wanted)["nodes"]] == found
