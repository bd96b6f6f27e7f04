"""Wakes workers through arq. The job's row is the truth: a lost wake-up is repeated by the sweeper."""

import asyncio
import json
import logging
from collections.abc import Iterable
from datetime import datetime
from urllib.parse import parse_qs, urlsplit
from uuid import UUID

from arq.connections import ArqRedis
from arq.constants import in_progress_key_prefix, job_key_prefix, retry_key_prefix
from redis.asyncio import ConnectionPool
from redis.exceptions import NoPermissionError, RedisError
from redis.exceptions import TimeoutError as RedisTimeout

from wayline.service.core.errors import Broken
from wayline.service.core.kinds.jobs import Queue as Queue
from wayline.service.host.deadline import deadline_seconds

FUNCTION = "attempt_job"
_LONGEST_REST_SECONDS = 1
_ANSWER_SECONDS = 2
_CHECK_QUEUE = "wayline:check"
_SIGNS_OF_A_CLUSTER = ("cluster", "same slot", "hash slot", "crossslot", "moved ")


def serialize(value: object) -> bytes:
    return json.dumps(value, default=repr).encode()


def connect(url: str) -> ArqRedis:
    options: dict[str, object] = {"socket_connect_timeout": _ANSWER_SECONDS, "socket_timeout": _ANSWER_SECONDS}
    if url.startswith("rediss:"):
        # By itself, redis-py takes any trusted certificate, whichever host it is for.
        options["ssl_check_hostname"] = parse_qs(urlsplit(url).query).get("ssl_cert_reqs") != ["none"]
    pool = ConnectionPool.from_url(url, retry_on_timeout=True, **options)
    return ArqRedis(pool, job_serializer=serialize, job_deserializer=json.loads)


async def wake(redis: ArqRedis, jobs: Iterable[tuple[UUID, Queue, datetime | None]]) -> None:
    """Wakes workers for jobs. With the time when it was first queued, a job gets its old place back."""
    try:
        for job_id, queue, since in jobs:
            async with asyncio.timeout(_ANSWER_SECONDS):  # The pool connects for one caller at a time.
                await redis.enqueue_job(FUNCTION, str(job_id), _queue_name=queue.key, _defer_until=since, _expires=600)
                await _ring(redis, queue.key)
    except (RedisError, OSError) as error:
        logging.getLogger(__name__).warning("jobs wait for the sweeper, as %s", why_unusable(error))


async def check(redis: ArqRedis) -> None:
    """Raises `Broken` unless a job could get through. It sends each command that a job needs, on a queue of its own."""
    id = "check"  # always the same, so that checks which fail halfway pile nothing up
    job, retries, hold = (prefix + id for prefix in (job_key_prefix, retry_key_prefix, in_progress_key_prefix))
    try:
        async with asyncio.timeout(deadline_seconds()):
            await redis.enqueue_job(FUNCTION, _job_id=id, _queue_name=_CHECK_QUEUE, _expires=60)
            await _ring(redis, _CHECK_QUEUE)
            async with redis.pipeline(transaction=True) as commands:
                commands.blpop([_bell(_CHECK_QUEUE)], _LONGEST_REST_SECONDS)
                commands.zrangebyscore(_CHECK_QUEUE, 0, 0)
                commands.zscore(_CHECK_QUEUE, id)
                commands.zcard(_CHECK_QUEUE)
                commands.psetex(hold, 1000, 1)
                commands.get(job)
                commands.incr(retries)
                commands.zrem(_CHECK_QUEUE, id)
                commands.delete(job, retries, hold)
                await commands.execute()
    except (RedisError, OSError) as error:
        raise Broken(why_unusable(error)) from None


def why_unusable(error: Exception) -> str:
    if isinstance(error, TimeoutError | RedisTimeout):
        return "Redis does not answer"
    if isinstance(error, NoPermissionError):
        return f"Redis refuses what jobs need ({error}); its user needs `~wayline:* ~arq:* +@all -@dangerous`"
    if any(sign in str(error).lower() for sign in _SIGNS_OF_A_CLUSTER):
        return f"Redis is a cluster, which cannot run the queue's transactions; use a single server ({error})"
    return f"Redis cannot be used: {error}"


async def wait_for_work(redis: ArqRedis, queue_key: str) -> None:
    """Returns when a job is queued, or after a second. arq itself can only poll."""
    await redis.blpop([_bell(queue_key)], _LONGEST_REST_SECONDS)  # type: ignore[misc]


async def _ring(redis: ArqRedis, queue_key: str) -> None:
    async with redis.pipeline(transaction=False) as commands:
        commands.lpush(_bell(queue_key), 1)
        commands.expire(_bell(queue_key), _LONGEST_REST_SECONDS)
        await commands.execute()


def _bell(queue_key: str) -> str:
    return f"{queue_key}:bell"
