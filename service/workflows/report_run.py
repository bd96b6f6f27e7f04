"""A runner's result, from its arrival to the deletion of the runs and evidence that it displaces.

Results that arrive together share their queries and their commit.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from uuid import UUID, uuid4

from wayline.service.core.errors import BadInput, Broken, NotFound
from wayline.service.core.kinds.requests import RUN_MONITOR
from wayline.service.core.monitors.dating import age_of
from wayline.service.core.monitors.protocol import PageEvidence, RunReport
from wayline.service.core.monitors.read import MonitorFile
from wayline.service.core.monitors.trail import Turn
from wayline.service.core.text import decode, storable
from wayline.service.db.base import now
from wayline.service.db.database import Database
from wayline.service.db.lookup import by_id
from wayline.service.db.tables.evidence import Evidence, EvidenceKind
from wayline.service.db.tables.executions import Result
from wayline.service.db.tables.monitors import Monitor, MonitorVersion, Run
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.evidence import records
from wayline.service.domains.files.queries import project_settings
from wayline.service.domains.monitors import runs
from wayline.service.domains.monitors.place import lock_states
from wayline.service.domains.monitors.queries import VersionKey, versions_with_content
from wayline.service.domains.runners import requests
from wayline.service.domains.runners.queries import Sender, not_checked_in, senders
from wayline.service.storage.store import EvidenceStore
from wayline.service.workflows.assess import assess_runs
from wayline.service.workflows.hindsight import record_missed

_MAX_URL = 2000


class Receipt(StrEnum):
    ACCEPTED = auto()
    DUPLICATE = auto()
    TOO_OLD = auto()


@dataclass(frozen=True)
class _Known:
    runner: Sender | None
    received: bool
    monitor: Monitor | None
    failed_version: tuple[MonitorVersion, bytes] | None
    """The version that ran and its file, if an attempt did not pass."""


@dataclass(frozen=True)
class _Ready:
    actor: Actor
    arrival: runs.Arrival
    evidence: list[Evidence]


async def report_run(
    database: Database, store: EvidenceStore, actor: Actor, delivery: RunReport, sent_at: datetime
) -> Receipt:
    """Takes a runner's delivery of one run. `sent_at` is by the runner's clock."""
    arrived = now()
    actor.require(Right.REPORT)
    known = await database.batched(_look_up, actor.project_id, (actor.handle, delivery))
    if not known.runner:
        raise not_checked_in(actor)
    monitor = known.monitor
    if not monitor:
        raise NotFound(f"this project has no monitor '{delivery.monitor_id}'", field="id")
    if known.received and not delivery.evidence:
        return Receipt.DUPLICATE
    age = age_of(delivery, sent_at, arrived, known.runner.clock_readings)
    if age and age > runs.OLDEST_RESULT and not known.received:
        return Receipt.TOO_OLD
    run = _run_of(delivery, monitor)
    run.runner_id = known.runner.id
    run.started_at = arrived - (age or timedelta())
    run.triggered_by = await _who_asked(database, actor, delivery)
    page = _explain_failure(run, monitor, delivery, *known.failed_version) if known.failed_version else None
    evidence = await _upload(database, store, run, page) if page else []
    if known.received:
        await _add_evidence(database, store, run, evidence)
        return Receipt.DUPLICATE
    sending = delivery.sending
    arrival = runs.Arrival(
        run,
        monitor.name,
        actor.handle,
        delivery.skipped,
        delivery.result.certificate_days_left,
        turn=Turn(sending.instance, sending.number) if sending else None,
        is_from_newest_process=bool(sending and not sending.inherited and sending.instance == known.runner.instance),
        is_dated=age is not None,
    )
    ready = _Ready(actor, arrival, evidence)
    receipt, objects = await database.batched(_store, actor.project_id, ready)
    await records.discard(store, objects)
    return receipt


async def _add_evidence(database: Database, store: EvidenceStore, run: Run, evidence: list[Evidence]) -> None:
    """Takes the evidence of a run whose result went ahead alone."""
    async with database.transaction() as db:
        await lock_states(db, run.project_id)
        is_added = await records.add_to_run(db, run, evidence)
        if is_added:
            await runs.note_evidence(db, run)
    if not is_added:
        await records.discard(store, [row.object_name for row in evidence])


async def _look_up(database: Database, project_id: UUID, sent: list[tuple[str, RunReport]]) -> list[_Known]:
    """What the database knows of each delivery, which comes with its runner's name."""
    async with database.read() as db:
        runners = await senders(db, project_id, {name for name, _ in sent})
        received = await runs.received(db, [delivery.id for _, delivery in sent])
        rows = await by_id(db, Monitor, {delivery.monitor_id for _, delivery in sent})
        monitors = {id: row for id, row in rows.items() if row.project_id == project_id}
        keys = [_failed_version(delivery, monitors.get(delivery.monitor_id)) for _, delivery in sent]
        versions = await versions_with_content(db, set(filter(None, keys))) if any(keys) else {}
    return [
        _Known(runners.get(name), delivery.id in received, monitors.get(delivery.monitor_id), key and versions[key])
        for (name, delivery), key in zip(sent, keys, strict=True)
    ]


