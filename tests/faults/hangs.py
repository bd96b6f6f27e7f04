"""The hangs. A victim keeps its connections and says nothing, under the usual deadlines, so most of them take long."""

import asyncio
from datetime import UTC, datetime

import httpx

from tests.faults.cluster import until
from tests.faults.faults import hold_jobs, hold_monitor, note_loss_of_worker
from wayline.service.client.address import Address
from wayline.service.client.client import Client
from wayline.service.client.failures import Unreachable
from wayline.service.core.monitors.protocol import CLOCK_TOLERANCE

PAUSE_SECONDS = 3
# A result that is made at the latest in the next slot then arrives so late that it seems to come from a slow clock.
_LONG_FREEZE_SECONDS = CLOCK_TOLERANCE.total_seconds() + 8


async def hang_evidence_store(trial, number):
    """Until both monitors that always fail have had two more runs stored."""
    failed = "SELECT monitor_id FROM runs JOIN monitors m ON m.id = monitor_id WHERE name ~ '^fail' AND started_at > %s"
    await until(lambda: not trial.spooled("runner-1") + trial.spooled("runner-2"), "the spools are empty")
    trial.bucket.answering.clear()
    since = datetime.now(UTC)
    await until(lambda: len(trial.rows(f"{failed} GROUP BY 1 HAVING count(*) > 1", since)) == 2, "failures are stored")
    trial.store_hangs.append((since, datetime.now(UTC)))
    trial.bucket.answering.set()


async def freeze_postgres(trial, number):
    """Until a replica says so, and for longer than a clock may be off."""
    await _let_jobs_resume(trial)
    with trial.cluster.frozen("postgres"):
        unhealthy = until(lambda: _health(trial, number).status_code == 503, "a replica can store nothing")
        await asyncio.gather(unhealthy, asyncio.sleep(_LONG_FREEZE_SECONDS))
    await until(lambda: _health(trial, number).status_code == 200, "that replica is healthy again")


async def freeze_redis(trial, number):
    """Results do not need it."""
    await until(lambda: "warning: Redis" not in _health(trial, number).text, "a replica finds Redis well")
    await _let_jobs_resume(trial)
    with trial.cluster.frozen("valkey"):
        since = datetime.now(UTC)
        await until(lambda: "warning: Redis" in _health(trial, number).text, "a replica warns of Redis")
        await until(lambda: trial.rows("SELECT 1 FROM runs WHERE started_at > %s", since), "a run is stored")


async def freeze_service(trial, number):
    """Until a client has given it up."""
    with trial.cluster.frozen(f"service-{number}"):
        async with Client(Address(_url(trial, number), "none")) as client:
            try:
                await client.download("/healthz")
            except Unreachable:
                return
    raise AssertionError("a frozen replica has answered")


async def freeze_worker(trial, number):
    """It wakes to find that the other has taken its job."""
    await hold_jobs(trial)
    running = note_loss_of_worker(trial)

    def is_taken_over():
        jobs = trial.rows("SELECT id::text, attempt FROM jobs WHERE id::text = ANY(%s)", list(running))
        return any(job["attempt"] > running[job["id"]] for job in jobs)

    with trial.cluster.frozen(f"worker-{number}"):
        trial.gate.open()
        await until(is_taken_over, "the other worker has the frozen one's job")


async def pause_runner_and_workers(trial, number):
    """Their scripts wake to find that their sessions have expired, which is not the site's fault."""
    told = "SELECT 1 FROM runs WHERE error::text LIKE '%%the session has expired%%'"
    before = len(trial.rows(told))
    await asyncio.gather(hold_monitor(trial, number), hold_jobs(trial))
    with trial.cluster.frozen(f"runner-{number}", "worker-1", "worker-2"):
        expired = trial.gate.expire()
        await asyncio.sleep(PAUSE_SECONDS)
    await until(lambda: len(trial.gate.turned_away & expired) >= 2, "a job is turned away too")
    await until(lambda: len(trial.rows(told)) > before, "the runner's result is stored")


HANGS = [hang_evidence_store, freeze_postgres, freeze_redis, freeze_service, freeze_worker, pause_runner_and_workers]


async def _let_jobs_resume(trial):
    """No job can start while a server is frozen, which would count as a slow resume after a worker's loss."""
    lost = {attempt for _, running in trial.worker_kills for attempt in running.items()}
    unfinished = "SELECT id::text, attempt FROM jobs WHERE finished_at IS NULL"
    await until(lambda: not lost & {(it["id"], it["attempt"]) for it in trial.rows(unfinished)}, "jobs have resumed")


def _url(trial, number):
    return f"http://127.0.0.1:{trial.cluster.ports[number - 1]}"


def _health(trial, number):
    return httpx.get(f"{_url(trial, number)}/healthz", trust_env=False, timeout=60)
