"""Faults with nothing lost: `python -m tests.benchmarks.faults [SEED]`.

Two service replicas, two workers, two runners, PostgreSQL and Valkey run on loopback, while clients save journeys,
push files, run journeys and subscribe, and a webhook hears of monitors that go down and come back.
Each fault of `tests/faults/faults.py` strikes twice, once on either of a pair, and each hang of `hangs.py` once, in an
order that the seed gives. A killed part is started again at once, and a frozen one goes on once others have noticed.
A job's time to resume runs from the signal to its worker to the start of its next attempt, and includes whatever fault
strikes meanwhile. The evidence store is an S3 bucket on loopback.
"""

import asyncio
import random
import signal
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.report import at_most, figure
from tests.faults import invariants
from tests.faults.faults import FAULTS
from tests.faults.hangs import HANGS
from tests.faults.trial import run_trial


def main(seed):
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    chance = random.Random(seed)
    strikes = [(fault, number) for fault in FAULTS for number in (1, 2)]
    strikes += [(hang, chance.choice((1, 2))) for hang in HANGS]
    chance.shuffle(strikes)
    print(f"seed {seed}")
    with tempfile.TemporaryDirectory() as home:
        record = asyncio.run(run_trial(Path(home), strikes, seed, lambda line: print(line, file=sys.stderr)))
    figure("faults", len(strikes))
    figure("acknowledged writes", len(record.acknowledged))
    figure("jobs", len(record.jobs))
    figure("runs", len(record.runs))
    figure("incidents", len(record.incidents))
    figure("messages", len(record.messages))
    figure("messages that came again", len(record.messages) - len({message["id"] for _, message in record.messages}))
    figure("events that each subscriber heard", len(record.events))
    assert None not in record.resume_seconds, "no job resumed after a worker's death"
    figure(
        "the slowest resume of a killed worker's job",
        max(record.resume_seconds),
        "s",
        at_most(invariants.RESUME_SECONDS),
    )
    figure(
        "the longest that a failure took to be stored while the evidence store hung",
        max(record.storing_seconds),
        "s",
        at_most(invariants.STORING_SECONDS),
    )
    checks = [check for check in invariants.CHECKS if check is not invariants.killed_jobs_resume]
    breaches = [f"{check.__name__}: {breach}" for check in checks for breach in check(record)]
    figure("breaches of the other invariants", len(breaches), target=at_most(0))
    assert not breaches, "\n".join(breaches)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else random.randrange(10_000))
