"""Results from 200 simulated runners, beside one psycopg connection that writes them with a transaction each.

Each runner has its own token and HTTP connection to one service replica, and sends passed runs of five steps, one a
request, each when the last is acknowledged. There are 2,000 monitor and runner pairs with full histories, so every
result also deletes a run. The bare side inserts the run, updates the state and inserts the event, with prepared
statements, in the same tables for a project of the same size. It has no HTTP, token, receipt or retention. PostgreSQL
syncs each commit, so the disk's speed weighs on the bare side most. Rates are by the wall clock, medians of rounds
taken in turns after a warm-up. Afterwards the runs, counts and events of both sides must add up.
"""

import itertools
import time
import uuid
from statistics import median

import psycopg
from psycopg.types.json import Jsonb

from tests.benchmarks.embedded import milliseconds
from tests.benchmarks.fleet import KEPT, RUNNERS, STEPS, Fleet
from tests.benchmarks.report import at_least, compare, figure
from tests.benchmarks.servers import cpu_of_children, deployments

PAIRS, ROUNDS, EACH = 2_000, 5, 10
RESULTS = EACH * RUNNERS
EVERY_PAIR = """SELECT monitor_id, runner_id FROM monitor_states JOIN monitors ON id = monitor_id
WHERE project_id = %s ORDER BY random()"""
WRITES = [
    """INSERT INTO runs (id, project_id, monitor_id, monitor_version, runner_id, result, started_at, duration_ms, steps,
                         output, blocked, created_at)
    VALUES (%(id)s, %(project)s, %(monitor)s, 1, %(runner)s, 'PASSED', now(), 1250, %(steps)s, '', '{}', now())""",
    """UPDATE monitor_states SET run_id = %(id)s, result = 'PASSED', started_at = now(), passed_at = now(),
                                 duration_ms = 1250, steps = %(steps)s, passed_runs = passed_runs + 1
    WHERE monitor_id = %(monitor)s AND runner_id = %(runner)s""",
    """INSERT INTO events (project_id, cursor, kind, subject_id, summary, at)
    VALUES (%(project)s, %(cursor)s, 'monitor.ran', %(monitor)s, 'monitor: passed', now())""",
]


class Bare:
    def __init__(self, db: psycopg.Connection, project_id: str) -> None:
        self._db, self._project_id = db, project_id
        self._pairs = itertools.cycle(db.execute(EVERY_PAIR, [project_id]).fetchall())
        self._cursors = itertools.count(1_000_000)

    def write(self, count: int) -> None:
        for monitor, runner in itertools.islice(self._pairs, count):
            values = {"id": uuid.uuid4(), "project": self._project_id, "monitor": monitor, "runner": runner}
            values |= {"steps": Jsonb(STEPS), "cursor": next(self._cursors)}
            for statement in WRITES:
                self._db.execute(statement, values, prepare=True)
            self._db.commit()


def one_round(fleet: Fleet, bare: Bare) -> tuple[float, float, float, float]:
    """Our rate and theirs, then our CPU for a result and theirs, both with PostgreSQL's."""
    before = cpu_of_children()
    ours = milliseconds(fleet.report, EACH)
    between, own = cpu_of_children(), time.process_time()
    theirs = milliseconds(bare.write, RESULTS)
    their_cpu = time.process_time() - own + cpu_of_children() - between
    return RESULTS / ours * 1000, RESULTS / theirs * 1000, (between - before) / RESULTS, their_cpu / RESULTS


def main() -> None:
    with deployments() as deploy:
        deployment = deploy()
        deployment.serve()
        fleet, other = Fleet(deployment, PAIRS), Fleet(deployment, PAIRS)
        with psycopg.connect(other.database_url) as db:
            bare = Bare(db, other.project_id)
            rounds = [one_round(fleet, bare) for _ in range(1 + ROUNDS)][1:]
        fleet.check()
        assert other.stored() == (other.monitors * KEPT + fleet.sent, fleet.sent, fleet.sent)
    ours, theirs, our_cpu, their_cpu = map(median, zip(*rounds, strict=True))
    compare(f"results from {RUNNERS} runners, beside bare psycopg", ours, theirs, "a second", at_least(1 / 3))
    compare("CPU for a result, PostgreSQL's included, beside bare psycopg", our_cpu * 1000, their_cpu * 1000, "ms")
    figure("monitors at 5 minutes, on one runner each, that this rate holds", ours * 300)


if __name__ == "__main__":
    main()
