"""What the service makes of results: once each, in order of their start, with retention and evidence."""

import asyncio
import base64
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest

from tests.fixtures.monitors import PlayedRunner, ago, monitor_file
from wayline.service.client.operations.monitors import MONITOR, MONITOR_RUN, RUN, RUNS
from wayline.service.client.operations.runners import REQUEST_ANSWER, REQUEST_CLAIM, REQUEST_PROGRESS, RUN_REPORT

REQUEST = "query ($id: ID!) { runnerRequest(id: $id) { status progress answer error run { id triggeredBy } } }"


@pytest.fixture
def runner(project):
    project.push(monitor_file("home"))
    return PlayedRunner(project)


def state(project):
    return project.get(MONITOR, id="home")["states"][0]


def run_ids(project, **filters):
    return [run["id"] for run in project.get(RUNS, **filters)["nodes"]]


def stored_objects(deployment, project):
    return list(
        (deployment.home / "evidence" / project.get("{ viewer { project { id } } }")["project"]["id"]).glob("*")
    )


@pytest.mark.quick
def test_a_failed_run_shows_its_steps_line_and_evidence(project, runner, deployment):
    run = project.get(RUN, id=runner.report("home", "failed", steps=["home", "cart"]))
    assert [(step["name"], step["result"]) for step in run["steps"]] == [("home", "PASSED"), ("cart", "FAILED")]
    assert (run["scriptLine"], run["fileLine"], run["pageUrl"]) == (2, 15, "http://shop.test/")
    assert [project.request("GET", it["url"]).content for it in run["evidence"]] == [b"picture", b"heading"]
    assert not any(b"picture" in file.read_bytes() for file in stored_objects(deployment, project))


def test_a_run_sent_many_times_at_once_is_taken_once(project, runner, deployment):
    report = runner.run_of("home", "failed", skipped=2)
    with ThreadPoolExecutor(6) as pool:
        receipts = sorted(payload["receipt"] for payload in pool.map(runner.send, [report] * 6))
    assert receipts == ["ACCEPTED", *["DUPLICATE"] * 5]
    assert (state(project)["failedRuns"], state(project)["skippedRuns"]) == (1, 2)
    assert len(stored_objects(deployment, project)) == len(project.get(RUN, id=report["id"])["evidence"]) == 2


def test_results_that_arrive_together_each_get_their_own_receipt_state_and_retention(project, runner):
    project.push(monitor_file("cart") | {"wayline.toml": "[monitors]\npassedRunsKept = 2\n"})
    runners = [runner, PlayedRunner(project, "two")]
    sent = [(it, it.run_of(name)) for it in runners for name in ("home", "cart") for _ in range(3)]
    sent += [(runner, runner.run_of("cart", "failed")), (runner, runner.run_of("home", monitorId=str(uuid4())))]
    with ThreadPoolExecutor(len(sent)) as pool:
        receipts = [payload["receipt"] for payload in pool.map(lambda it: it[0].send(it[1]), sent)]
    assert receipts == [*["ACCEPTED"] * 13, None]
    cart = project.get(MONITOR, id="cart")["states"]
    assert [(it["passedRuns"], it["failedRuns"], bool(it["failingSince"])) for it in cart] == [
        (3, 1, True),
        (3, 0, False),
    ]
    assert run_ids(project) == [sent[position][1]["id"] for position in (12, 11, 10, 8, 7)]


def test_a_result_older_than_a_day_is_dropped(project, runner):
    assert runner.send(runner.run_of("home", startedAt=ago(hours=24, minutes=1)))["receipt"] == "TOO_OLD"
    assert [runner.report("home", startedAt=ago(hours=23))] == run_ids(project)


def test_failing_since_follows_the_order_in_which_runs_started_not_arrived(project, runner):
    times = [ago(minutes=minutes) for minutes in (50, 40, 30, 20, 10)]
    latest = runner.report("home", "failed", startedAt=times[4])
    for result, position, since in [("error", 3, 3), ("failed", 1, 1), ("passed", 2, 3), ("failed", 0, 3)]:
        runner.report("home", result, startedAt=times[position])
        assert state(project)["runId"] == latest
        assert datetime.fromisoformat(state(project)["failingSince"]) == datetime.fromisoformat(times[since])
    runner.report("home")
    monitor = project.get(MONITOR, id="home")
    assert (monitor["status"], monitor["failingSince"]) == ("PASSED", None)
    assert [it["result"][0] for it in monitor["recentResults"]] == list("FFPEFP")


def test_a_timestamp_from_the_future_does_not_pin_the_latest_result(project, runner):
    runner.report("home", "failed", startedAt=ago(days=-400))
    assert runner.report("home") == state(project)["runId"]


@pytest.mark.parametrize("days", [3, -3])
def test_the_times_of_a_runner_whose_clock_is_off_are_corrected(project, runner, days):
    report = runner.run_of("home", startedAt=ago(days=days, minutes=10))
    assert runner.send(report, sent_at=ago(days=days))["receipt"] == "ACCEPTED"
    age = datetime.now(UTC) - datetime.fromisoformat(state(project)["startedAt"])
    assert timedelta(minutes=9) < age < timedelta(minutes=11)


