"""A runner's own account of itself, which its first check-in makes a row of."""

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Refused, WaylineError
from wayline.service.core.monitors.protocol import CheckIn, clock_problem
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.tables.runners import Runner
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.runners.queries import named


async def note_check_in(db: AsyncSession, actor: Actor, said: CheckIn) -> tuple[Runner, bool]:
    """Also whether it is new or has other labels, and so may have other monitors."""
    runner = await named(db, actor.project_id, actor.handle) or Runner(project_id=actor.project_id, name=actor.handle)
    enrols = runner.id is None or runner.removed_at is not None
    relabelled = runner.labels != said.labels
    for name, value in said.model_dump(by_alias=False, exclude={"sent_at"}).items():
        setattr(runner, name, value)
    if clock := clock_problem(said.sent_at - now()):
        runner.problems = [clock, *said.problems]
    runner.seen_at, runner.removed_at = now(), None
    db.add(runner)
    await db.flush()
    if enrols or relabelled:
        labels = ", ".join(f"{key}={value}" for key, value in said.labels.items()) or "no labels"
        actor.did(db, "runner.enrolled" if enrols else "runner.relabelled", runner.id, f"{runner.name} has {labels}")
    else:
        events.announce(db, actor.project_id, "runner.checked_in", runner.id, runner.name)
    return runner, enrols or relabelled


def why_not_remove(actor: Actor, runner: Runner) -> WaylineError | None:
    return actor.lacks(Right.ADMINISTER) or (
        Refused(f"{runner.name} is removed already") if runner.removed_at else None
    )


def remove(db: AsyncSession, admin: Actor, runner: Runner) -> None:
    """Its row stays for its runs."""
    if refusal := why_not_remove(admin, runner):
        raise refusal
    runner.removed_at = now()
    admin.did(db, "runner.removed", runner.id, f"Removed the runner {runner.name}")
