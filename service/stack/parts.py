"""A part of the stack: one program, its log, and how to tell that it is ready."""

import os
import signal
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import IO
from urllib.parse import urlsplit

from wayline.service.core.errors import Broken
from wayline.service.stack import logs
from wayline.service.stack.folders import remove_sockets_link
from wayline.service.stack.processes import ProcessId, wait_until

START_SECONDS = 120

Launch = Callable[[IO[bytes]], subprocess.Popen[bytes]]


@dataclass(frozen=True)
class Part:
    name: str
    launch: Launch
    is_ready: Callable[[], bool] | None = None
    """The test of readiness. Without one, a part is ready once it has finished loading and sits idle."""
    stop_signal: int = signal.SIGTERM


def program(command: Sequence[str | Path], folder: Path, settings: Mapping[str, str] | None = None) -> Launch:
    """Launches a command in a session of its own, so that Ctrl-C reaches only whoever stops the parts in order."""
    return lambda log: subprocess.Popen(
        command,
        cwd=folder,
        env={**os.environ, **(settings or {})},
        stdin=subprocess.DEVNULL,
        stdout=log,
        stderr=log,
        start_new_session=True,
    )


def is_healthy(url: str) -> bool:
    with suppress(OSError, HTTPException), closing(HTTPConnection(urlsplit(url).netloc, timeout=2)) as connection:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    return False


class Child:
    """A part, started."""

    def __init__(self, part: Part, home: Path) -> None:
        self.part = part
        self.log = logs.log_file(home, part.name)
        self._log_start = logs.size(self.log)
        with self.log.open("ab") as log:
            self._process = part.launch(log)
        self.id = ProcessId.of(self._process.pid, part.stop_signal)

    @property
    def exit_status(self) -> int | None:
        return self._process.poll()

    def wait_until_ready(self, given_up: Callable[[], bool] = lambda: False) -> None:
        is_ready = self.part.is_ready or self.id.has_settled
        if not wait_until(lambda: given_up() or self.exit_status is not None or is_ready(), START_SECONDS):
            raise self._failure(f"was not ready after {START_SECONDS} s")
        if self.exit_status is not None:
            raise self._failure(f"could not start (exit status {self.exit_status})")

    def _failure(self, what: str) -> Broken:
        return Broken(f"{self.part.name} {what}. The end of {self.log}:\n{logs.last_lines(self.log, self._log_start)}")

    def stop(self) -> None:
        self.id.end()
        self._process.wait()


@contextmanager
def running(part: Part, home: Path) -> Iterator[Child]:
    """Runs one part by itself, with no supervisor."""
    child = Child(part, home)
    try:
        child.wait_until_ready()
        yield child
    finally:
        child.stop()
        remove_sockets_link(home)
