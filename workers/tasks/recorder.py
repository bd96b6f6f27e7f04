"""Turns an engine's events into an execution's steps, its job's log, and evidence."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from uuid import UUID, uuid4

from wayline.service.core.errors import Broken
from wayline.service.core.results.model import ScenarioResult, StepResult
from wayline.service.db.base import now
from wayline.service.db.tables.evidence import Evidence, EvidenceKind
from wayline.service.db.tables.executions import Execution, ExecutionStep, StepStatus
from wayline.service.domains.evidence import records
from wayline.service.domains.executions import record
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.storage.store import EvidenceStore
from wayline.workers.engine_api.events import (
    Event,
    HookFinished,
    Listener,
    Planned,
    StepFinished,
    StepStarted,
)
from wayline.workers.engine_api.evidence import Evidence as Captured
from wayline.workers.testing.transcript import lines_of


@asynccontextmanager
async def recording(
    attempt: Attempt, store: EvidenceStore, execution: Execution, scenario_ids: Sequence[UUID | None]
) -> AsyncIterator[Listener]:
    """A listener that never makes the browser wait for the database. `scenario_ids` has one entry per pickle."""
    async with attempt.transaction() as db:
        left_over = await records.forget(db, [execution.id, *await record.forget_steps(db, execution)])
    await records.discard(store, left_over)
    heard = asyncio.Queue[Event | None]()
    async with asyncio.TaskGroup() as group:
        group.create_task(_Recorder(attempt, store, execution, scenario_ids).drain(heard))
        yield heard.put
        heard.put_nowait(None)


class _Recorder:
    def __init__(
        self, attempt: Attempt, store: EvidenceStore, execution: Execution, scenario_ids: Sequence[UUID | None]
    ) -> None:
        self._attempt = attempt
        self._store = store
        self._execution = execution
        self._scenario_ids = scenario_ids
        self._plan: list[ScenarioResult] = []
        self._steps: dict[tuple[int, int], ExecutionStep] = {}
        self._count = 0
        self._changed: list[ExecutionStep] = []
        self._evidence: list[Evidence] = []
        self._lines: list[str] = []

    async def drain(self, heard: asyncio.Queue[Event | None]) -> None:
        while event := await heard.get():
            await self._take(event)
            if heard.empty():
                await self._write()
        await self._write()

    async def _take(self, event: Event) -> None:
        self._lines += lines_of(event)
        match event:
            case Planned(scenarios):
                self._plan = scenarios
                for position, scenario in enumerate(scenarios):
                    self._steps |= {
                        (position, index): self._new_step(position, step) for index, step in enumerate(scenario.steps)
                    }
            case StepStarted(position, index):
                step = self._steps[position, index]
                step.status, step.started_at = StepStatus.RUNNING, now()
                self._changed.append(step)
            case StepFinished(position, index, result, captured):
                await self._settle(self._steps[position, index], result, captured)
            case HookFinished(position, result, captured) if result.error:
                outermost = 0 if result.keyword.startswith("Before") else len(self._plan) - 1
                await self._settle(
                    self._new_step(outermost if position is None else position, result), result, captured
                )

    def _new_step(self, position: int, result: StepResult) -> ExecutionStep:
        self._count += 1
        step = ExecutionStep(
            id=uuid4(),
            execution_id=self._execution.id,
            position=self._count,
            scenario_position=position + 1,
            scenario_id=self._scenario_ids[position],
            scenario_name=self._plan[position].name,
            keyword=result.keyword,
            text=result.text,
            path=self._plan[position].path,
            line=result.line,
            status=StepStatus.WAITING,
        )
        self._changed.append(step)
        return step

    async def _settle(self, step: ExecutionStep, result: StepResult, captured: Captured | None) -> None:
        step.status = StepStatus(result.status)
        step.duration_ms = round(result.duration_ms)
        step.error = str(result.error) if result.error else None
        step.output, step.snippet = result.output, result.snippet
        self._changed.append(step)
        if captured and captured.screenshot:
            await self._keep(step, EvidenceKind.SCREENSHOT, "png", "image/png", captured.screenshot)
        if captured and captured.snapshot:
            await self._keep(
                step, EvidenceKind.SNAPSHOT, "txt", "text/plain", captured.snapshot.encode(errors="replace")
            )

    async def _keep(
        self, step: ExecutionStep, kind: EvidenceKind, suffix: str, media_type: str, content: bytes
    ) -> None:
        name = f"{str(self._execution.id)[:8]}-step-{step.position}.{suffix}"
        database, project_id = self._attempt.database, self._execution.project_id
        try:
            self._evidence.append(
                await records.upload(database, self._store, project_id, step.id, kind, name, media_type, content)
            )
        except Broken as error:
            self._lines.append(f"The {kind} was lost: {error.message}")

    async def _write(self) -> None:
        async with self._attempt.transaction() as db:
            if self._changed:
                record.save_steps(db, self._execution, self._changed)
            db.add_all(self._evidence)
            if self._lines:
                await self._attempt.log("\n".join(self._lines), db)
        self._changed = []
        self._evidence = []
        self._lines = []
