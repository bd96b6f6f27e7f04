"""Tries each server in the way that the service uses it. A check gives what it found, or raises what is wrong."""

import asyncio
from contextlib import closing, suppress

import psycopg

from wayline.service.core.errors import Broken
from wayline.service.db import queue, storing
from wayline.service.db.connections import SESSION_SETTINGS, Connection, Postgres
from wayline.service.db.feeds import POLL_SECONDS
from wayline.service.stack.caveat import Caveat
from wayline.service.stack.postgres import OLDEST_MAJOR
from wayline.service.storage import keys
from wayline.service.storage.store import EvidenceStore, configured_location


def check_postgres(url: str, place: str) -> str:
    async def check() -> str:
        with closing(Postgres(url)) as postgres:
            async with await postgres.connect(autocommit=True) as connection:
                connection.longest_seconds = postgres.deadline
                await _require_fit(connection, place)
                found = f"version {connection.info.server_version // 10_000} answers {place}"
                if not await postgres.keeps_session_of(connection):
                    raise Caveat(_transaction_pooler_advice(found))
                return found

    try:
        return asyncio.run(check())
    except psycopg.errors.DiskFull as error:
        raise Broken(f"the database {place} can store nothing, as its disk is full: {error}") from None
    except psycopg.Error as error:
        raise Broken(f"the database {place} cannot be used: {error}") from None


async def _require_fit(connection: Connection, place: str) -> None:
    major = connection.info.server_version // 10_000
    if major < OLDEST_MAJOR:
        raise Broken(f"the database {place} is PostgreSQL {major}, but Wayline needs {OLDEST_MAJOR} or later")
    if await (await connection.execute("SHOW transaction_read_only")).fetchone() == ("on",):
        raise Broken(f"the database {place} is read-only: it is a standby, or default_transaction_read_only is on")
    with suppress(psycopg.errors.UndefinedTable):  # The first service to start makes the tables.
        async with connection.transaction():
            for statement in storing.TRIAL:
                await connection.execute(statement)


def _transaction_pooler_advice(found: str) -> str:
    lines = [
        f"{found}, through a pooler in transaction mode.",
        f"LISTEN needs session mode or a direct connection, so live updates are polled every {POLL_SECONDS} s.",
        "A session's settings are not kept either, so give them to the role:",
        *(f"ALTER ROLE CURRENT_USER SET {name} = '{value}';" for name, value in SESSION_SETTINGS.items()),
    ]
    return "\n".join(lines)


def check_redis(url: str, place: str) -> str:
    async def check() -> None:
        redis = queue.connect(url)
        try:
            await queue.check(redis)
        finally:
            await redis.connection_pool.disconnect()

    try:
        asyncio.run(check())
    except (Broken, ValueError, TypeError) as error:  # redis-py raises the last two for a parameter in the URL
        raise Broken(f"no job can start, as {place} {error}") from None
    return f"answers {place}, and can queue a job"


def check_evidence() -> str:
    """The check writes nothing of a project's, so it needs no master key."""
    asyncio.run(EvidenceStore(configured_location(), keys.new_key()).check())
    return "objects can be written and deleted"
