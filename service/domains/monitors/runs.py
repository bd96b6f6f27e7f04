"""Runs of monitors: taking each once, the state that it leaves, retention, and the queries for them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import raiseload, undefer

from wayline.service.core.incidents import hindsight
from wayline.service.core.incidents.kinds import IncidentKind
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.monitors.trail import PASSES, Mark, Outcome, Trail, Turn
from wayline.service.core.project.project_file import MonitorSettings
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.lookup import Reference, among, find
from wayline.service.db.paging import Listing
from wayline.service.db.tables.executions import Result
from wayline.service.db.tables.monitors import Monitor, MonitorState, Run, RunReceipt
from wayline.service.db.tables.runners import Runner
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.monitors.place import lock_states
from wayline.service.domains.monitors.roll_up import roll_up

OLDEST_RESULT = timedelta(hours=24)
RECENT = 20
_MOST_CERTIFICATE_DAYS = 36_500
_RUNS_AROUND = 250
_LATE = timedelta(seconds=30)


@dataclass(frozen=True)
class Arrival:
    run: Run
    monitor: str
    runner: str
    skipped: int
    certificate_days_left: float | None
    turn: Turn | None = None
    is_from_newest_process: bool = False
    """Whether the run was made by the process of the runner that checked in last."""
    is_dated: bool = True
    """False if the run's date is only that of its arrival."""


@dataclass(frozen=True)
class Overtaken:
    """A run that showed trouble which was over by the time that the rule of incidents could see it."""

    monitor_id: UUID
    kind: IncidentKind
    started_at: datetime


@dataclass
class Recorded:
    taken: list[bool] = field(default_factory=list)
    """For each run, whether it was taken. It is not if another request has just brought the same run."""
    overtaken: list[Overtaken] = field(default_factory=list)


async def received(db: AsyncSession, run_ids: Collection[UUID]) -> set[UUID]:
    receipts = sa.select(RunReceipt.run_id).where(among(RunReceipt.run_id, run_ids))
    return set(await db.scalars(receipts.union_all(sa.select(Run.id).where(among(Run.id, run_ids)))))


async def record(db: AsyncSession, project_id: UUID, arrivals: Sequence[Arrival]) -> Recorded:
    """Stores runs, each with a date that fits its place among those of its runner."""
    await lock_states(db, project_id)
    runs = [arrival.run for arrival in arrivals]
    new = await _give_receipts(db, runs)
    states = await _states_of(db, runs)
    recorded = Recorded()
    skipped_by_run = {}
    for arrival in arrivals:
        run = arrival.run
        recorded.taken.append(run.id in new)
        if run.id not in new:
            continue
        new.remove(run.id)
        db.add(run)
        events.announce(db, project_id, EventKind.MONITOR_RAN, run.monitor_id, f"{arrival.monitor}: {run.result}")
        if run.triggered_by is not None:
            continue
        skipped_by_run[run.id] = arrival.skipped
        if state := states.get((run.monitor_id, run.runner_id)):
            was_failing = state.failing_since is not None
            for trouble, mark in _advance(state, arrival):
                is_possible = trouble != IncidentKind.DOWN or state.failed_runs
                if is_possible and (mark.run_id in skipped_by_run or _is_late(run)):
                    recorded.overtaken.append(Overtaken(run.monitor_id, trouble, mark.started_at))
            if was_failing != (state.failing_since is not None):
                kind = EventKind.MONITOR_RECOVERED if was_failing else EventKind.MONITOR_FAILING
                events.announce(db, project_id, kind, run.monitor_id, f"{arrival.monitor} on {arrival.runner}")
    await roll_up(db, skipped_by_run)
    return recorded


def _is_late(run: Run) -> bool:
    return now() - run.started_at > timedelta(milliseconds=run.duration_ms) + _LATE


async def _give_receipts(db: AsyncSession, runs: Sequence[Run]) -> set[UUID]:
    """Gives each run a receipt, and returns the ids of the runs that had none."""
    given = sa.select(_rows_of(run.id for run in runs), _rows_of(run.runner_id for run in runs))
    receipts = insert(RunReceipt).from_select(["run_id", "runner_id"], given).on_conflict_do_nothing()
    return set(await db.scalars(receipts.returning(RunReceipt.run_id)))


