"""`status.json`: what a runner knows, for `wayline runner status` on its host while the service may be down."""

import os
from contextlib import suppress
from datetime import datetime
from typing import Literal, Self
from uuid import UUID

import psutil

from wayline.service.core.results.verdicts import Verdict
from wayline.service.core.shape import Shape


class LastRun(Shape):
    id: UUID
    result: Verdict
    started_at: datetime
    duration_ms: int
    error: str | None


class MonitorStatus(Shape):
    name: str
    version: int
    interval_ms: int
    offset_ms: int
    skipped: int
    last_run: LastRun | None


class Process(Shape):
    pid: int
    started: float

    @classmethod
    def own(cls) -> Self:
        return cls(pid=os.getpid(), started=psutil.Process().create_time())

    @property
    def alive(self) -> bool:
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            return abs(process.create_time() - self.started) < 2 and process.status() != psutil.STATUS_ZOMBIE
        return False


class Status(Shape):
    format: Literal[1] = 1
    name: str
    project: str
    url: str
    labels: dict[str, str]
    process: Process
    configuration_hash: str | None
    load: float
    checked_in_at: datetime | None
    problems: list[str]
    spooled: int
    dropped: int
    monitors: list[MonitorStatus]
