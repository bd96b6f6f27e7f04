"""Connections to PostgreSQL that never wait for ever.

A frozen server enforces no `statement_timeout` and answers no cancellation, while its host still acknowledges every
packet. A fixed limit on each statement would end honest work. So when a statement is slow, a new connection asks
whether the server still answers, and the statement is given up only if it does not.
"""

import asyncio
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from wayline.service.host.deadline import deadline_seconds

LONGEST_STATEMENT_SECONDS = 300
# Without the second, a host that vanishes in a transaction holds its project's locks for hours.
SESSION_SETTINGS = {"jit": "off", "idle_in_transaction_session_timeout": "120s"}
_KEEPALIVES = {"keepalives_idle": 15, "keepalives_interval": 5, "tcp_user_timeout": 30_000}
_SHORTEST_CONNECT_SECONDS = 2  # libpq's own least
_SESSION_TRIALS = 10


class NoAnswer(psycopg.OperationalError):
    """PostgreSQL was given up on."""


class Connection(psycopg.AsyncConnection):
    postgres: "Postgres | None" = None
    """The server that is asked when a statement is slow. Without it, the connection waits for ever."""
    longest_seconds: float = LONGEST_STATEMENT_SECONDS
    """How long a statement may take, even on a server that answers."""
    is_through_pooler = False
    _watch: asyncio.Task[None] | None = None
    _given_up: str | None = None

    async def wait(self, *arguments: Any, **options: Any) -> Any:
        """psycopg waits here for every answer: to a statement, a commit or a cancellation."""
        try:
            with self._watched():
                return await super().wait(*arguments, **options)
        except psycopg.OperationalError:
            if self._given_up:
                raise NoAnswer(self._given_up) from None
            raise

    async def session_id(self) -> object:
        """The server process that takes this connection's next statement."""
        return await (await self.execute("SELECT pg_backend_pid()")).fetchone()

    def give_up(self, reason: str) -> None:
        """Shuts the socket, which ends the wait at once and leaves psycopg to close the connection."""
        self._given_up = reason
        with suppress(OSError, psycopg.OperationalError), socket.socket(fileno=os.dup(self.fileno())) as duplicate:
            duplicate.shutdown(socket.SHUT_RDWR)

    @contextmanager
    def _watched(self) -> Iterator[None]:
        """A quick answer costs a timer, and no task."""
        if not (postgres := self.postgres):
            yield
            return

        def begin() -> None:
            self._watch = asyncio.create_task(self._watch_over(postgres))

        timer = asyncio.get_running_loop().call_later(postgres.deadline / 2, begin)
        try:
            yield
        finally:
            timer.cancel()
            if self._watch:
                self._watch.cancel()
                self._watch = None

    async def _watch_over(self, postgres: "Postgres") -> None:
        pause = waited = postgres.deadline / 2
        while waited < self.longest_seconds:
            if not await postgres.answers():
                self.give_up(postgres.silence)
                return
            await asyncio.sleep(pause)
            waited += pause
        self.give_up(f"PostgreSQL did not finish a statement in {self.longest_seconds:g} s")


class Postgres:
    """The server at a URL. While it is silent, calls fail at once, so that none waits behind those that hang."""

    def __init__(self, url: str) -> None:
        self.deadline = deadline_seconds()
        self.silence = f"PostgreSQL has not answered for {self.deadline} s"
        self._url = url
        self._question: asyncio.Task[bool] | None = None
        self._vigil: asyncio.Task[None] | None = None

    @property
    def is_silent(self) -> bool:
        return self._vigil is not None and not self._vigil.done()

    async def connect(self, *, autocommit: bool = False) -> Connection:
        if self.is_silent:
            raise NoAnswer(self.silence)
        try:
            connection = await self._open(self.deadline)
        except psycopg.errors.ConnectionTimeout:
            self._note_silence()
            raise NoAnswer(self.silence) from None
        connection.postgres = self
        try:
            await _set_up(connection)
            await connection.set_autocommit(autocommit)
        except BaseException:
            await connection.close()
            raise
        return connection

    async def answers(self) -> bool:
        """Whether the server reacts to a new connection. All who ask at one time share that."""
        if self.is_silent:
            return False
        if not self._question or self._question.done():
            self._question = asyncio.create_task(self._ask())
        has_answered = await asyncio.shield(self._question)
        if not has_answered:
            self._note_silence()
        return has_answered

    async def keeps_session_of(self, connection: Connection) -> bool:
        """Whether a connection has a server process to itself, as `LISTEN` needs. A transaction pooler gives none."""
        if not connection.is_through_pooler:
            return True
        session = await connection.session_id()
        async with await self.connect(autocommit=True) as other:
            for _ in range(_SESSION_TRIALS):
                if await other.session_id() == session or await connection.session_id() != session:
                    return False
        return True

    def close(self) -> None:
        for task in (self._question, self._vigil):
            if task:
                task.cancel()

    async def _open(self, seconds: float) -> Connection:
        """What the URL says wins over Wayline's defaults."""
        defaults = _KEEPALIVES | {"connect_timeout": max(int(seconds), _SHORTEST_CONNECT_SECONDS)}
        parameters: dict[str, Any] = defaults | conninfo_to_dict(self._url)
        return await Connection.connect(autocommit=True, **parameters)

    async def _ask(self) -> bool:
        """A refusal is an answer too: a server with no connection to spare still works on those that it has."""
        seconds = max(self.deadline / 2, _SHORTEST_CONNECT_SECONDS)
        try:
            async with await self._open(seconds) as connection:
                timer = asyncio.get_running_loop().call_later(seconds, connection.give_up, self.silence)
                try:
                    await connection.execute("SELECT 1")  # A pooler accepts connections without its server.
                finally:
                    timer.cancel()
        except psycopg.Error as error:
            return not isinstance(error, NoAnswer | psycopg.errors.ConnectionTimeout)
        return True

    def _note_silence(self) -> None:
        async def until_it_answers() -> None:
            while not await self._ask():
                pass

        if not self.is_silent:
            self._vigil = asyncio.create_task(until_it_answers())


async def _set_up(connection: Connection) -> None:
    """Applies the settings that the URL's `options` leave open. PgBouncer would refuse them as start-up options."""
    unset = {name: value for name, value in SESSION_SETTINGS.items() if f"{name}=" not in connection.info.options}
    statement = (
        "SELECT pg_backend_pid(), count(set_config(name, value, false)) "
        "FROM unnest(%s::text[], %s::text[]) AS setting (name, value)"
    )
    row = await (await connection.execute(statement, [list(unset), list(unset.values())])).fetchone()
    assert row
    # A pooler makes up the process number that it greets with, and may lose prepared statements between transactions.
    connection.is_through_pooler = row[0] != connection.info.backend_pid
    if connection.is_through_pooler:
        connection.prepare_threshold = None
