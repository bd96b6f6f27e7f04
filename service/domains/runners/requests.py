"""Requests to runners, of any kind: sent, claimed once, followed while they progress, and answered once."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput, Conflict, NotFound
from wayline.service.core.kinds.requests import Arguments, RequestKind
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.database import Database
from wayline.service.db.feeds import Feeds
from wayline.service.db.lookup import Reference, find
from wayline.service.db.tables.explorations import Exploration
from wayline.service.db.tables.runners import RequestStatus, Runner, RunnerRequest
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.runners.configuration import wake
from wayline.service.domains.runners.queries import own_runner

CLAIM_WITHIN = timedelta(seconds=15)
MAX_PROGRESS = 4096


@dataclass(frozen=True)
class Work:
    revision: int
    configuration_hash: str
    requests: Sequence[RunnerRequest]
    explorations: Sequence[UUID]


async def send(
    db: AsyncSession,
    actor: Actor,
    runner: Runner,
    kind: RequestKind[Arguments],
    arguments: Arguments,
    *,
    answer_within: timedelta,
    kept_for: timedelta,
    exploration_id: UUID | None = None,
) -> RunnerRequest:
    """Sends a request to a runner. The caller has checked the actor's grant, and records what was asked."""
    at = now()
    request = RunnerRequest(
        project_id=runner.project_id,
        runner_id=runner.id,
        exploration_id=exploration_id,
        kind=kind.name,
        arguments=arguments.model_dump(mode="json"),
        requested_by=actor.handle,
        created_at=at,
        claim_by=at + CLAIM_WITHIN,
        answer_by=at + answer_within,
        delete_at=at + kept_for,
    )
    db.add(request)
    await wake(db, runner)
    return request


async def work_after(db: AsyncSession, runner_id: UUID, revision: int) -> Work | None:
    runner = await db.get_one(Runner, runner_id)
    if runner.revision == revision:
        return None
    waiting = sa.select(RunnerRequest).filter_by(runner_id=runner_id, claimed_at=None)
    waiting = waiting.where(RunnerRequest.claim_by > now()).order_by(RunnerRequest.created_at)
    found = (await db.scalars(waiting)).all()
    # Read last, so that it lacks a request's exploration only if that has ended.
    still_open = sa.select(Exploration.id).filter_by(runner_id=runner_id).where(Exploration.ends_at > now())
    return Work(runner.revision, runner.desired_hash, found, (await db.scalars(still_open)).all())


async def find_request(db: AsyncSession, actor: Actor, reference: Reference) -> RunnerRequest:
    """A request that the actor may see.

    What a request holds is for those who may run things on its runner, and an exploration's for its user.
    """
    request = await find(db, RunnerRequest, actor.project_id, reference)
    runner = await db.get_one(Runner, request.runner_id)
    if request.requested_by != actor.handle and (request.exploration_id or not actor.may_explore(runner.labels)):
        raise NotFound(f"{actor.handle} has no request {reference}", field="id")
    return request


async def changed_since(db: AsyncSession, request_id: UUID, revision: int) -> RunnerRequest | None:
    return await db.scalar(sa.select(RunnerRequest).filter_by(id=request_id).where(RunnerRequest.revision > revision))


async def until_ended(database: Database, feeds: Feeds, request: RunnerRequest) -> RunnerRequest:
    """The request once it is answered or overdue."""
    while request.status in {RequestStatus.WAITING, RequestStatus.RUNNING}:
        signal = feeds.signal(request.id)
        async with database.read() as db:
            request = await db.get_one(RunnerRequest, request.id)
        if not request.answered_at:
            with suppress(TimeoutError):
                async with asyncio.timeout((request.deadline - now()).total_seconds()):
                    await signal.wait()
    return request


async def own_request(db: AsyncSession, actor: Actor, reference: Reference, *, lock: bool = True) -> RunnerRequest:
    runner = await own_runner(db, actor)
    request = await find(db, RunnerRequest, actor.project_id, reference, lock=lock)
    if request.runner_id != runner.id:
        raise NotFound(f"the runner {runner.name} has no request {reference}", field="id")
    return request


async def claim(db: AsyncSession, actor: Actor, reference: Reference) -> None:
    """Marks a request as picked up. One whose user was told that the runner is unreachable is refused."""
    request = await own_request(db, actor, reference)
    if request.status != RequestStatus.WAITING:
        raise Conflict(f"that request is {request.status}, so it cannot be claimed")
    request.claimed_at = now()
    await _changed(db, request)


async def add_progress(db: AsyncSession, actor: Actor, reference: Reference, entries: list[dict[str, Any]]) -> None:
    request = await own_request(db, actor, reference)
    if len(request.progress) + len(entries) > MAX_PROGRESS:
        raise BadInput(f"a request holds at most {MAX_PROGRESS:,} entries of progress", field="entries")
    request.progress = [*request.progress, *entries]
    await _changed(db, request)


async def answer(
    db: AsyncSession, actor: Actor, reference: Reference, value: dict[str, Any] | None, refusal: str | None = None
) -> None:
    """Stores a request's answer or refusal. The first answer stands, so a runner that is unsure may repeat it."""
    request = await own_request(db, actor, reference)
    if not request.answered_at:
        request.answer = value
        request.refusal = refusal
        request.answered_at = now()
        await _changed(db, request)


async def abandon(db: AsyncSession, runner: Runner, reason: str) -> None:
    """Tells those who wait on the runner's explorations that no answer will come."""
    unanswered = sa.select(RunnerRequest).filter_by(runner_id=runner.id, answered_at=None)
    for request in await db.scalars(unanswered.where(RunnerRequest.exploration_id.is_not(None)).with_for_update()):
        request.refusal = reason
        request.answered_at = now()
        await _changed(db, request)


async def prune(db: AsyncSession, project_id: UUID) -> None:
    await db.execute(sa.delete(RunnerRequest).filter_by(project_id=project_id).where(RunnerRequest.delete_at < now()))


async def _changed(db: AsyncSession, request: RunnerRequest) -> None:
    request.revision += 1
    await events.notify(db, request.id)
