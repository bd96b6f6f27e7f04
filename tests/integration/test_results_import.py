import json
import subprocess
import sys

import psycopg
import pytest

from tests.fixtures.monitors import monitor_file
from tests.fixtures.suites import write_suite
from wayline.service.client.operations.promises import PROMISE, PROMISES
from wayline.service.client.operations.results import LAST_RESULTS, RESULTS_IMPORT
from wayline.service.core.results.history import KEPT_RESULTS

LOANS = """\
@promise:LOANS
Feature: Loans
  Background:
    Given the library is open

  @promise:BORROW
  Scenario: Borrow
    When I borrow a book
    Then it is on my shelf

  @wip @wip-owner:desk @wip-since:2020-01-01
  Scenario: Renew
    When I renew a loan

  Scenario Outline: Keep it <days> days
    When I keep it <days> days
    Examples:
      | days |
      | 1    |
    @promise:FINES
    Examples:
      | days |
      | 30   |
"""
PATH = "suite/src/features/loans.feature"
OPEN = "the library is open"
BORROW = {"name": "Borrow", "steps": [OPEN, "I borrow a book", "it is on my shelf"]}
RENEW = {"name": "Renew", "steps": [OPEN, "I renew a loan"]}
SHORT, LONG = ({"name": f"Keep it {days} days", "steps": [OPEN, f"I keep it {days} days"]} for days in (1, 30))


@pytest.fixture
def loans(project):
    project.push({PATH: LOANS})
    return project


def reports(*results, **report):
    common = {"path": PATH, "feature": "Loans", "status": "PASSED"}
    return [{"scenarios": [common | result for result in results], **report}]


def send(project, *results, os="linux", **report):
    return project.mutate(RESULTS_IMPORT, reports=reports(*results, **report), os=os)


def last(project, *fields, **filters):
    nodes = project.get(LAST_RESULTS, **filters)["nodes"]
    return sorted((it["scenario"]["name"], *(it[field] for field in fields or ["status"])) for it in nodes)


def marks(project):
    nodes = project.get("{ scenarios { nodes { name implementedMark } } }")["nodes"]
    return [it["name"] for it in nodes if it["implementedMark"]]


def test_results_are_kept_by_system_and_pass_and_passing_ones_are_marked(loans):
    assert send(loans, BORROW | {"status": "FAILED", "error": "no\x00book"}, RENEW, os="windows")["markedCount"] == 1
    send(loans, BORROW | {"status": "SKIPPED"})
    assert last(loans, "os", "passName", "status", "error") == [
        ("Borrow", "linux", "gating", "SKIPPED", None),
        ("Borrow", "windows", "gating", "FAILED", "no\ufffdbook"),
        ("Renew", "windows", "wip", "PASSED", None),
    ]
    assert marks(loans) == ["Renew"]
    assert last(loans, scenarioId="Borrow", os="windows") == [("Borrow", "FAILED")]
    send(loans, BORROW, os="Windows")
    assert last(loans, scenarioId="Borrow", os="WINDOWS") == [("Borrow", "PASSED")]


def test_a_second_import_changes_nothing_even_after_newer_news(loans):
    first = send(loans, BORROW, {"name": "Gone", "steps": []})
    send(loans, BORROW | {"status": "FAILED"})
    loans.mutate('mutation { scenarioMark(id: "Borrow", implemented: false) { errors { code } } }')
    again = send(loans, BORROW, {"name": "Gone", "steps": []})
    assert (again["changed"], again["resultImport"]) == (False, first["resultImport"])
    assert (last(loans), marks(loans)) == ([("Borrow", "FAILED")], [])


def test_results_that_came_before_their_feature_attach_when_imported_again(project):
    early = send(project, BORROW)["resultImport"]
    assert [it["reason"] for it in early["unmatched"]] == ["the project has no feature of this path or name"]
    project.push({PATH: LOANS})
    again = send(project, BORROW)
    assert (again["changed"], again["resultImport"]["id"], last(project)) == (True, early["id"], [("Borrow", "PASSED")])


