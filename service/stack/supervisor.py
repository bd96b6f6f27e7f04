"""The process that keeps a home's stack running. It stays for days, so it imports nothing heavy."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from wayline.service.core.errors import WaylineError
from wayline.service.host import settings
from wayline.service.stack import logs, postgres, valkey
from wayline.service.stack.folders import remove_sockets_link
from wayline.service.stack.parts import Child, Part, is_healthy, program
from wayline.service.stack.state import State, forget, load_state, state_file

_TICK_SECONDS = 0.2
_FIRST_DELAY = 0.25
_LONGEST_DELAY = 30.0
_STEADY_SECONDS = 30


@dataclass
class Slot:
    """A part's latest process, and when to start its next."""

    child: Child
    started: float
    delay: float = 0
    restart_at: float | None = None

    def back_off(self) -> None:
        now = time.monotonic()
        was_steady = now - self.started > _STEADY_SECONDS
        self.delay = _FIRST_DELAY if was_steady else min(max(self.delay * 2, _FIRST_DELAY), _LONGEST_DELAY)
        self.restart_at = now + self.delay


class Supervisor:
    def __init__(self, home: Path, state: State) -> None:
        self._home = home
        self._state = state
        self._slots: list[Slot] = []
        self._signalled = False

    def run(self) -> None:
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, self._on_signal)
        try:
            self._start_all()
            while not self._should_stop():
                for slot in self._slots:
                    self._tend(slot)
                time.sleep(_TICK_SECONDS)
        except (WaylineError, OSError) as error:
            self._state.failure = str(error)
            _note(str(error))
        finally:
            self._stop_all()

    def _on_signal(self, *_: object) -> None:
        self._signalled = True

    def _should_stop(self) -> bool:
        # With its home deleted, nothing could ever find this stack to stop it.
        return self._signalled or self._state.is_abandoned or not state_file(self._home).exists()

    def _start_all(self) -> None:
        for part in _parts(self._home, self._state):
            child = Child(part, self._home)
            self._slots.append(Slot(child, time.monotonic()))
            self._record(child)
            child.wait_until_ready(given_up=self._should_stop)
            if self._should_stop():
                return
        (self._home / "url").write_text(self._state.url)
        self._state.ready = True
        self._state.save(self._home)

    def _record(self, child: Child) -> None:
        _note(f"started {child.part.name} as process {child.id.pid}")
        self._state.children[child.part.name] = child.id
        self._state.save(self._home)

    def _tend(self, slot: Slot) -> None:
        try:
            for log in (slot.child.log, slot.child.log.with_stem("supervisor")):
                logs.trim(log)
            if slot.child.exit_status is not None:
                self._revive(slot)
        except OSError as error:  # a full disk, say, which is no reason to stop the other parts
            _note(f"{slot.child.part.name}: {error}")

    def _revive(self, slot: Slot) -> None:
        if slot.restart_at is None:
            slot.child.id.kill_group()
            slot.back_off()
            _note(f"{slot.child.part.name} ended with status {slot.child.exit_status}; restart in {slot.delay:g} s")
        elif time.monotonic() >= slot.restart_at:
            slot.restart_at = None
            slot.started = time.monotonic()
            slot.child = Child(slot.child.part, self._home)
            self._record(slot.child)

    def _stop_all(self) -> None:
        self._state.ready = False
        with suppress(OSError):
            if state_file(self._home).exists():
                self._state.save(self._home)
        for slot in reversed(self._slots):
            slot.child.stop()
        remove_sockets_link(self._home)
        if not self._state.failure:
            forget(self._home)
        _note("stopped")


def _parts(home: Path, state: State) -> Iterator[Part]:
    """The stack's parts in the order that they start. They stop in reverse."""
    environment = {"WAYLINE_PORT": str(state.port), "WAYLINE_URL": state.url, "PYTHONUNBUFFERED": "1"}
    if not settings.get("DATABASE_URL"):
        environment["WAYLINE_DATABASE_URL"] = postgres.url(home)
        yield postgres.part(home)
    if not settings.get("REDIS_URL"):
        environment["WAYLINE_REDIS_URL"] = valkey.url(home)
        yield valkey.part(home)
    for wanted in state.programs:
        launch = program([sys.executable, "-m", wanted.module, *wanted.arguments], home, environment)
        yield Part(wanted.name, launch, partial(is_healthy, wanted.url) if wanted.url else None)


def _note(text: str) -> None:
    with suppress(OSError):
        print(time.strftime("%Y-%m-%d %H:%M:%S"), text, flush=True)


def main() -> None:
    sys.stdin.read()  # ends once the starting command has recorded this process in the state
    state = load_state(settings.home())
    if state and state.supervisor.pid == os.getpid():
        Supervisor(settings.home(), state).run()


if __name__ == "__main__":
    main()
