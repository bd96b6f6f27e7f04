import json

import pytest

from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import parse_feature
from wayline.service.core.reports.completeness import held_to, path_for, pickle_for, step_texts
from wayline.service.core.reports.read import EmptyReport, read_report
from wayline.service.core.reports.rows import FeatureRows


def step(status, name="a step", **more):
    return {"keyword": "Given ", "name": name, "result": {"status": status, "duration": 2_000_000}} | more


def scenario(*steps, line=5, **more):
    return {"type": "scenario", "name": "Borrow", "line": line, "steps": list(steps)} | more


def read(*elements, **feature):
    feature = {"uri": "features/loans.feature", "name": "Loans", "elements": list(elements)} | feature
    return read_report("cucumber.json", json.dumps([feature]).encode()).scenarios


def test_a_background_belongs_to_the_scenario_after_it_alone():
    failed, passed = ({"type": "background", "steps": [step(status)]} for status in ("failed", "passed"))
    results = read(failed, scenario(step("skipped")), passed, scenario(step("passed"), line=9))
    assert [(each.status, len(each.steps), each.duration_ms) for each in results] == [
        ("failed", 2, 4),
        ("passed", 2, 4),
    ]


HOOK = {"result": {"status": "failed", "error_message": "no \0database \ud800"}}


@pytest.mark.parametrize(
    "elements",
    [
        [scenario(step("skipped"), before=[HOOK])],
        [scenario(step("passed"), after=[HOOK])],
        [scenario(step("passed", after=[HOOK]))],
        [scenario(step("passed"), HOOK | {"keyword": "After", "hidden": True})],
        [{"type": "background", "before": [HOOK], "steps": []}, scenario(step("skipped"))],
    ],
)
def test_a_failed_hook_fails_its_scenario_wherever_the_runner_puts_it(elements):
    (result,) = read(*elements)
    assert (result.status, str(result.error)) == ("failed", "no \ufffddatabase \ufffd")
    assert sum(not each.is_hook for each in result.parts) == 1


def test_a_scenario_written_again_after_failing_is_a_retry_but_an_outlines_next_row_is_not():
    failed, passed = step("failed"), step("passed")
    retried = read(scenario(failed), scenario(passed, line=9), scenario(failed), scenario(passed))
    assert [(each.line, each.status, each.attempts) for each in retried] == [(5, "passed", 3), (9, "passed", 1)]
    rows = read(scenario(failed, id="test_borrow[1]"), scenario(passed, id="test_borrow[2]"))
    assert [each.status for each in rows] == ["failed", "passed"]


def test_behaves_dialect_takes_the_same_shape():
    listed = {"keyword": "Given", "name": "a card", "location": "f/a.feature:3"}
    ran = listed | {"result": {"status": "error", "duration": 0.5, "error_message": ["one", "two"]}}
    (result,) = read(
        {"type": "background", "steps": [listed]},
        {"type": "scenario", "name": "B", "location": "f/a.feature:5", "tags": ["b"], "steps": [ran, listed]},
        uri=None,
        location="f/a.feature:1",
        tags=["a"],
    )
    assert (result.path, result.line, result.tags) == ("f/a.feature", 5, ["@a", "@b"])
    assert ([each.status for each in result.steps], result.duration_ms, str(result.error)) == (
        ["failed", "skipped"],
        500,
        "one\ntwo",
    )


def test_behaves_own_status_shows_a_failed_hook_but_does_not_hide_a_steps():
    hooked, missing = read(
        scenario(step("passed"), status="hook_error"), scenario(step("undefined"), status="error", line=9)
    )
    assert (hooked.status, str(hooked.error), missing.status) == ("failed", "a hook failed", "undefined")


@pytest.mark.parametrize("odd", [step("exploded"), {"name": "a step"}])
def test_a_step_with_no_known_status_is_no_pass(odd):
    assert read(scenario(step("passed"), odd))[0].status == "unknown"


@pytest.mark.parametrize(
    "uri", ["classpath:f/my%20loans.feature", "file:f/my%20loans.feature", ".\\f\\my loans.feature"]
)
def test_a_features_path_is_the_same_from_every_runner_and_system(uri):
    assert read(scenario(), uri=uri)[0].path == "f/my loans.feature"


OUTLINE = (
    "Feature: L\nBackground:\nGiven a card\nScenario: Borrow\nWhen I take <n>\nThen fine\nExamples:\n|n|\n|1|\n|2|"
)