def test_an_older_run_neither_replaces_nor_marks_and_a_fast_clock_blocks_nothing(loans):
    send(loans, BORROW | {"status": "FAILED"}, startedAt="2999-01-01T00:00:00Z")
    send(loans, BORROW, startedAt="2020-01-01T00:00:00Z")
    assert (last(loans), marks(loans)) == ([("Borrow", "FAILED")], [])
    send(loans, BORROW)
    assert (last(loans), marks(loans)) == ([("Borrow", "PASSED")], ["Borrow"])


def test_paths_from_any_folder_match_but_a_stranger_of_the_same_file_name_does_not(loans):
    paths = ["loans.feature", "/ci/repo/" + PATH, "../features/loans.feature", "build/test/features/loans.feature"]
    strangers = [
        {"path": "bank/loans.feature", "feature": "Mortgages"},
        {"path": "user-journey-tests/features/a.feature"},
    ]
    imported = send(loans, *(BORROW | {"path": it, "line": 99} for it in paths), *(BORROW | it for it in strangers))
    assert [it["path"] for it in imported["resultImport"]["unmatched"]] == [it["path"] for it in strangers]
    assert last(loans, "rowsPassed") == [("Borrow", 4)]


def test_of_two_features_that_fit_the_longer_shared_path_wins_and_a_tie_is_reported(project):
    project.push({"shop/a/loans.feature": LOANS, "shop/b/loans.feature": LOANS})
    imported = send(project, BORROW | {"path": "out/b/loans.feature"}, BORROW | {"path": "loans.feature"})
    assert "several features" in imported["resultImport"]["unmatched"][0]["reason"]
    assert [it["scenario"]["path"] for it in project.get(LAST_RESULTS)["nodes"]] == ["shop/b/loans.feature"]


def test_namesakes_are_told_apart_by_their_steps_when_lines_have_shifted(project):
    project.push({PATH: "Feature: Loans\n Scenario: Same\n  Given a\n Scenario: Same\n  Given b\n"})
    send(project, {"name": "Same", "line": 2, "steps": ["b"]})
    assert [it["scenario"]["line"] for it in project.get(LAST_RESULTS)["nodes"]] == [4]


def test_fewer_steps_than_the_scenario_is_no_pass(loans):
    send(loans, BORROW | {"steps": BORROW["steps"][:2]})
    ((_, status, error),) = last(loans, "status", "error")
    assert (status, marks(loans)) == ("UNDEFINED", [])
    assert 'stops before "it is on my shelf"' in error


def test_an_outline_takes_its_worst_row_and_is_marked_only_when_every_row_passed(loans):
    send(loans, SHORT, LONG | {"status": "FAILED", "attempts": 3})
    assert last(loans, "status", "rowsRun", "rowsPassed", "attempts") == [("Keep it <days> days", "FAILED", 2, 1, 3)]
    assert send(loans, SHORT, SHORT)["markedCount"] == 0
    assert send(loans, SHORT, LONG)["markedCount"] == 1


def test_shards_add_up_in_any_order_and_a_promise_on_one_block_stands_alone(loans):
    send(loans, BORROW)
    assert send(loans, LONG)["markedCount"] == 0
    assert last(loans, "rowsRun", "rowsMissing")[1] == ("Keep it <days> days", 1, 1)
    assert (statuses(loans)["FINES"], statuses(loans)["LOANS"]) == ("KEPT", "UNPROVEN")
    send(loans, SHORT | {"status": "FAILED"}, startedAt="2020-01-01T00:00:00Z")
    rows = [{"example": "days: 1", "status": "FAILED"}, {"example": "days: 30", "status": "PASSED"}]
    assert last(loans, "status", "rows")[1] == ("Keep it <days> days", "FAILED", rows)
    assert (statuses(loans)["FINES"], statuses(loans)["LOANS"]) == ("KEPT", "BROKEN")
    (promised,) = loans.get(PROMISE, id="FINES")["scenarios"]
    assert [it["status"] for it in promised["lastResults"]] == ["PASSED"]
    assert (send(loans, SHORT)["markedCount"], statuses(loans)["LOANS"]) == (1, "KEPT")