def test_passes_never_push_failures_out_and_evidence_goes_with_its_run(project, runner, deployment):
    project.push({"wayline.toml": "[monitors]\nfailedRunsKept = 2\npassedRunsKept = 3\n"})
    first = runner.run_of("home", "failed")
    runner.send(first)
    failures = [runner.report("home", result) for result in ("error", "failed")]
    passes = [runner.report("home") for _ in range(5)]
    assert run_ids(project) == (failures + passes[2:])[::-1]
    assert run_ids(project, result="ERROR", monitor="home", runner="one", search="no heading") == failures[:1]
    assert (run_ids(project, search="HOM one heading"), run_ids(project, search="home two")) == (failures[::-1], [])
    assert len(stored_objects(deployment, project)) == 4 + 2, "those of the runs, and of the incident's first failure"
    assert runner.send(first)["receipt"] == "DUPLICATE"


def test_no_evidence_is_kept_when_the_monitor_says_so(project, runner, deployment):
    project.push(monitor_file("home", spec="evidence = false"))
    run = project.get(RUN, id=runner.report("home", "failed"))
    assert (run["evidence"], run["pageUrl"], stored_objects(deployment, project)) == ([], None, [])


def test_nul_and_half_a_surrogate_pair_are_stored_harmlessly(project, runner):
    text = "a\x00b\ud83d"
    report = runner.run_of("home", "failed", steps=[text], output=text, evidence={"url": text, "snapshot": text})
    report["result"] |= {"error": {"message": text}, "blocked": [text]}
    assert runner.send(report)["receipt"] == "ACCEPTED"
    run = project.get(RUN, id=report["id"])
    snapshot = project.request("GET", run["evidence"][0]["url"]).text
    assert {run["output"], run["error"], run["steps"][0]["name"], *run["blocked"], snapshot} == {"a\ufffdb\ufffd"}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"evidence": {"screenshot": base64.b64encode(bytes(2 * 1024 * 1024 + 1)).decode()}}, "2 MiB"),
        ({"result": {"result": "passed", "durationMs": 2**40}}, "out of range"),
        ({"result": {"result": "fine", "durationMs": 1}}, "report.result.result"),
        ({"monitorVersion": 7}, "no version 7"),
    ],
)
def test_a_malformed_result_is_refused_with_its_cause(project, runner, fields, cause):
    assert cause in runner.send(runner.run_of("home") | fields)["errors"][0]["message"]
    assert run_ids(project) == []


def test_a_runner_cannot_speak_for_another_runner_or_project(project, runner, deployment, tmp_path):
    other = PlayedRunner(project, "other")
    (request,) = project.mutate(MONITOR_RUN, id="home", runner="one")["requests"]
    assert other.project.refused(REQUEST_CLAIM, id=request["id"])["code"] == "NOT_FOUND"
    assert other.send(other.run_of("home", requestId=request["id"]))["errors"][0]["code"] == "NOT_FOUND"
    assert project.get(RUN, id=other.report("home", runner="one"))["runner"]["name"] == "other"

    stranger = PlayedRunner(deployment.new_project(tmp_path / "stranger"))
    assert stranger.send(runner.run_of("home"))["errors"][0]["code"] == "NOT_FOUND"
    assert runner.project.post(RUNS)["errors"][0]["extensions"]["code"] == "FORBIDDEN"


def test_run_now_takes_the_explore_grant_for_each_runner_and_is_audited(project, runner):
    PlayedRunner(project, "dmz", zone="dmz")
    assert project.acting_as("editor").refused(MONITOR_RUN, id="home", runner="dmz")["code"] == "FORBIDDEN"
    granted = project.acting_as("editor", "sam", explore={"zone": "dmz"})
    assert "lacks the explore grant for one" in granted.refused(MONITOR_RUN, id="home")["message"]
    assert len(granted.mutate(MONITOR_RUN, id="home", runner="dmz")["requests"]) == 1
    audit = project.get('{ audit(search: "run_requested") { nodes { actor summary } } }')["nodes"]
    assert audit == [{"actor": "sam", "summary": "Ran home on dmz"}]


def test_a_request_is_claimed_once_and_its_first_answer_stands(project, runner):
    id = project.mutate(MONITOR_RUN, id="home")["requests"][0]["id"]
    runner.project.mutate(REQUEST_CLAIM, id=id)
    assert runner.project.refused(REQUEST_CLAIM, id=id)["code"] == "CONFLICT"
    runner.project.mutate(REQUEST_PROGRESS, id=id, entries=[{"number": 1}])
    runner.project.mutate(REQUEST_ANSWER, id=id, refusal="busy")
    runner.project.mutate(REQUEST_ANSWER, id=id, answer={"late": True})
    assert list(project.get(REQUEST, id=id).values()) == ["REFUSED", [{"number": 1}], None, "busy", None]


async def test_failures_that_arrive_together_share_their_queries(project, count_queries):
    runner = PlayedRunner(project)
    counts = []
    for size in (2, 12):
        names = [f"m-{size}-{number}" for number in range(size)]
        project.push({path: text for name in names for path, text in monitor_file(name).items()})
        reports = [runner.run_of(name, "failed") | {"evidence": None} for name in names]
        sending = (count_queries(runner.project, RUN_REPORT, report=report, sentAt=ago()) for report in reports)
        counts.append(max(await asyncio.gather(*sending)))
    assert counts[1] <= counts[0]