def test_a_result_with_fewer_steps_than_its_scenario_is_no_pass():
    steps = [step("passed", name) for name in ("a card", "I take 2", "fine")]
    (whole,), (short,) = (read(scenario(*ran, line=4, after=[step("passed")])) for ran in (steps, steps[:2]))
    row = pickle_for(short, compile_pickles(parse_feature("a.feature", OUTLINE)))
    assert row.line == 10
    assert held_to(whole, step_texts(row)) == whole
    held = held_to(short, step_texts(row))
    assert (held.status, str(held.error)) == (
        "undefined",
        'the report has only 2 of this scenario\'s 3 steps; it stops before "fine"',
    )


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        (["loans.feature", "features/loans.feature", "x/features/loans.feature"], "features/loans.feature"),
        (["tests/features/loans.feature", "old-features/loans.feature"], "tests/features/loans.feature"),
        (["a/features/loans.feature", "b/features/loans.feature"], None),
    ],
)
def test_a_result_names_a_feature_only_if_one_path_fits(paths, expected):
    assert path_for(read(scenario())[0], paths) == expected


@pytest.mark.parametrize("stated", ["failed", "error", "untested", "cleanup_error"])
def test_a_feature_that_behave_did_not_finish_fails_the_run_though_its_listed_scenarios_passed(stated):
    feature = {"location": "a.feature:1", "name": "Loans", "status": stated, "elements": [scenario(step("passed"))]}
    assert read_report("a.json", json.dumps([feature]).encode()).result == "failed"


def test_a_failure_in_one_playwright_project_is_not_retried_by_a_pass_in_another():
    features = [
        {"uri": "a.feature", "id": project, "elements": [scenario(step(status))]}
        for project, status in (("chromium-loans", "failed"), ("firefox-loans", "passed"))
    ]
    assert read_report("a.json", json.dumps(features).encode()).result == "failed"


def behat(*scenarios, **totals):
    suites = [{"features": [{"name": "L", "file": "a.feature", "scenarios": scenarios}]}]
    return read_report("a.json", json.dumps(totals | {"suites": suites}).encode())


def test_behats_failed_hook_and_fatal_error_are_no_pass():
    hooked = {"name": "Borrow", "status": "skipped", "failures": [{"message": "no database", "type": "setup"}]}
    assert [(each.status, str(each.error)) for each in behat(hooked, tests=1).scenarios] == [("failed", "no database")]
    passed = {"name": "Borrow", "status": "passed"}
    assert (behat(passed, tests=1).result, behat(passed).result) == ("passed", "failed")
    with pytest.raises(EmptyReport):
        behat()


def test_rows_that_share_a_line_and_their_steps_are_told_apart_by_number_or_values_or_in_turn():
    def claimed(*results):
        rows = FeatureRows(compile_pickles(parse_feature("a.feature", OUTLINE.replace("<n>", "some"))))
        return [rows.claim(result).example["n"] for result in results]

    (numbered,) = behat({"name": "Borrow #2", "status": "passed", "line": 4}, tests=1).scenarios
    labelled, bare = read(scenario(line=4, id="test_borrow[2]"), scenario(line=4))
    assert (claimed(numbered), claimed(labelled), claimed(bare, bare)) == (["2"], ["2"], ["1", "2"])
    assert held_to(numbered, ["a card"]).status == "passed"


def test_a_skip_of_the_same_scenario_does_not_replace_its_failure():
    assert [each.status for each in read(scenario(step("failed")), scenario(step("skipped")))] == ["failed", "skipped"]


@pytest.mark.parametrize(("stated", "expected"), [(None, "unknown"), ("skipped", "skipped")])
def test_a_scenario_that_behave_left_half_run_is_skipped_only_if_behave_says_so(stated, expected):
    steps = step("passed", location="a.feature:3"), {"name": "another", "location": "a.feature:4"}
    assert [each.status for each in read(scenario(*steps, status=stated))] == [expected]


def test_a_failure_in_behats_totals_fails_the_run_though_its_listed_scenarios_passed():
    suites = [{"features": [{"file": "a.feature", "scenarios": [{"name": "Borrow", "status": "passed"}]}]}]
    report = json.dumps({"tests": 2, "failed": 1, "suites": suites})
    assert read_report("behat.json", report.encode()).result == "failed"
