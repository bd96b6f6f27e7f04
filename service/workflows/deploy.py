"""Monitors onto runners: after their files change, when a runner checks in, and when one is removed."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.monitors.protocol import CheckIn
from wayline.service.core.monitors.secret_use import SecretUse
from wayline.service.db.database import lock_specification
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.runners import Runner
from wayline.service.domains.access import tokens
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.explorations import lifetime
from wayline.service.domains.monitors.place import Placement, place
from wayline.service.domains.monitors.roll_up import prune_history
from wayline.service.domains.monitors.runs import prune_receipts
from wayline.service.domains.monitors.sync import MonitorChange
from wayline.service.domains.runners import enrol, requests
from wayline.service.domains.runners.configuration import assign, wake
from wayline.service.domains.runners.queries import all_runners, find_runner, named


@dataclass(frozen=True)
class Rollout:
    change: MonitorChange
    runners: list[str]
    runners_left: list[str]
    remarks: list[str]
    """What the runners that the monitor selects lack for it."""


@dataclass(frozen=True)
class Overload:
    name: str
    load: float
    concurrency: int


@dataclass(frozen=True)
class Deployed:
    monitors: list[Rollout] = field(default_factory=list)
    overloaded: list[Overload] = field(default_factory=list)


async def deploy(db: AsyncSession, actor: Actor, changes: Sequence[MonitorChange]) -> Deployed:
    """Takes changed monitors to their runners. The caller holds the project's lock."""
    placements = await _settle(db, actor, await all_runners(db, actor.project_id))
    held = [
        (placement.runner, {monitor.id for monitor in placement.monitors}, placement.before) for placement in placements
    ]
    rollouts = [
        Rollout(
            change,
            runners=[runner.name for runner, after, _ in held if change.id in after],
            runners_left=[
                runner.name for runner, after, before in held if change.id in before and change.id not in after
            ],
            remarks=[placement.remarks[change.id] for placement in placements if change.id in placement.remarks]
            + _about_secrets(change, [runner for runner, after, _ in held if change.id in after]),
        )
        for change in changes
    ]
    runners = [placement.runner for placement in placements]
    return Deployed(
        rollouts, [Overload(runner.name, runner.load, runner.concurrency) for runner in runners if runner.overloaded]
    )


def _about_secrets(change: MonitorChange, runners: Sequence[Runner]) -> list[str]:
    if not change.file:
        return []
    use = SecretUse.of(change.file.monitor.spec)
    return [
        f"the runner {runner.name} lacks the secret {name} for this monitor's hosts"
        for runner in runners
        for name in use.lacking(runner.secrets)
    ]


async def check_in(db: AsyncSession, actor: Actor, said: CheckIn) -> Runner:
    actor.require(Right.REPORT)
    await lock_specification(db, actor.project_id)
    known = await named(db, actor.project_id, actor.handle)
    restarted = known is not None and known.instance != said.instance
    runner, moved = await enrol.note_check_in(db, actor, said)
    if restarted:
        await _end_explorations(db, runner, "when its runner restarted")
    if moved:
        await _settle(db, actor, [runner])
    await prune_receipts(db, runner.id)
    await prune_history(db, actor.project_id)
    await requests.prune(db, actor.project_id)
    return runner


async def remove_runner(db: AsyncSession, admin: Actor, reference: Reference) -> Runner:
    admin.require(Right.ADMINISTER)
    await lock_specification(db, admin.project_id)
    runner = await find_runner(db, admin, reference)
    enrol.remove(db, admin, runner)
    await _settle(db, admin, [runner])
    await after_removal(db, runner)
    return runner


async def after_removal(db: AsyncSession, runner: Runner) -> None:
    """Clears up after a runner is removed. A paired runner cannot come back."""
    await _end_explorations(db, runner, "when its runner was removed")
    if runner.paired_by:
        await tokens.revoke_runner(db, runner.project_id, runner.name)


async def _end_explorations(db: AsyncSession, runner: Runner, ending: str) -> None:
    await wake(db, runner)
    await lifetime.end(db, runner, ending)
    await requests.abandon(db, runner, f"it ended {ending}")


async def _settle(db: AsyncSession, actor: Actor, runners: Sequence[Runner]) -> list[Placement]:
    placements = await place(db, actor.project_id, runners)
    for placement in placements:
        await assign(db, placement.runner, placement.monitors)
    return placements
