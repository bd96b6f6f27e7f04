"""The order and the dates of a runner's runs, whatever its clock does and however late they come."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import psycopg
import pytest

from tests.fixtures.alerts import route, sql
from tests.fixtures.deployment import eventually
from tests.fixtures.monitors import PlayedRunner, ago, monitor_file
from wayline.service.client.operations.incidents import INCIDENT, INCIDENTS
from wayline.service.client.operations.monitors import MONITOR, RUN, RUNS
from wayline.service.client.operations.runners import RUNNERS


@pytest.fixture
def runner(project):
    project.push(monitor_file("home") | {"wayline.toml": route()})
    played = PlayedRunner(project)
    played.check_in(instance="a")
    return played


def send(runner, result, began, *, sent=0, **sending):
    """A run that began and was sent so many seconds ago by the runner's clock. Without `sending`, as the release."""
    report = runner.run_of("home", result, startedAt=ago(seconds=began))
    if sending:
        report["sending"] = {"instance": "a"} | sending
    assert runner.send(report, sent_at=ago(seconds=sent))["receipt"] == "ACCEPTED"
    return report["id"]


def order(project):
    """The runs from the oldest on, in which the monitor's state and the list of runs agree."""
    ids = [run["id"] for run in project.get(RUNS)["nodes"]]
    assert project.get(MONITOR, id="home")["states"][0]["runId"] == ids[0]
    return ids[::-1]


def age(project, run_id):
    return (datetime.now(UTC) - datetime.fromisoformat(project.get(RUN, id=run_id)["startedAt"])).total_seconds()


@pytest.mark.parametrize("ahead", [0, 3600, -3600])
def test_a_delay_is_not_taken_for_the_clock_of_a_released_runner(project, runner, ahead):
    delay = 300
    for lag in (0, 0, delay):
        runner.check_in(sentAt=ago(seconds=lag - ahead))
    failed = send(runner, "failed", 100 - ahead, sent=-ahead)
    passed = send(runner, "passed", delay + 1 - ahead, sent=delay - ahead)
    assert order(project) == [passed, failed]
    assert delay - 30 < age(project, passed) < delay + 60
    assert bool(project.get(RUNNERS)["nodes"][0]["problems"]) == bool(ahead)


def test_a_runner_that_knows_its_clock_is_believed_after_any_delay(project, runner):
    assert 7200 < age(project, send(runner, "passed", 7201, sent=7200, number=1, clockAheadSeconds=0.1)) < 7260


@pytest.mark.parametrize("was_heard_while_fast", [True, False])
@pytest.mark.parametrize("comes_last", [True, False])
def test_a_released_runners_pass_by_a_fast_clock_replaces_no_later_failure(
    project, runner, was_heard_while_fast, comes_last
):
    first = send(runner, "passed", 900)
    if was_heard_while_fast:
        runner.check_in(sentAt=ago(hours=-1))
    runner.check_in()
    runs = [("passed", 600 - 3600), ("failed", 300)]
    ids = {result: send(runner, result, began) for result, began in (runs[::-1] if comes_last else runs)}
    assert order(project)[-1] == ids["failed"] and {*order(project)[:2]} == {first, ids["passed"]}
    assert not was_heard_while_fast or 570 < age(project, ids["passed"]) < 660


def test_numbers_order_the_runs_of_a_process_and_retention_agrees(project, runner):
    project.push({"wayline.toml": "[monitors]\nfailedRunsKept = 2"})
    began = {1: 5, 2: 500, 3: 50, 4: 900}
    ids = {n: send(runner, "failed" if n > 1 else "passed", began[n], number=n) for n in (4, 1, 2, 3)}
    assert order(project) == [ids[1], ids[3], ids[4]]


def test_after_a_restart_new_runs_follow_all_and_those_left_in_the_spool_keep_their_dates(project, runner):
    stored = send(runner, "failed", 10, number=900)
    runner.check_in(instance="b")
    left = send(runner, "passed", 60, instance="b", number=0, inherited=True)
    assert order(project) == [left, stored]
    new = send(runner, "failed", 300, instance="b", number=1)
    stuck = send(runner, "passed", 20, number=899)
    assert order(project) == [left, stuck, stored, new]


def outages(project, deployment):
    assert sql(deployment, project, "SELECT 1 FROM notifications WHERE project_id = %(project)s") == []
    return [(it["kind"], it["status"]) for it in project.get(INCIDENTS)["nodes"]]


def test_an_outage_whose_failures_come_after_its_end_is_history_once(project, runner, deployment):
    send(runner, "passed", 100)
    send(runner, "passed", 10)
    first = send(runner, "failed", 50)
    assert outages(project, deployment) == []
    for began in (40, 30, 60):
        send(runner, "failed", began)
        assert outages(project, deployment) == [("DOWN", "RESOLVED")]
    incident = project.get(INCIDENT, id=project.get(INCIDENTS)["nodes"][0]["id"])
    assert (incident["runId"], len(incident["evidence"]), incident["cause"]["error"]) == (first, 2, "no heading")


def test_a_late_pass_parts_an_earlier_outage_from_the_open_one(project, runner):
    for result, began in [("failed", 20), ("failed", 10), ("failed", 50), ("failed", 40), ("passed", 30)]:
        send(runner, result, began)
    assert sorted(it["status"] for it in project.get(INCIDENTS)["nodes"]) == ["OPEN", "RESOLVED"]


def test_an_outage_that_is_stored_in_one_batch_with_its_end_is_history(project, runner, deployment):
    results = ["passed", "failed", "failed", "passed"]
    blocker, *reports = [
        runner.run_of("home", result, startedAt=ago(seconds=9 - at), evidence=None) for at, result in enumerate(results)
    ]
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'run_receipts'::regclass"
    with ThreadPoolExecutor(4) as pool, psycopg.connect(deployment.settings["WAYLINE_DATABASE_URL"]) as db:
        db.execute("LOCK run_receipts IN SHARE MODE")
        sent = [pool.submit(runner.send, blocker)]
        eventually(lambda: sql(deployment, project, waiting))
        sent += [pool.submit(runner.send, report) for report in reports]
        for _ in range(3):  # The service answers these after it has read the three.
            project.get(RUNS)
    assert {it.result()["receipt"] for it in sent} == {"ACCEPTED"}
    assert [(it["kind"], it["status"]) for it in project.get(INCIDENTS)["nodes"]] == [("DOWN", "RESOLVED")]


def test_lone_failures_whose_passes_are_no_longer_kept_make_no_outage(project, runner, deployment):
    project.push({"wayline.toml": "[monitors]\npassedRunsKept = 1"})
    for result, began in [("failed", 50), ("passed", 40), ("passed", 20), ("failed", 30)]:
        send(runner, result, began)
    assert outages(project, deployment) == []
