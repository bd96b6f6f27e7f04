"""The faults. Each strikes its victim in the middle of work, and then brings it back as a service manager would."""

import time
from datetime import UTC, datetime

import redis

from tests.faults.cluster import alive, until


async def kill_postgres(trial, number):
    """The first time its main process, and the second time one that serves a client, which makes it recover."""
    if number == 2:
        clients = [it for it in trial.cluster.family("postgres") if "[local]" in " ".join(it.cmdline())]
        trial.random.choice(clients).kill()
        return
    orphans = await trial.cluster.kill("postgres")
    await until(lambda: not any(map(alive, orphans)), "PostgreSQL's other processes have ended")
    await trial.cluster.start("postgres")


async def kill_redis(trial, number):
    await _restart(trial, "valkey")


async def flush_redis(trial, number):
    """While both workers are busy and another job waits."""
    await hold_jobs(trial)
    await until(lambda: trial.rows("SELECT id FROM jobs WHERE status = 'PENDING'"), "a job waits")
    with redis.Redis.from_url(trial.cluster.settings["WAYLINE_REDIS_URL"]) as client:
        client.flushall()
    trial.gate.open()


async def kill_service(trial, number):
    await trial.cluster.kill(f"service-{number}")
    killed = time.monotonic()
    await until(lambda: trial.load.last_write > killed, "the other replica takes writes")
    await trial.cluster.start(f"service-{number}")


async def kill_worker(trial, number):
    await hold_jobs(trial)
    note_loss_of_worker(trial)
    await _restart(trial, f"worker-{number}")


async def kill_runner(trial, number):
    await hold_monitor(trial, number)
    await _restart(trial, f"runner-{number}")


async def kill_chromium(trial, number):
    await hold_monitor(trial, number)
    assert trial.cluster.kill_browsers(f"runner-{number}")
    await hold_jobs(trial)
    assert trial.cluster.kill_browsers(f"worker-{number}")
    trial.gate.open()


async def cut_runner_off(trial, number):
    """Its oldest result reaches the service again and again, but no receipt comes back."""
    name = f"runner-{number}"
    trial.lines[name].cut()
    await until(lambda: len(trial.spooled(name)) >= 2, f"{name} holds results back")
    trial.lines[name].mend()


FAULTS = [kill_postgres, kill_redis, flush_redis, kill_service, kill_worker, kill_runner, kill_chromium, cut_runner_off]


async def _restart(trial, name):
    await trial.cluster.kill(name)
    trial.gate.open()
    await trial.cluster.start(name)


async def hold_jobs(trial):
    """A worker takes one browser job at a time, so with two at the gate each has one."""
    held = trial.gate.shut("jobs")
    await until(lambda: len(held) >= 2, "both workers are at the gate")


def note_loss_of_worker(trial):
    """Gives the jobs that are running, by their attempt."""
    rows = trial.rows("SELECT id::text, attempt FROM jobs WHERE status = 'RUNNING'")
    running = {job["id"]: job["attempt"] for job in rows}
    trial.worker_kills.append((datetime.now(UTC), running))
    return running


async def hold_monitor(trial, number):
    held = trial.gate.shut(f"runner-{number}")
    await until(lambda: held, f"runner-{number} is at the gate")
