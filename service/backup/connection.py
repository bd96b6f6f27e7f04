"""A backup's connections to PostgreSQL. A copy may take as long as it takes, while the server answers."""

import asyncio
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, cast

import psycopg
import sqlalchemy as sa

from wayline.service.core.errors import Broken
from wayline.service.db.connections import Postgres
from wayline.service.host.deadline import deadline_seconds

Connection = psycopg.Connection[tuple[Any, ...]]
# Values are written and read alike whatever a server's defaults are, and its limits on a query do not end a long copy.
_SETTINGS = {
    "DateStyle": "ISO",
    "IntervalStyle": "postgres",
    "extra_float_digits": "3",
    "statement_timeout": "0",
    "idle_in_transaction_session_timeout": "0",
    "lock_timeout": "60s",
}


@contextmanager
def transaction(url: str, *, snapshot: bool = False) -> Iterator[sa.Connection]:
    """A transaction on a connection of its own. A snapshot sees the database as it was when it began."""
    options: dict[str, Any] = {"connect_timeout": deadline_seconds(), "client_encoding": "UTF8"}
    connect = partial(psycopg.connect, url, prepare_threshold=None, **options)
    isolation = "REPEATABLE READ" if snapshot else "READ COMMITTED"
    engine = sa.create_engine("postgresql+psycopg://", creator=connect, poolclass=sa.NullPool)
    try:
        with engine.connect() as connection, _watched(url, connection):
            connection.execution_options(isolation_level=isolation)
            for name, value in _SETTINGS.items():
                connection.execute(sa.select(sa.func.set_config(name, value, True)))
            yield connection
            connection.commit()
    except sa.exc.DBAPIError as error:
        raise _unusable(error.orig) from None
    except psycopg.Error as error:
        raise _unusable(error) from None


def driver(connection: sa.Connection) -> Connection:
    return cast(Connection, connection.connection.driver_connection)


@contextmanager
def _watched(url: str, connection: sa.Connection) -> Iterator[None]:
    """Shuts the connection's socket, which ends any wait on it, if the server stops answering new connections."""
    ended = threading.Event()
    given_up = threading.Event()

    def watch(duplicate: socket.socket) -> None:
        while not ended.wait(deadline_seconds() / 2):
            if not asyncio.run(Postgres(url).answers()):
                given_up.set()
                with suppress(OSError):
                    duplicate.shutdown(socket.SHUT_RDWR)
                return

    with socket.socket(fileno=os.dup(driver(connection).fileno())) as duplicate:
        threading.Thread(target=watch, args=[duplicate], daemon=True).start()
        try:
            yield
        except (sa.exc.DBAPIError, psycopg.Error):
            if given_up.is_set():
                connection.invalidate()  # so that no rollback is tried on it
                raise Broken(Postgres(url).silence) from None
            raise
        finally:
            ended.set()


def _unusable(error: BaseException | None) -> Broken:
    first_line = str(error).partition("\n")[0]  # The rest may quote a row.
    return Broken(f"PostgreSQL cannot be used: {first_line}")
