"""Keeps an execution's traces as its evidence: Playwright's zips, and the replay made of them."""

import asyncio
from collections.abc import Sequence

import sqlalchemy as sa

from wayline.service.core.errors import BadInput, Broken
from wayline.service.core.traces.convert import convert
from wayline.service.core.traces.model import Replay
from wayline.service.db.tables.evidence import EvidenceKind
from wayline.service.db.tables.executions import Execution, ExecutionStep
from wayline.service.domains.evidence import records
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.storage.store import EvidenceStore
from wayline.workers.engine_api.evidence import Trace


async def keep_traces(attempt: Attempt, store: EvidenceStore, execution: Execution, traces: Sequence[Trace]) -> None:
    """Keeps the traces, after the steps are recorded and before the verdict is. A loss is only logged."""
    if not traces:
        return
    short = str(execution.id)[:8]
    files = [
        (EvidenceKind.TRACE, f"{short}-trace-{number}.zip", "application/zip", trace.archive)
        for number, trace in enumerate(traces, 1)
    ]
    try:
        replay = await asyncio.to_thread(convert, [(trace.context, trace.archive) for trace in traces])
        await _place_steps(attempt, execution, replay)
        content = replay.model_dump_json().encode()
        files.append((EvidenceKind.REPLAY, f"{short}-replay.json", "application/json", content))
    except BadInput as error:
        await attempt.log(f"There is no replay: {error.message}")
    for file in files:
        try:
            row = await records.upload(attempt.database, store, execution.project_id, execution.id, *file)
        except Broken as error:
            await attempt.log(f"The {file[0]} was lost: {error.message}")
            continue
        async with attempt.transaction() as db:
            db.add(row)


async def _place_steps(attempt: Attempt, execution: Execution, replay: Replay) -> None:
    """Gives a replay's steps their positions. A trace knows only their words, which may repeat, so order decides."""
    planned = sa.select(ExecutionStep).filter_by(execution_id=execution.id).where(ExecutionStep.line.is_not(None))
    async with attempt.database.read() as db:
        ahead = list(await db.scalars(planned.order_by(ExecutionStep.position)))
    for step in replay.steps:
        at = next((at for at, row in enumerate(ahead) if row.keyword + row.text == step.title), None)
        if at is not None:
            step.position, step.scenario = ahead[at].position, ahead[at].scenario_name
            del ahead[: at + 1]
