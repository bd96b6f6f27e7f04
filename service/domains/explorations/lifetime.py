"""Opening, prolonging, ending and deleting. Whoever changes an exploration has locked its runner first."""

import hashlib
import re
import textwrap
from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.exploration.protocol import IDLE_LIMIT, KEPT_FOR, TOTAL_LIMIT, minutes
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.monitors.model import BrowserSettings
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.tables.explorations import Exploration
from wayline.service.db.tables.runners import Runner
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.explorations.queries import open_on
from wayline.service.domains.explorations.rules import Ended, NoRunner, why_full, why_not_explore


async def choose_runner(db: AsyncSession, actor: Actor, candidates: Sequence[Runner]) -> Runner:
    """A runner with room: the actor's paired runners first, and then the one with the fewest open sessions."""
    usable = [runner for runner in candidates if not why_not_explore(actor, runner)]
    if not usable:
        remedy = "start one with `wayline runner --explore`, or lend your own computer with `wayline explore pair`"
        raise NoRunner(f"no exploration runner that {actor.handle} may use has checked in within 3 minutes; {remedy}")
    held = await open_on(db, [runner.id for runner in usable])
    best = min(
        usable,
        key=lambda runner: (
            len(held[runner.id]) >= runner.explore_sessions,
            not runner.paired_by,
            len(held[runner.id]),
        ),
    )
    if refusal := why_full(actor, best, held[best.id]):
        raise refusal
    return best


async def begin(
    db: AsyncSession, actor: Actor, runner: Runner, browser: BrowserSettings, *, trying: str | None = None
) -> Exploration:
    """Opens a session, or a trial of the monitor that `trying` names."""
    ends_at, ending = _next_end(now())
    exploration = Exploration(
        project_id=actor.project_id,
        runner_id=runner.id,
        opened_by=actor.handle,
        trial=trying is not None,
        # A client of the first release refuses any other key.
        browser=browser.model_dump(include={"start_url", "allow_hosts", "viewport"}),
        ends_at=ends_at,
        ending=ending,
    )
    db.add(exploration)
    await db.flush()
    what = f"Tried {trying}" if trying else f"Opened the session {str(exploration.id)[:8]}"
    url = re.sub(r"(?<=//)[^/?#]*@", "", browser.start_url, count=1)[:500]
    summary = f"{what} on {runner.name} at {url}, allowing {', '.join(browser.allow_hosts) or 'no other hosts'}"
    # An event's summary is short, and the audit log must name every host.
    for part in textwrap.wrap(summary, 1000, break_on_hyphens=False):
        actor.did(db, EventKind.EXPLORATION_TRIED if trying else EventKind.EXPLORATION_STARTED, exploration.id, part)
    return exploration


async def use(db: AsyncSession, actor: Actor, session: Exploration, fragment: str) -> None:
    ends_at, ending = _next_end(session.created_at)
    still_open = sa.update(Exploration).filter_by(id=session.id).where(Exploration.ends_at > now())
    if not await db.scalar(still_open.values(ends_at=ends_at, ending=ending).returning(Exploration.id)):
        await db.refresh(session)
        raise Ended(session)
    summary = f"Ran sha256:{hashlib.sha256(fragment.encode()).hexdigest()} in the session {str(session.id)[:8]}"
    actor.did(db, EventKind.EXPLORATION_FRAGMENT, session.id, summary)


async def end(db: AsyncSession, runner: Runner, ending: str, only: UUID | None = None) -> None:
    """Ends one of the runner's explorations, or all. Those that have ended already keep their time and reason."""
    still_open = sa.update(Exploration).filter_by(runner_id=runner.id).where(Exploration.ends_at > now())
    chosen = still_open.filter_by(id=only) if only else still_open
    for id in await db.scalars(chosen.values(ends_at=now(), ending=ending).returning(Exploration.id)):
        events.announce(db, runner.project_id, EventKind.EXPLORATION_ENDED, id, ending)


async def prune(db: AsyncSession) -> None:
    """Deletes old explorations, with their requests and so their fragments and answers."""
    await db.execute(sa.delete(Exploration).where(Exploration.ends_at < now() - KEPT_FOR))


def _next_end(opened_at: datetime) -> tuple[datetime, str]:
    return min(
        (now() + IDLE_LIMIT, f"after {minutes(IDLE_LIMIT)} without a request"),
        (opened_at + TOTAL_LIMIT, f"at its limit of {minutes(TOTAL_LIMIT)}"),
    )
