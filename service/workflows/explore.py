"""Sessions and trial runs on exploration runners. Each verb commits its request, and then waits for the answer.

A job gets its `feeds` from `async with listening(database) as feeds`.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Broken, Refused
from wayline.service.core.exploration import protocol as protocol
from wayline.service.core.exploration.protocol import Page, Trial
from wayline.service.core.kinds import requests as kinds
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.monitors.abilities import Fit, needs_of
from wayline.service.core.monitors.model import BrowserSettings, Spec
from wayline.service.core.monitors.protocol import S, read_message
from wayline.service.core.monitors.read import MonitorFile
from wayline.service.core.text import storable
from wayline.service.db.database import Database
from wayline.service.db.feeds import Feeds
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.explorations import Exploration
from wayline.service.db.tables.runners import Runner, RunnerRequest
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.explorations import lifetime, rules
from wayline.service.domains.explorations.queries import find_session
from wayline.service.domains.runners import requests
from wayline.service.domains.runners.configuration import wake
from wayline.service.domains.runners.queries import find_runner, lock_explorers
from wayline.service.sandbox.monitor_check import checked_monitor

# A fragment's 30 s, and time to start a browser and to capture the page.
_ANSWER_WITHIN = timedelta(seconds=90)
Arguments = TypeVar("Arguments", bound=kinds.ExplorationArguments)


@dataclass(frozen=True)
class Started:
    session: Exploration
    """The new session. It has ended already unless the start page loaded."""
    runner: Runner
    page: Page


@dataclass(frozen=True)
class Tried:
    file: MonitorFile
    runner: Runner
    trial: Trial


async def start(
    database: Database,
    feeds: Feeds,
    actor: Actor,
    browser: BrowserSettings,
    *,
    runner: Reference | None = None,
    look: bool = False,
) -> Started:
    """Opens a session.

    Raises `NoRunner` or `Full` from `domains.explorations.rules` when no runner has a slot for it.
    """
    async with database.transaction() as db:
        chosen = await _choose_runner(db, actor, runner)
        session = await lifetime.begin(db, actor, chosen, browser)
        arguments = kinds.OpenSessionArguments(exploration_id=session.id, browser=browser, look=look)
        request = await _ask(db, actor, chosen, kinds.OPEN_SESSION, arguments)
    async with _ended_on_failure(database, session):
        page = await _answer(database, feeds, chosen, request, Page)
    if page.error:
        session = await _end(database, session, "because its start page did not load")
    return Started(session, chosen, page)


async def do(
    database: Database, feeds: Feeds, actor: Actor, reference: Reference, fragment: str, *, look: bool = False
) -> Page:
    """Runs a fragment in a session.

    A fragment that fails is a `Page` with an error. A session that has ended raises `Ended`.
    """
    protocol.check_fragment(fragment)
    async with database.transaction() as db:
        session = await find_session(db, actor, reference)
        runner = await db.get_one(Runner, session.runner_id)
        if refusal := rules.why_not_use(actor, session, runner):
            raise refusal
        arguments = kinds.RunFragmentArguments(exploration_id=session.id, fragment=fragment, look=look)
        request = await _ask(db, actor, runner, kinds.RUN_FRAGMENT, arguments)
        await lifetime.use(db, actor, session, fragment)
    page = await _answer(database, feeds, runner, request, Page)
    if page.browser_lost:
        await _end(database, session, "when its browser stopped")
    return page


async def stop(database: Database, actor: Actor, reference: Reference) -> Exploration:
    """Ends a session. Stopping one that has ended changes nothing."""
    async with database.transaction() as db:
        session = await find_session(db, actor, reference)
        if refusal := rules.why_not_stop(actor, session):
            raise refusal
        if session.open:
            actor.did(db, EventKind.EXPLORATION_STOPPED, session.id, f"Stopped the session {str(session.id)[:8]}")
        return await _end_in(db, session, f"when {actor.handle} stopped it")


async def try_monitor(
    database: Database,
    feeds: Feeds,
    actor: Actor,
    text: str,
    *,
    path: str = "monitor.toml",
    runner: Reference | None = None,
    look: bool = False,
) -> Tried:
    """Runs a monitor file once in a fresh context, or raises `BadFiles`. `look` makes its screenshot a small JPEG."""
    if refusal := rules.lacks_grant(actor):
        raise refusal
    file = await asyncio.to_thread(checked_monitor, path, storable(text).encode())
    async with database.transaction() as db:
        chosen = await _choose_runner(db, actor, runner)
        spec = _fitted(file.monitor.spec, chosen)
        exploration = await lifetime.begin(db, actor, chosen, spec.in_browser, trying=file.monitor.name)
        timeout = _ANSWER_WITHIN + timedelta(seconds=spec.timeout_seconds)
        arguments = kinds.TryMonitorArguments(exploration_id=exploration.id, spec=spec, look=look)
        request = await _ask(db, actor, chosen, kinds.TRY_MONITOR, arguments, timeout)
    async with _ended_on_failure(database, exploration):
        trial = await _answer(database, feeds, chosen, request, Trial)
    await _end(database, exploration, "with its result")
    return Tried(file, chosen, trial)


def _fitted(spec: Spec, runner: Runner) -> Spec:
    """The spec without the settings that the runner does not know."""
    fit = Fit.of(needs_of(spec), runner.abilities)
    if not fit.can_run:
        raise Refused(str(fit.remark(runner.name)), field="runner")
    return Spec.model_validate(fit.trimmed(spec.model_dump(exclude_defaults=True)))


async def _choose_runner(db: AsyncSession, actor: Actor, named: Reference | None) -> Runner:
    if refusal := actor.lacks(Right.READ) or rules.lacks_grant(actor):
        raise refusal
    candidates = await lock_explorers(db, actor.project_id)
    if named:
        candidates = [await find_runner(db, actor, named)]
        if refusal := rules.why_not_explore(actor, candidates[0]):
            raise refusal
    return await lifetime.choose_runner(db, actor, candidates)


async def _ask(
    db: AsyncSession,
    actor: Actor,
    runner: Runner,
    kind: kinds.RequestKind[Arguments],
    arguments: Arguments,
    timeout: timedelta = _ANSWER_WITHIN,
) -> RunnerRequest:
    return await requests.send(
        db,
        actor,
        runner,
        kind,
        arguments,
        answer_within=timeout,
        kept_for=protocol.TOTAL_LIMIT + protocol.KEPT_FOR,
        exploration_id=arguments.exploration_id,
    )


async def _answer(database: Database, feeds: Feeds, runner: Runner, sent: RunnerRequest, shape: type[S]) -> S:
    request = await requests.until_ended(database, feeds, sent)
    if request.answer is not None:
        return read_message(shape, request.answer, f"the answer of {runner.name}")
    async with database.read() as db:
        exploration = await db.get_one(Exploration, request.exploration_id)
    if not exploration.open:
        raise Broken(f"the trial run ended {exploration.ending}") if exploration.trial else rules.Ended(exploration)
    if request.refusal is not None:
        raise Refused(f"{runner.name}: {request.refusal}")
    raise Broken(f"{runner.name}: {request.error}; see that it is running, or choose another runner")


@asynccontextmanager
async def _ended_on_failure(database: Database, exploration: Exploration) -> AsyncIterator[None]:
    """Ends the exploration if the block fails. Nobody learns its id then, so nobody else would free its slot."""
    try:
        yield
    except BaseException:
        await asyncio.shield(_end(database, exploration, "without an answer"))
        raise


async def _end(database: Database, exploration: Exploration, ending: str) -> Exploration:
    async with database.transaction() as db:
        return await _end_in(db, exploration, ending)


async def _end_in(db: AsyncSession, exploration: Exploration, ending: str) -> Exploration:
    runner = await db.get_one(Runner, exploration.runner_id)
    await wake(db, runner)
    await lifetime.end(db, runner, ending, only=exploration.id)
    return await db.get_one(Exploration, exploration.id, populate_existing=True)
