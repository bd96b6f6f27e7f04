"""Adds runs to their monitors' history as they arrive, and deletes history that is too old."""

from collections.abc import Mapping
from datetime import timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.monitors.uptime import BUCKET_DIGITS, BUCKET_GROWTH, HISTORY_KEPT
from wayline.service.db.base import now
from wayline.service.db.tables.history import DAY, HOUR, WEEK, RunRollup, StepRollup

MAX_TIMED_STEPS = 64
_KEPT_DAYS = HISTORY_KEPT.days + 2

# One statement for a whole batch, since every result pays for it. A run stands for its interval, and for each slot
# that was skipped while it ran. A runner also skips slots while a run waits its turn, and no pass speaks for those.
_ROLL_UP = sa.text(f"""
    WITH counted AS (
        SELECT run.monitor_id, span.hours, run.project_id, run.steps, run.degraded, run.flaky, span.steps_kept,
            date_bin(make_interval(hours => span.hours), run.started_at, 'epoch') AS starts_at,
            run.result = 'PASSED' AS passed, run.result = 'FAILED' AS failed,
            CASE WHEN run.result <> 'ERROR' THEN run.duration_ms END AS ms,
            monitor.interval_seconds * (1.0 + least(
                given.skipped,
                CASE WHEN run.result = 'PASSED' THEN floor(run.duration_ms / 1000.0 / monitor.interval_seconds) END
            )) AS seconds
        FROM unnest(CAST(:ids AS uuid[]), CAST(:skipped AS integer[])) AS given (id, skipped)
        JOIN runs AS run ON run.id = given.id
        JOIN monitors AS monitor ON monitor.id = run.monitor_id
        CROSS JOIN (VALUES ({HOUR}, 8), ({DAY}, 32), ({WEEK}, NULL)) AS span (hours, steps_kept)
        WHERE NOT EXISTS (
            SELECT FROM quiet_periods AS quiet
            WHERE quiet.monitor_id = run.monitor_id AND quiet.starts_at <= run.started_at
                AND (quiet.ends_at IS NULL OR run.started_at < quiet.ends_at)
        )
    ), whole_runs AS (
        INSERT INTO run_rollups AS old (
            monitor_id, hours, starts_at, project_id, passed, failed, errors, degraded, flaky,
            up_seconds, down_seconds, least_ms, most_ms, histogram
        )
        SELECT monitor_id, hours, starts_at, project_id,
            sum(passed::int), sum(failed::int), sum((ms IS NULL)::int), sum(degraded::int), sum(flaky::int),
            sum(seconds * passed::int), sum(seconds * failed::int), min(ms), max(ms),
            sum((ms IS NOT NULL)::int * CAST(
                '1e' || {BUCKET_DIGITS} * round(ln(greatest(ms, 1)) / ln({BUCKET_GROWTH}))::int AS numeric
            ))
        FROM counted GROUP BY monitor_id, hours, starts_at, project_id
        ON CONFLICT (monitor_id, hours, starts_at) DO UPDATE SET
            passed = old.passed + excluded.passed,
            failed = old.failed + excluded.failed,
            errors = old.errors + excluded.errors,
            degraded = old.degraded + excluded.degraded,
            flaky = old.flaky + excluded.flaky,
            up_seconds = old.up_seconds + excluded.up_seconds,
            down_seconds = old.down_seconds + excluded.down_seconds,
            least_ms = least(old.least_ms, excluded.least_ms),
            most_ms = greatest(old.most_ms, excluded.most_ms),
            histogram = old.histogram + excluded.histogram
    )
    INSERT INTO step_rollups AS old (
        monitor_id, hours, starts_at, project_id, step, position, passed, passed_ms, failed, down_seconds, expires_at
    )
    SELECT monitor_id, hours, starts_at, project_id, left(step ->> 'name', 200) AS name, min(position),
        sum(passed::int), sum((step ->> 'durationMs')::bigint * passed::int),
        sum(failed::int), sum(seconds * failed::int),
        starts_at + make_interval(days => max(CASE WHEN failed THEN {_KEPT_DAYS} ELSE steps_kept END))
    FROM counted, jsonb_array_elements(steps) WITH ORDINALITY AS listed (step, position)
    WHERE (passed AND steps_kept IS NOT NULL AND position <= {MAX_TIMED_STEPS})
        OR (failed AND position = jsonb_array_length(steps))
    GROUP BY monitor_id, hours, starts_at, project_id, name
    ON CONFLICT (monitor_id, hours, starts_at, step) DO UPDATE SET
        passed = old.passed + excluded.passed,
        passed_ms = old.passed_ms + excluded.passed_ms,
        failed = old.failed + excluded.failed,
        down_seconds = old.down_seconds + excluded.down_seconds,
        expires_at = greatest(old.expires_at, excluded.expires_at)
""")


async def roll_up(db: AsyncSession, skipped_by_run: Mapping[UUID, int]) -> None:
    """Counts new scheduled runs, each given with the slots skipped during it. The caller holds `lock_states`.

    A run that began in maintenance or in a pause is left out.
    """
    if skipped_by_run:
        await db.flush()
        await db.execute(_ROLL_UP, {"ids": list(skipped_by_run), "skipped": list(skipped_by_run.values())})


async def prune_history(db: AsyncSession, project_id: UUID) -> None:
    too_old = RunRollup.starts_at < now() - timedelta(days=_KEPT_DAYS)
    await db.execute(sa.delete(RunRollup).filter_by(project_id=project_id).where(too_old))
    await db.execute(sa.delete(StepRollup).filter_by(project_id=project_id).where(StepRollup.expires_at < now()))