def test_what_a_filter_left_out_or_an_abort_cut_off_keeps_its_result(loans):
    send(loans, BORROW | {"status": "FAILED"}, SHORT, LONG | {"status": "FAILED"})
    left_out = [result | {"status": "SKIPPED"} for result in (BORROW, RENEW, SHORT)]
    send(loans, *left_out, LONG, passName="gating")
    send(loans, BORROW | {"status": "UNKNOWN"})
    assert last(loans) == [("Borrow", "FAILED"), ("Keep it <days> days", "PASSED")]


def test_a_run_of_behave_with_tags_does_not_erase_the_failure_of_another_scenario(project):
    write_suite(project.folder, "behave")
    project.cli("push")
    broken = project.cli.write("BROKEN", "")
    for options in ([], ["--tags", "@smoke"]):
        behave = [sys.executable, "-m", "behave", "--format", "json", "--outfile", "report.json", *options]
        subprocess.run(behave, cwd=project.folder, capture_output=True)
        project.cli("results", "import", "report.json")
        broken.unlink(missing_ok=True)
    assert last(project) == [("Borrow a book", "PASSED"), ("Return a book", "FAILED")]


def test_an_outlines_result_from_the_first_release_stands_for_each_row_until_that_has_its_own(loans, deployment):
    imported = send(loans, SHORT, LONG | {"status": "FAILED"})["resultImport"]["id"]
    with psycopg.connect(deployment.settings["WAYLINE_DATABASE_URL"]) as database:
        database.execute("UPDATE last_results SET stored_rows = '[]' WHERE import_id = %s", [imported])
    send(loans, SHORT)
    assert (last(loans, "status", "rowsPassed"), statuses(loans)["FINES"]) == (
        [("Keep it <days> days", "FAILED", 1)],
        "BROKEN",
    )


def test_a_report_that_lists_no_steps_can_pass(loans):
    assert send(loans, BORROW | {"steps": [], "listsSteps": False})["markedCount"] == 1


def test_history_shows_what_is_flaky_slower_and_failing_and_has_a_limit(loans):
    for run, commit in enumerate(["aaa", "aaa", "bbb", "ccc"]):
        results = [
            BORROW | {"status": "FAILED" if run == 0 else "PASSED"},
            RENEW | {"status": "FAILED" if run > 1 else "PASSED"},
            SHORT | {"durationMs": 3000 if run > 1 else 1000},
            LONG | {"status": "UNDEFINED"},
        ]
        loans.mutate(RESULTS_IMPORT, reports=reports(*results), os="linux", commitSha=commit)
    found = loans.acting_as("viewer").cli.json("results", "flaky")
    assert [(it["scenario"]["name"], it["flakyCommit"]) for it in found["flaky"]] == [("Borrow", "aaa")]
    assert [(it["usualDurationMs"], it["recentDurationMs"]) for it in found["slower"]] == [(1000, 3000)]
    assert [it["failingSinceCommit"] for it in found["failing"]] == ["bbb", "aaa"]
    said = loans.cli("results", "flaky").stdout
    assert all(part in said for part in ("failed on commit aaa", "from 1.00s to 3.00s", "failing since commit bbb"))
    assert loans.get("{ scenarios(trend: FLAKY) { nodes { name } } }")["nodes"] == [{"name": "Borrow"}]
    for run in range(KEPT_RESULTS):
        send(loans, BORROW | {"durationMs": run})
    history = loans.cli.json("results", "history", "Borrow")
    assert [it["durationMs"] for it in history] == list(reversed(range(KEPT_RESULTS)))
    assert last(loans, trend="FLAKY") == []


def test_a_scenario_that_left_wip_loses_its_old_wip_result(loans):
    send(loans, RENEW | {"status": "UNDEFINED"})
    loans.push({PATH: LOANS.replace("@wip @wip-owner:desk @wip-since:2020-01-01", "")})
    send(loans, RENEW)
    assert last(loans, "passName", "status") == [("Renew", "gating", "PASSED")]


def test_only_editors_import_and_no_other_project_sees_the_results(loans, deployment, tmp_path):
    assert loans.acting_as("agent").refused(RESULTS_IMPORT, reports=reports(BORROW), os="linux")["code"] == "FORBIDDEN"
    assert loans.refused(RESULTS_IMPORT, reports=reports(), os="linux")["field"] == "reports"
    assert loans.refused(RESULTS_IMPORT, reports=reports(BORROW), os="x" * 5000)["field"] == "os"
    send(loans.acting_as("editor"), BORROW)
    other = deployment.new_project(tmp_path / "other")
    assert (len(last(loans)), last(other), other.get(PROMISES)["nodes"]) == (1, [], [])


