"""Ending a process and everything that it started, even from a later command."""

import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

import psutil

_LOADING_SECONDS = 20


def wait_until(condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.03)
    return True


@dataclass(frozen=True)
class ProcessId:
    """A process's number and start time, which tells it from a later process with the same number."""

    pid: int
    started: float
    stop_signal: int = signal.SIGTERM

    @classmethod
    def of(cls, pid: int, stop_signal: int = signal.SIGTERM) -> Self:
        return cls(pid, _started(psutil.Process(pid)), stop_signal)

    def find(self) -> psutil.Process | None:
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            if abs(_started(process) - self.started) < 0.005 and _alive(process):
                return process
        return None

    def has_settled(self) -> bool:
        """Whether the process is waiting for work, or has been busy for longer than loading takes."""
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(self.pid)
            busy = wait_until(lambda: process.status() != psutil.STATUS_SLEEPING, 0.15)
            return not busy or time.time() - process.create_time() > _LOADING_SECONDS
        return False

    def end(self, timeout: float = 10) -> None:
        """Asks the process to stop, and after `timeout` seconds kills whatever is left of it and its children."""
        if not (process := self.find()):
            return
        family = [process]
        with suppress(psutil.NoSuchProcess):
            family += process.children(recursive=True)
            process.send_signal(self.stop_signal)
        wait_until(lambda: not _alive(process), timeout)
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        self.kill_group()
        wait_until(lambda: not any(map(_alive, family)), 5)

    def kill_group(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)


def _started(process: psutil.Process) -> float:
    # Linux counts from boot, so there the time of day shifts whenever the clock is set.
    return process.create_time() - (psutil.boot_time() if psutil.LINUX else 0)


def _alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