async def _states_of(db: AsyncSession, runs: Sequence[Run]) -> dict[tuple[UUID, UUID], MonitorState]:
    pairs = sa.select(_rows_of(run.monitor_id for run in runs), _rows_of(run.runner_id for run in runs))
    query = sa.select(MonitorState).where(sa.tuple_(MonitorState.monitor_id, MonitorState.runner_id).in_(pairs))
    states = await db.scalars(query.options(raiseload("*"), undefer(MonitorState.trail)))
    return {(state.monitor_id, state.runner_id): state for state in states}


def _rows_of(ids: Iterable[UUID]) -> sa.Function[UUID]:
    """A row for each id, from one parameter."""
    return sa.func.unnest(sa.literal(list(ids), sa.ARRAY(sa.Uuid)))


def _advance(state: MonitorState, arrival: Arrival) -> Iterable[tuple[IncidentKind, Mark]]:
    """Adds a run to its state, and gives the runs that it leaves overtaken."""
    run = arrival.run
    state.passed_runs += run.result == Result.PASSED
    state.failed_runs += run.result == Result.FAILED
    state.error_runs += run.result == Result.ERROR
    state.skipped_runs = min(state.skipped_runs + arrival.skipped, 2**31 - 1)
    before = Trail.read(state.trail)
    outcome = _outcome(run.result, run.degraded)
    if not arrival.is_dated:
        run.started_at = before.guessed_date(outcome, arrival.turn) or state.deployed_at
    if arrival.turn:
        is_newest = arrival.is_from_newest_process
        run.started_at = before.fitting_date(run.started_at, arrival.turn, is_newest_process=is_newest)
    mark = Mark(run.id, run.started_at, outcome, arrival.turn)
    trail = before.with_run(mark)
    state.trail = trail.stored()
    if trail.marks[-1].run_id == run.id:
        state.run_id = run.id
        state.result = run.result
        state.error = run.error
        state.started_at = run.started_at
        state.duration_ms = run.duration_ms
        state.steps = run.steps
        if arrival.certificate_days_left is not None:
            days = min(max(arrival.certificate_days_left, 0), _MOST_CERTIFICATE_DAYS)
            state.certificate_expires_at = run.started_at + timedelta(days=days)
    if last_pass := trail.last(PASSES):
        state.passed_at = last_pass.started_at
    state.failing_since = trail.failing_since(state.failing_since)
    return hindsight.overtaken(before, mark, trail)


def _outcome(result: Result, degraded: bool) -> Outcome:
    return Outcome.SLOW if result == Result.PASSED and degraded else Outcome(result)


async def note_evidence(db: AsyncSession, run: Run) -> None:
    """Stores what a run has learnt from evidence that came after it."""
    stored = sa.update(Run).filter_by(id=run.id)
    await db.execute(stored.values(page_url=run.page_url, evidence_error=run.evidence_error))


async def marks_around(
    db: AsyncSession, monitor_id: UUID, moment: datetime, passes_kept: int
) -> list[tuple[str, Mark]]:
    """A monitor's scheduled runs around a moment, each with its runner's name.

    They go back only as far as passes are kept, since lone failures before that would seem to be in a row.
    """
    passes = sa.select(Run.started_at).filter_by(monitor_id=monitor_id, result=Result.PASSED)
    oldest_pass = await db.scalar(passes.order_by(Run.started_at.desc()).offset(passes_kept - 1).limit(1))
    runs = sa.select(Runner.name, Run.id, Run.started_at, Run.result, Run.degraded).join_from(Run, Runner)
    runs = runs.where(Run.monitor_id == monitor_id, Run.triggered_by.is_(None)).limit(_RUNS_AROUND)
    if oldest_pass:
        runs = runs.where(Run.started_at >= oldest_pass)
    earlier = runs.where(Run.started_at < moment).order_by(Run.started_at.desc())
    later = runs.where(Run.started_at >= moment).order_by(Run.started_at)
    rows = await db.execute(sa.union_all(earlier, later))
    return [(row.name, Mark(row.id, row.started_at, _outcome(row.result, row.degraded))) for row in rows]