def statuses(project):
    return {it["id"]: it["status"] for it in project.get(PROMISES)["nodes"]}


def test_a_promise_follows_its_gating_scenarios_on_every_system(loans):
    assert statuses(loans) == {"BORROW": "UNPROVEN", "FINES": "UNPROVEN", "LOANS": "UNPROVEN"}
    send(loans, BORROW, RENEW | {"status": "FAILED"}, SHORT, LONG)
    assert set(statuses(loans).values()) == {"KEPT"}
    send(loans, BORROW | {"status": "FAILED"}, os="windows")
    assert statuses(loans) == {"BORROW": "BROKEN", "FINES": "KEPT", "LOANS": "BROKEN"}
    loans.push({PATH: LOANS.replace("a book", "a film")})
    assert statuses(loans)["BORROW"] == "UNPROVEN"
    assert last(loans, "outdated", scenarioId="Borrow") == [("Borrow", True)] * 2


def test_promises_are_only_what_tags_name_and_come_in_pages(loans):
    quoted = 'Feature: F\n Scenario: S\n  Given a file\n   """\n   @promise:QUOTED\n   """\n @promise:-\n Scenario: T\n'
    loans.push({"quoted.feature": quoted})
    page = loans.get("{ promises(first: 2) { nodes { id } totalCount pageInfo { endCursor } } }")
    rest = loans.get(PROMISES, after=page["pageInfo"]["endCursor"])["nodes"]
    assert ([it["id"] for it in page["nodes"] + rest], page["totalCount"]) == (["BORROW", "FINES", "LOANS"], 3)
    assert [it["id"] for it in loans.get(PROMISES, search="renew")["nodes"]] == ["LOANS"]
    assert loans.post(PROMISE, id="borrow")["errors"][0]["extensions"]["code"] == "NOT_FOUND"


def test_a_promise_shows_its_results_journeys_monitors_and_wip_age(loans):
    journey = loans.journey("Borrow", name="Take a book home", approved=True)
    source = f'source = {{ journeyId = "{journey["id"]}", journeyName = "Take a book home", version = 1 }}'
    loans.push(monitor_file("borrow", metadata=source))
    send(loans, BORROW | {"attempts": 2})
    wip = loans.get(PROMISE, id="@promise:LOANS")["oldestWip"]
    assert (wip["owner"], wip["since"], wip["ageInDays"] > 1800) == ("desk", "2020-01-01", True)
    shown = loans.cli("promise", "show", "LOANS").stdout
    for part in (
        "passed: linux, gating",
        "2 attempts",
        " days, desk",
        "Take a book home (approved)",
        "borrow (no runner)",
    ):
        assert part in shown
    listed = loans.cli("promise", "list").stdout.splitlines()
    assert [line.split() for line in listed[1:3]] == [
        ["BORROW", "kept", "1", "1", "1"],
        ["FINES", "unproven", "1", "0", "0"],
    ]


def test_the_command_imports_a_bundle_once_and_reports_what_matched_nothing(loans):
    def element(name, steps):
        return {"name": name, "line": 1, "steps": [{"name": it, "result": {"status": "passed"}} for it in steps]}

    for name, results in {"gating": [BORROW, {"name": "Gone", "steps": []}], "wip": [RENEW]}.items():
        feature = {"uri": "features/loans.feature", "name": "Loans", "elements": [element(**it) for it in results]}
        loans.cli.write(f"out/{name}/cucumber.json", json.dumps([feature]))
    loans.cli.write("out/evidence.json", '{"schema_version": 1, "os": "macos", "commit_sha": "abc", "new": 1}')
    said = loans.cli("results", "import", "out").stdout
    assert "Imported 2 results from macos, and marked 2 scenarios" in said
    assert "features/loans.feature:1: Gone" in said
    assert loans.cli.json("results", "import", "out/evidence.json")["changed"] is False
    listed = loans.cli.json("results", "list")
    assert [(it["passName"], it["source"]["commitSha"]) for it in listed] == [("gating", "abc"), ("wip", "abc")]
