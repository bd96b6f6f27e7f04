"""A runner's own account of itself, which its first check-in makes a row of."""

import re

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Refused, Unauthenticated, WaylineError
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.monitors.dating import clock_ahead, with_reading
from wayline.service.core.monitors.protocol import CheckIn, clock_problem
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.tables.explorations import Pairing
from wayline.service.db.tables.runners import Runner
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.runners.queries import named


async def note_check_in(db: AsyncSession, actor: Actor, said: CheckIn) -> tuple[Runner, bool]:
    """Records a check-in.

    Gives the runner, and whether it is new or has other labels or abilities, and so may have other monitors.
    """
    runner = await named(db, actor.project_id, actor.handle) or Runner(project_id=actor.project_id, name=actor.handle)
    if runner.paired_by:
        if runner.removed_at:
            raise Unauthenticated("this paired runner was removed")
        said = said.model_copy(update={"labels": {}})
    enrols = runner.id is None or runner.removed_at is not None
    relabelled = runner.labels != said.labels
    upgraded = runner.abilities != said.abilities
    for name, value in said.model_dump(by_alias=False, exclude={"sent_at"}).items():
        setattr(runner, name, value)
    seems_ahead = said.sent_at - now()
    runner.clock_readings = with_reading(runner.clock_readings or [], seems_ahead)
    if clock := clock_problem(clock_ahead(seems_ahead, runner.clock_readings)):
        runner.problems = [clock, *said.problems]
    runner.seen_at = now()
    runner.removed_at = None
    db.add(runner)
    await db.flush()
    if enrols or relabelled:
        labels = ", ".join(f"{key}={value}" for key, value in said.labels.items()) or "no labels"
        actor.did(
            db,
            EventKind.RUNNER_ENROLLED if enrols else EventKind.RUNNER_RELABELLED,
            runner.id,
            f"{runner.name} has {labels}",
        )
    else:
        events.announce(db, actor.project_id, EventKind.RUNNER_CHECKED_IN, runner.id, runner.name)
    return runner, enrols or relabelled or upgraded


async def add_paired(db: AsyncSession, pairing: Pairing, hostname: str) -> Runner:
    """Enrols a paired runner. It is named after the code's random id, so it is never a runner that exists."""
    host = re.sub(r"[^A-Za-z0-9._-]", "-", hostname[:40]) or "host"
    runner = Runner(
        project_id=pairing.project_id,
        name=f"paired-{pairing.id.hex[:12]}.{host}",
        paired_by=pairing.paired_by,
        seen_at=now(),
        **CheckIn(sent_at=now()).model_dump(by_alias=False, exclude={"sent_at"}),
    )
    db.add(runner)
    await db.flush()
    events.announce(
        db, runner.project_id, EventKind.RUNNER_PAIRED, runner.id, f"Paired {runner.name}", pairing.paired_by
    )
    return runner


def unpair(db: AsyncSession, runner: Runner, why: str) -> None:
    runner.removed_at = now()
    events.announce(
        db, runner.project_id, EventKind.RUNNER_REMOVED, runner.id, f"Removed {runner.name}, {why}", runner.name
    )


def why_not_remove(actor: Actor, runner: Runner) -> WaylineError | None:
    return actor.lacks(Right.ADMINISTER) or (
        Refused(f"{runner.name} is removed already") if runner.removed_at else None
    )


def remove(db: AsyncSession, admin: Actor, runner: Runner) -> None:
    """Marks a runner as removed. Its row stays for its runs."""
    if refusal := why_not_remove(admin, runner):
        raise refusal
    runner.removed_at = now()
    admin.did(db, EventKind.RUNNER_REMOVED, runner.id, f"Removed the runner {runner.name}")