def _failed_version(delivery: RunReport, monitor: Monitor | None) -> VersionKey | None:
    """The version that a delivery ran, if there is such a version and an attempt did not pass."""
    has_failure = delivery.result.result != "passed" or delivery.result.flaky
    if has_failure and monitor and 1 <= delivery.monitor_version <= monitor.version:
        return monitor.id, delivery.monitor_version
    return None


async def _store(database: Database, project_id: UUID, batch: list[_Ready]) -> list[tuple[Receipt, Sequence[str]]]:
    """Stores deliveries, and gives each one's receipt.

    The first also gets the names of the objects that are to leave the evidence store.
    """
    async with database.transaction() as db:
        settings = await project_settings(db, project_id)
        recorded = await runs.record(db, project_id, [ready.arrival for ready in batch])
        taken = recorded.taken
        nobody = uuid4()
        for ready, accepted in zip(batch, taken, strict=True):
            run = ready.arrival.run
            for row in ready.evidence:
                row.owner_id = run.id if accepted else nobody
            db.add_all(ready.evidence)
            if accepted and run.request_id:
                await requests.answer(db, ready.actor, run.request_id, {"runId": str(run.id)})
        stored = [ready.arrival.run for ready, accepted in zip(batch, taken, strict=True) if accepted]
        spared = await assess_runs(db, project_id, settings, stored)
        await record_missed(db, project_id, settings, recorded.overtaken)
        gone = await runs.trim(db, {run.monitor_id for run in stored}, settings.monitors, spared)
        objects = await records.forget(db, [nobody, *gone])
    first, *others = [Receipt.ACCEPTED if accepted else Receipt.DUPLICATE for accepted in taken]
    return [(first, objects), *((receipt, ()) for receipt in others)]


def _run_of(delivery: RunReport, monitor: Monitor) -> Run:
    result = delivery.result
    if not 1 <= delivery.monitor_version <= monitor.version:
        raise BadInput(f"{monitor.name} has no version {delivery.monitor_version}", field="report")
    degraded_reason = result.why_degraded(monitor.degraded_after_seconds)
    return Run(
        id=delivery.id,
        project_id=monitor.project_id,
        monitor_id=monitor.id,
        monitor_version=delivery.monitor_version,
        request_id=delivery.request_id,
        result=Result(result.result),
        duration_ms=result.duration_ms,
        steps=[step.model_dump(exclude_defaults=True) | {"name": storable(step.name)} for step in result.steps],
        output=result.output,
        blocked=result.blocked,
        error=result.error.message if result.error else None,
        script_line=result.error.line if result.error else None,
        earlier_attempts=[attempt.model_dump() for attempt in result.earlier_attempts],
        flaky=result.flaky and result.result == "passed",
        degraded=degraded_reason is not None,
        degraded_reason=degraded_reason,
    )


async def _who_asked(database: Database, actor: Actor, delivery: RunReport) -> str | None:
    if not delivery.request_id:
        return None
    async with database.read() as db:
        request = await requests.own_request(db, actor, delivery.request_id, lock=False)
    if request.kind != RUN_MONITOR.name or RUN_MONITOR.read(request.arguments).monitor_id != delivery.monitor_id:
        raise BadInput("that request did not ask for a run of this monitor", field="report")
    return request.requested_by


def _explain_failure(
    run: Run, monitor: Monitor, delivery: RunReport, version: MonitorVersion, content: bytes
) -> PageEvidence | None:
    """Places a failure in the monitor's file as it was then, and gives the evidence if that may be kept."""
    file = MonitorFile(version.path, decode(version.path, content), version.monitor)
    run.file_line = file.file_line(run.script_line) if run.script_line else None
    source = file.monitor.metadata.source
    if source and run.failed_step and (origin := source.step(run.failed_step)):
        run.origin = origin.model_dump()
    may_keep = file.monitor.spec.evidence and monitor.keeps_evidence
    if log := delivery.result.page:
        run.page_log = (log.shortened() if may_keep else log.without_entries()).model_dump()
    return delivery.evidence if may_keep else None


async def _upload(database: Database, store: EvidenceStore, run: Run, page: PageEvidence) -> list[Evidence]:
    """Stores a run's evidence, or notes why it could not."""
    run.page_url = page.url[:_MAX_URL]
    picture = f"screenshot.{page.screenshot_type.removeprefix('image/')}"
    parts = [
        (EvidenceKind.SCREENSHOT, picture, page.screenshot_type, page.screenshot),
        (EvidenceKind.SNAPSHOT, "snapshot.txt", "text/plain; charset=utf-8", storable(page.snapshot or "").encode()),
        (EvidenceKind.REPLAY, "replay.json", "application/json", storable(page.replay or "").encode()),
    ]
    rows = []
    try:
        for kind, name, media_type, content in parts:
            if content:
                rows.append(
                    await records.upload(database, store, run.project_id, run.id, kind, name, media_type, content)
                )
    except Broken as error:
        run.evidence_error = error.message
    return rows
