"""One round of every kill, and a pause. `tests/benchmarks/faults.py` adds the hangs, and judges the delays."""

import asyncio
import math
from dataclasses import replace
from functools import partial

import pytest

from tests.faults import invariants
from tests.faults.faults import FAULTS, kill_worker
from tests.faults.hangs import pause_runner_and_workers
from tests.faults.trial import run_trial

pytestmark = pytest.mark.timeout(900)
SEED = 1
CHECKS = {check.__name__: check for check in invariants.CHECKS}
CHECKS["killed_jobs_resume"] = partial(invariants.killed_jobs_resume, within=math.inf)


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    """The worker is killed first, so that the other faults strike while its lease runs out."""
    faults = sorted([*FAULTS, pause_runner_and_workers], key=lambda fault: fault is not kill_worker)
    strikes = [(fault, 1) for fault in faults]
    return asyncio.run(run_trial(tmp_path_factory.mktemp("faults"), strikes, SEED, steady_users=1))


@pytest.mark.parametrize("name", CHECKS)
def test_through_every_fault(record, name):
    assert CHECKS[name](record) == []


def test_the_faults_met_work(record):
    assert {kind for kind, _ in record.acknowledged} == {"journey", "file", "job"}
    assert {it["result"] for it in record.runs} == {"PASSED", "FAILED", "ERROR"}
    assert {"PASSED", "ERROR"} <= {it["result"] for it in record.executions}
    assert record.finished_runs and record.worker_kills and len(record.heard_events) == 2
    assert any("this machine stood still" in str(run["error"]) for run in record.runs)


def test_each_check_notices_its_breach(record):
    def first(kind):
        return next(event for event in record.events if event["kind"] == kind)

    def without(kind):
        return [event for event in record.events if event["kind"] != kind]

    heard = record.heard_events["subscriber-1"]
    job_id, lines = next(iter(record.heard_logs.items()))
    passed = next(run for run in record.runs if run["result"] == "PASSED" and run["monitor"].startswith("passing"))
    outage = next(it for it in record.incidents if it["kind"] == "DOWN" and it["resolved"])
    at, message = record.messages[0]
    breaches = {
        "acknowledged_writes_are_there": [{"stored": record.stored - {min(record.acknowledged)}}],
        "jobs_end_once": [
            {"events": [*record.events, first("job.finished")]},
            {"events": [*record.events, first("execution.finished")]},
            {"events": without("job.finished")},
            {"jobs": [record.jobs[0] | {"status": "FAILED", "error": "unexpected"}]},
        ],
        "killed_jobs_resume": [{"events": without("job.started")}],
        "runs_are_stored_once": [
            {"finished_runs": [*record.finished_runs, "00000000"]},
            {"counted_runs": record.counted_runs + 1},
            {"events": [*record.events, first("monitor.ran")]},
        ],
        "runs_keep_their_order": [{"finished_runs": record.finished_runs[::-1]}],
        "failures_keep_their_evidence": [{"evidence": []}, {"objects": set()}],
        "verdicts_are_true": [
            {"runs": [passed | {"result": "FAILED"}]},
            {"executions": [record.executions[0] | {"result": "FAILED"}]},
        ],
        "each_outage_is_one_incident": [
            {"incidents": [it for it in record.incidents if it is not outage]},
            {"incidents": [*record.incidents, outage]},
        ],
        "each_incident_is_told_once": [
            {"messages": [it for it in record.messages if it[1]["id"] != message["id"]]},
            {"messages": [*record.messages, (at, message | {"id": "another"})]},
            {"messages": [*record.messages, (at, dict(message))], "worker_kills": []},
        ],
        "subscribers_hear_everything_once": [
            {"heard_events": {"a gap": heard[:3] + heard[4:]}},
            {"heard_events": {"a repeat": heard[:4] + heard[3:]}},
            {"heard_logs": {job_id: lines[:-1]}},
        ],
        "only_the_killed_die_and_nothing_is_left": [{"ended_unasked": ["worker-2"]}, {"left_over": ["chromium"]}],
        "logs_hold_no_secret_and_no_traceback": [{"logs": {"worker-1": f"sent {record.secrets[-1]}"}}],
    }
    for name, check in CHECKS.items():
        for breach in breaches[name]:
            assert check(replace(record, **breach)), (name, breach.keys())
    assert invariants.killed_jobs_resume(record, within=1)
