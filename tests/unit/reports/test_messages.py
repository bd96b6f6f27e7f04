import json

import pytest

from wayline.service.core.errors import BadFiles
from wayline.service.core.reports.read import read_report


@pytest.fixture(scope="module")
def kit(corpora):
    return {file.stem: file.read_bytes() for file in (corpora / "compatibility-kit").glob("*/*.ndjson")}


def outside_errors(result):
    return [str(error) for error in result.outside_errors]


def read(content):
    return read_report("a.ndjson", content)


def messages(content, kind):
    return [envelope[kind] for envelope in map(json.loads, content.splitlines()) if kind in envelope]


def test_every_stream_of_the_kit_has_its_own_verdict_and_one_result_for_each_test_case(kit):
    assert len(kit) > 40
    for name, content in kit.items():
        report = read(content)
        assert (report.result == "passed") == messages(content, "testRunFinished")[0]["success"], name
        assert "the runner says" not in "".join(outside_errors(report)), name
        assert len(report.scenarios) == len(messages(content, "testCase")), name
        assert sum(each.attempts for each in report.scenarios) == len(messages(content, "testCaseStarted")), name


@pytest.mark.parametrize(
    ("name", "statuses"),
    [
        ("all-statuses", "passed failed pending skipped undefined ambiguous"),
        ("failedish-combinations", "ambiguous ambiguous ambiguous failed pending undefined ambiguous failed skipped"),
        ("hooks-conditional", "failed failed passed"),
        ("skipped-failing-hook", "failed"),
        ("retry", "passed passed passed failed"),
        ("empty", "passed"),
    ],
)
def test_a_scenario_takes_the_worst_status_of_its_steps_and_hooks(kit, name, statuses):
    assert [each.status for each in read(kit[name]).scenarios] == statuses.split()


def test_retries_are_one_result_with_its_attempts(kit):
    assert [each.attempts for each in read(kit["retry"]).scenarios] == [1, 2, 3, 3]


def test_a_row_has_its_line_values_tags_and_steps(kit):
    row = read(kit["examples-tables"]).scenarios[2]
    lines = messages(kit["examples-tables"], "source")[0]["data"].split("\n")
    assert (row.path, row.tags, row.status) == (
        "samples/examples-tables/examples-tables.feature",
        ["@failing"],
        "failed",
    )
    assert list(row.example.values()) == [cell.strip() for cell in lines[row.line - 1].split("|")[1:-1]]
    assert [(step.keyword.strip(), step.status) for step in row.parts] == [
        ("Given", "passed"),
        ("When", "passed"),
        ("Then", "failed"),
    ]
    assert row.error == row.parts[2].error is not None
    assert row.duration_ms == 3


@pytest.mark.parametrize(
    ("name", "error"),
    [("global-hooks-afterall-error", "AfterAll hook went wrong"), ("test-run-exception", "Whoops!")],
)
def test_a_failure_outside_any_scenario_fails_the_run(kit, name, error):
    assert outside_errors(read(kit[name])) == [error]


def test_a_stream_that_stops_early_never_passes(kit):
    lines = kit["minimal"].splitlines()
    started = next(index for index, line in enumerate(lines) if b'{"testCaseStarted"' in line)
    for end in range(started + 1, len(lines) - 1):
        report = read(b"\n".join(lines[:end]))
        assert ([each.status for each in report.scenarios], report.result) == (["unknown"], "failed")
    assert outside_errors(read(b"\n".join(lines[:-1]))) == ["the report stops before the run finished"]


def test_scenarios_that_an_aborted_run_never_started_are_unknown(kit):
    aborted = kit["retry"][: kit["retry"].index(b'{"testCaseStarted"')]
    assert [each.status for each in read(aborted).scenarios] == ["unknown"] * 4


def test_attachments_are_kept_only_when_asked_for(kit):
    def media_types(**options):
        scenarios = read_report("a.ndjson", kit["attachments"], **options).scenarios
        return {each.media_type for scenario in scenarios for part in scenario.parts for each in part.attachments}

    assert (media_types(), "application/pdf" in media_types(attachments=True)) == (set(), True)


def test_joined_streams_whose_ids_collide_are_all_kept(kit):
    assert (
        read(kit["retry"] + kit["minimal"]).scenarios == read(kit["retry"]).scenarios + read(kit["minimal"]).scenarios
    )


def test_a_byte_order_mark_crlf_and_unknown_messages_change_nothing(kit):
    saved = b'\xef\xbb\xbf{"novelty": {}}\r\n\r\n' + kit["retry"].replace(b"\n", b"\r\n")
    assert read(saved) == read(kit["retry"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "a.ndjson: this file holds no test run"),
        (b'{"meta": {}}\n{"testRun', "a.ndjson:2:2: .* broken or cut short"),
        (b"<testsuite/>", "a.ndjson:1:1: this is not Cucumber Messages or Cucumber JSON, but XML"),
        (b"PK\x03\x04\xff", "a.ndjson: this is a zip archive; unpack it"),
        (b'\n{"testCaseStarted": {"id": "1", "testCaseId": "7"}}', "a.ndjson:2: .* '7' is missing"),
        (b'{"pickle": 3}', "a.ndjson:1: .* wrong form"),
        (b'[{"colour": "red"}]', "this is not Cucumber JSON: 'elements' is missing"),
        (b'{\r\n  "result": "passed"\r\n}', "a.ndjson:1:1: this is one object, but Cucumber JSON is an array"),
        (b"[" * 100_000, "this is not Cucumber JSON"),
    ],
    ids=range(9),
)
def test_what_is_no_report_is_refused_with_its_place(content, message):
    with pytest.raises(BadFiles, match=message):
        read(content)
