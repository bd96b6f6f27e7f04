"""What must hold whatever was killed or hung. Each check gives its breaches, in words."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from tests.faults.paging import each_incident_is_told_once, each_outage_is_one_incident

RESUME_SECONDS = 30
STORING_SECONDS = 5


@dataclass
class Record:
    """What clients were told, and beside it what the database holds once all is quiet."""

    acknowledged: set
    stored: set
    events: list
    jobs: list
    executions: list
    log_lines: dict
    worker_kills: list
    """When, and the jobs that were running then, by their attempt."""
    store_hangs: list
    """From when until when the evidence store gave no answer."""
    finished_runs: list
    """The short ids in the runners' own logs, in their order."""
    runs: list
    evidence: list
    objects: set
    """The ids in the evidence store."""
    counted_runs: int
    incidents: list
    messages: list
    """What the webhook got, each with its time."""
    heard_events: dict
    heard_logs: dict
    ended_unasked: list
    left_over: list
    logs: dict
    secrets: list

    def events_of(self, kind, subject_id):
        return [it for it in self.events if (it["kind"], it["subject_id"]) == (kind, subject_id)]

    @property
    def resume_seconds(self):
        """For each kill of a worker, the longest that a job which was running then took to start again."""
        return [
            max(
                (
                    (again["at"] - at).total_seconds()
                    for id, attempt in running.items()
                    for again in self.events_of("job.started", id)[attempt : attempt + 1]
                ),
                default=None,
            )
            for at, running in self.worker_kills
        ]

    @property
    def storing_seconds(self):
        """For each failure that began and ended while the evidence store hung, how long after its end it was stored."""
        waits = []
        for run in self.runs:
            ended = run["started_at"] + timedelta(milliseconds=run["duration_ms"])
            if run["result"] == "FAILED" and any(a < run["started_at"] and ended < b for a, b in self.store_hangs):
                waits.append((run["stored_at"] - ended).total_seconds())
        return waits


def acknowledged_writes_are_there(record):
    return [f"the {kind} {name} is gone" for kind, name in record.acknowledged - record.stored]


def jobs_end_once(record):
    ends = {job["id"]: len(record.events_of("job.finished", job["id"])) for job in record.jobs}
    ends |= {
        it["id"]: len(record.events_of("execution.finished", it["id"])) for it in record.executions if it["result"]
    }
    wrong = [it for it in record.jobs if it["status"] != "SUCCEEDED" and it["error"] != "its worker died 3 times"]
    failed = [f"the job {it['id']} is {it['status']}: {it['error']}" for it in wrong]
    return failed + [f"{id} ended {count} times" for id, count in ends.items() if count != 1]


def killed_jobs_resume(record, within=RESUME_SECONDS):
    return [
        "no job resumed after a worker's death" if seconds is None else f"a job resumed after {seconds:.1f} s"
        for seconds in record.resume_seconds
        if seconds is None or seconds > within
    ]


def runs_are_stored_once(record):
    lost = set(record.finished_runs) - {run["id"][:8] for run in record.runs}
    announced = sum(event["kind"] == "monitor.ran" for event in record.events)
    counts = {"stored": len(record.runs), "counted": record.counted_runs, "announced": announced}
    return [f"the run {id} was lost" for id in lost] + ([f"runs: {counts}"] if len(set(counts.values())) > 1 else [])


def runs_keep_their_order(record):
    places = {id: place for place, id in enumerate(record.finished_runs)}
    latest, breaches = {}, []
    for run in sorted(record.runs, key=lambda run: run["started_at"]):
        if (place := places.get(run["id"][:8])) is not None:
            if place < latest.get(run["monitor"], 0):
                breaches.append(f"the run {run['id']} is dated after one that followed it")
            latest[run["monitor"]] = place
    return breaches


def failures_keep_their_evidence(record):
    """A browser may be killed before it has given any, so only the monitors without one must have some."""
    owners = {it["owner_id"] for it in record.evidence}
    delivered = [it for it in record.runs if it["id"][:8] in record.finished_runs]
    failures = [it["id"] for it in delivered if it["result"] == "FAILED" and it["monitor"].startswith("flapping")]
    missing = [f"the object {it['id']} is not in the store" for it in record.evidence if it["id"] not in record.objects]
    return missing + [f"the run {id} has no evidence" for id in failures if id not in owners]


def verdicts_are_true(record):
    """A dead browser or a pause is an error. It neither raises an alarm nor hides one."""
    wrong = {("passing", "FAILED"), ("failing", "PASSED")}
    runs = [it for it in record.runs if (it["monitor"].partition("-")[0], it["result"]) in wrong]
    executions = [it for it in record.executions if it["result"] == "FAILED"]
    return [f"{it['id']} is {it['result']}: {it['error']}" for it in runs + executions]


def subscribers_hear_everything_once(record):
    written = [(event["cursor"], event["kind"]) for event in record.events]
    streams = [(name, heard, written) for name, heard in record.heard_events.items()]
    streams += [(f"the log of {id}", heard, record.log_lines[id]) for id, heard in record.heard_logs.items()]
    return [
        f"{name} missed {list(Counter(true) - Counter(heard))} and repeated {list(Counter(heard) - Counter(true))}"
        for name, heard, true in streams
        if heard != true
    ]


def only_the_killed_die_and_nothing_is_left(record):
    return [f"{it} ended by itself" for it in record.ended_unasked] + [f"{it} is left over" for it in record.left_over]


def logs_hold_no_secret_and_no_traceback(record):
    unwanted = "|".join(map(re.escape, [*record.secrets, "Traceback (most recent call last)"]))
    found = {name: re.search(unwanted, log) for name, log in record.logs.items()}
    return [f"{name} logged {it.string[max(it.start() - 200, 0) :][:600]}" for name, it in found.items() if it]


CHECKS = [
    acknowledged_writes_are_there,
    jobs_end_once,
    killed_jobs_resume,
    runs_are_stored_once,
    runs_keep_their_order,
    failures_keep_their_evidence,
    verdicts_are_true,
    each_outage_is_one_incident,
    each_incident_is_told_once,
    subscribers_hear_everything_once,
    only_the_killed_die_and_nothing_is_left,
    logs_hold_no_secret_and_no_traceback,
]
