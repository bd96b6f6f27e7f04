"""Starting, finding and stopping a home's stack."""

import math
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from wayline.service.core.errors import Broken, NotFound
from wayline.service.host import extras, settings
from wayline.service.stack import logs, postgres, valkey
from wayline.service.stack.folders import remove_sockets_link
from wayline.service.stack.locks import locked
from wayline.service.stack.parts import Child
from wayline.service.stack.ports import service_port
from wayline.service.stack.processes import ProcessId, wait_until
from wayline.service.stack.state import Program, State, forget, load_state, local_url

_SUPERVISOR_STOP_TIMEOUT = 90
_LOCAL_RUNNER = ["--label", "role=synthetic-runner", "--explore"]


def wayline_programs(url: str) -> list[Program]:
    return [
        Program("service", "wayline.tui", ["serve"], url),
        Program("worker", "wayline.tui", ["worker"]),
        Program("runner", "wayline.tui", ["runner", "--every-project", "--name", "local", *_LOCAL_RUNNER]),
    ]


@dataclass(frozen=True)
class Stack:
    home: Path
    state: State
    was_running: bool
    """Whether the stack was up already, which makes it someone else's to stop."""

    @property
    def url(self) -> str:
        return self.state.url

    @property
    def token(self) -> str:
        return (self.home / "token").read_text().strip()

    def url_of(self, name: str) -> str | None:
        return next((program.url for program in self.state.programs if program.name == name), None)

    def wait(self) -> None:
        """Waits until the stack is stopped from elsewhere."""
        if supervisor := self.state.supervisor.find():
            supervisor.wait()
        if left := self._own_state():
            raise _failure(self.home, left)

    def stop(self) -> None:
        """Stops this stack, but not one that has since taken its place."""
        with _stack_lock(self.home):
            if state := self._own_state():
                _end(self.home, state)

    def _own_state(self) -> State | None:
        state = load_state(self.home)
        return state if state and state.supervisor == self.state.supervisor else None


def start(
    home: Path,
    *,
    detach: bool = False,
    extra: Sequence[Program] = (),
    report: Callable[[str], None] = lambda _: None,
) -> Stack:
    """The home's stack, ready for requests. Unless detached, a new one ends when this process does."""
    extras.require("server")
    with _stack_lock(home):
        if state := _settled_state(home):
            if _is_up(state):
                return Stack(home, state, was_running=True)
            _end(home, state)
        port = service_port()
        _install_servers(home, report)
        report("Starting Wayline…")
        state = _launch(home, port, [*wayline_programs(local_url(port)), *extra], detach)
        try:
            state = _settled_state(home) or state
            if not _is_up(state):
                raise _failure(home, state)
        except BaseException:
            _end(home, state)
            raise
        return Stack(home, state, was_running=False)


def find(home: Path) -> Stack | None:
    state = load_state(home)
    return Stack(home, state, was_running=True) if state and _is_up(state) else None


def stop(home: Path) -> bool:
    """Stops the home's stack, and says whether anything was running."""
    if not (starting := load_state(home)):
        return False
    was_running = any(process.find() for process in (starting.supervisor, *starting.children.values()))
    starting.supervisor.end(_SUPERVISOR_STOP_TIMEOUT)  # first, because a start in progress holds the lock
    Stack(home, starting, was_running).stop()
    return was_running


@contextmanager
def embedded_database(home: Path, *, create: bool, report: Callable[[str], None]) -> Iterator[str]:
    """The URL of the home's PostgreSQL. If the stack is down, PostgreSQL runs alone for the block, and `up` waits."""
    if not (create or postgres.data_major(home)):
        raise NotFound(f"{home} holds no database; set WAYLINE_HOME or WAYLINE_DATABASE_URL as the service has it")
    with _stack_lock(home):
        state = _settled_state(home)
        if not (state and _is_up(state)):
            if state:
                _end(home, state)
            postgres.install(home, report)
            with _postgres_alone(home):
                yield postgres.url(home)
            return
    if "postgres" not in state.children:
        raise NotFound(f"the stack of {home} runs with a database of its own; set WAYLINE_DATABASE_URL as it has it")
    yield postgres.url(home)


@contextmanager
def _postgres_alone(home: Path) -> Iterator[None]:
    """This process stands as the supervisor, so that the next `up` or `down` ends a PostgreSQL that outlives it."""
    server = Child(postgres.part(home), home)
    try:
        State(0, [], ProcessId.of(os.getpid()), None, {"postgres": server.id}).save(home)
        server.wait_until_ready()
        yield
    finally:
        server.stop()
        remove_sockets_link(home)
        forget(home)


def _stack_lock(home: Path) -> AbstractContextManager[None]:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return locked(home / "stack.lock")


def _is_up(state: State) -> bool:
    return state.ready and state.supervisor.find() is not None and not state.is_abandoned


def _settled_state(home: Path) -> State | None:
    """The state once the stack is neither starting nor stopping. The supervisor bounds both."""

    def is_decided() -> bool:
        state = load_state(home)
        return state is None or state.ready or not state.supervisor.find()

    wait_until(is_decided, math.inf)
    return load_state(home)


def _install_servers(home: Path, report: Callable[[str], None]) -> None:
    if not settings.get("DATABASE_URL"):
        postgres.install(home, report)
    if not settings.get("REDIS_URL"):
        valkey.install(report)


def _launch(home: Path, port: int, programs: list[Program], detach: bool) -> State:
    with logs.log_file(home, "supervisor").open("ab") as log:
        supervisor = subprocess.Popen(
            [sys.executable, "-m", "wayline.service.stack.supervisor"],
            cwd=home,
            env=os.environ | {"WAYLINE_HOME": str(home.absolute())},
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    assert supervisor.stdin
    with supervisor.stdin:
        state = State(port, programs, ProcessId.of(supervisor.pid), None if detach else ProcessId.of(os.getpid()))
        state.save(home)
    return state


def _end(home: Path, state: State) -> None:
    """Ends the supervisor, and then any parts that it left running because it was killed."""
    state.supervisor.end(_SUPERVISOR_STOP_TIMEOUT)
    for child in reversed((load_state(home) or state).children.values()):
        child.end()
    remove_sockets_link(home)
    forget(home)


def _failure(home: Path, state: State) -> Broken:
    log = logs.log_file(home, "supervisor")
    return Broken(state.failure or f"the supervisor has ended. The end of {log}:\n{logs.last_lines(log)}")
