"""Wakes workers through arq. The job's row is the truth: a lost wake-up is repeated by the sweeper."""

import json
import logging
from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from arq.connections import ArqRedis
from redis.asyncio import ConnectionPool
from redis.exceptions import RedisError

from wayline.service.core.kinds.jobs import Queue as Queue

FUNCTION = "attempt_job"
_LONGEST_REST_SECONDS = 1


def serialize(value: object) -> bytes:
    return json.dumps(value, default=repr).encode()


def connect(url: str) -> ArqRedis:
    pool = ConnectionPool.from_url(url, socket_connect_timeout=2, socket_timeout=2, retry_on_timeout=True)
    return ArqRedis(pool, job_serializer=serialize, job_deserializer=json.loads)


async def wake(redis: ArqRedis, jobs: Iterable[tuple[UUID, Queue, datetime | None]]) -> None:
    """Wakes workers for jobs. With the time when it was first queued, a job gets its old place back."""
    try:
        for job_id, queue, since in jobs:
            await redis.enqueue_job(FUNCTION, str(job_id), _queue_name=queue.key, _defer_until=since, _expires=600)
            await _ring(redis, queue)
    except (RedisError, OSError) as error:
        logging.getLogger(__name__).warning("Redis is unreachable, so jobs wait for the sweeper: %s", error)


async def wait_for_work(redis: ArqRedis, queue_key: str) -> None:
    """Returns when a job is queued, or after a second. arq itself can only poll."""
    await redis.blpop([_bell(queue_key)], _LONGEST_REST_SECONDS)  # type: ignore[misc]


async def _ring(redis: ArqRedis, queue: Queue) -> None:
    async with redis.pipeline(transaction=False) as commands:
        commands.lpush(_bell(queue.key), 1)
        commands.expire(_bell(queue.key), _LONGEST_REST_SECONDS)
        await commands.execute()


def _bell(queue_key: str) -> str:
    return f"{queue_key}:bell"