async def trim(
    db: AsyncSession, monitor_ids: Collection[UUID], kept: MonitorSettings, spared: Collection[UUID]
) -> list[UUID]:
    """Deletes the oldest runs that are not spared, and gives their ids.

    Passes are counted apart from failures, so they never push one out.
    """
    monitors = sa.select(_rows_of(monitor_ids).label("id")).subquery()
    passed = Run.result == Result.PASSED
    own = sa.select(Run.id).where(Run.monitor_id == monitors.c.id).correlate(monitors)
    own = own.order_by(Run.started_at.desc(), Run.id.desc())
    beyond = sa.union_all(
        own.where(passed).offset(kept.passed_runs_kept), own.where(~passed).offset(kept.failed_runs_kept)
    ).lateral()
    surplus = sa.select(beyond.c.id).select_from(monitors).join(beyond, sa.true())
    deletion = (
        sa.delete(Run).where(Run.id.in_(surplus), ~among(Run.id, spared)).execution_options(synchronize_session=False)
    )
    return list(await db.scalars(deletion.returning(Run.id)))


async def prune_receipts(db: AsyncSession, runner_id: UUID) -> None:
    old = RunReceipt.received_at < now() - 2 * OLDEST_RESULT
    await db.execute(sa.delete(RunReceipt).filter_by(runner_id=runner_id).where(old))


@dataclass(frozen=True)
class RunFilter:
    monitor_id: UUID | None = None
    runner_id: UUID | None = None
    result: Result | None = None
    manual: bool | None = None
    search: str = ""
    since: datetime | None = None


async def find_run(db: AsyncSession, actor: Actor, reference: Reference) -> Run:
    return await find(db, Run, actor.project_id, reference)


def run_listing(actor: Actor, wanted: RunFilter) -> Listing[Run]:
    equal = {"monitor_id": wanted.monitor_id, "runner_id": wanted.runner_id, "result": wanted.result}
    query = sa.select(Run).filter_by(
        project_id=actor.project_id, **{key: value for key, value in equal.items() if value}
    )
    if wanted.manual is not None:
        query = query.where(Run.triggered_by.is_not(None) if wanted.manual else Run.triggered_by.is_(None))
    if wanted.since:
        query = query.where(Run.started_at >= wanted.since)
    for word in wanted.search.split():  # each name is searched once, however many runs bear it
        monitors, runners = (
            sa.select(table.id).where(table.project_id == actor.project_id, table.name.icontains(word, autoescape=True))
            for table in (Monitor, Runner)
        )
        named = Run.monitor_id.in_(monitors) | Run.runner_id.in_(runners)
        query = query.where(named | Run.error.icontains(word, autoescape=True))
    return Listing(query, [Run.started_at, Run.id], newest_first=True)


async def recent_of(db: AsyncSession, monitor_ids: Collection[UUID]) -> dict[UUID, list[Any]]:
    """The last scheduled runs of each monitor, oldest first, without their steps and output."""
    last = (
        sa.select(Run.id.label("run_id"), Run.result, Run.started_at, Run.duration_ms, Run.runner_id)
        .add_columns(Run.flaky, Run.degraded)
        .where(Run.monitor_id == Monitor.id, Run.triggered_by.is_(None))
        .order_by(Run.started_at.desc())
        .limit(RECENT)
        .lateral()
    )
    query = sa.select(Monitor.id, last).join(last, sa.true()).where(among(Monitor.id, monitor_ids))
    recent: dict[UUID, list[Any]] = {id: [] for id in monitor_ids}
    for row in await db.execute(query.order_by(last.c.started_at)):
        recent[row.id].append(row)
    return recent


async def requested_runs(db: AsyncSession, request_ids: Collection[UUID]) -> dict[UUID, Run]:
    query = sa.select(Run).where(among(Run.request_id, request_ids))
    return {run.request_id: run for run in await db.scalars(query) if run.request_id}
