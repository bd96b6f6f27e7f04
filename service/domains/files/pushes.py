"""The record of pushes, and which commit may follow the deployed one."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Refused
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.project.commit import MAX_ANCESTORS, Commit, why_not_after
from wayline.service.core.text import counted
from wayline.service.db import events
from wayline.service.db.paging import Listing
from wayline.service.db.tables.pushes import Push
from wayline.service.domains.access.actor import Actor


def listing(actor: Actor, is_mirror: bool | None = None) -> Listing[Push]:
    query = sa.select(Push).filter_by(project_id=actor.project_id)
    if is_mirror is not None:
        query = query.filter_by(is_mirror=is_mirror)
    return Listing(query, [Push.created_at, Push.id], newest_first=True)


async def deployed_from(db: AsyncSession, actor: Actor, branch: str | None) -> Push | None:
    """The latest push that named a commit of this branch."""
    query = sa.select(Push).filter_by(project_id=actor.project_id, branch=branch).where(Push.commit.is_not(None))
    return await db.scalar(query.order_by(Push.created_at.desc()).limit(1))


def why_not_follow(commit: Commit, deployed: Push | None) -> Refused | None:
    if deployed is None or deployed.commit is None:
        return None
    return why_not_after(commit, deployed.commit, deployed.ancestors, deployed.committed_at)


async def record(db: AsyncSession, actor: Actor, paths: Sequence[str], commit: Commit | None, *, mirror: bool) -> None:
    """Records a push that changed these paths. The caller holds the project's lock."""
    if not (paths or commit or mirror):
        return
    push = Push(project_id=actor.project_id, is_mirror=mirror, files_changed=len(paths), pushed_by=actor.handle)
    push.has_uncommitted = bool(commit and commit.uncommitted)
    push.ancestors = await _hand_on_ancestors(db, actor, commit) if commit else []
    if commit:
        push.commit = commit.sha
        push.branch = commit.branch
        push.subject = commit.subject
        push.committed_at = commit.committed_at
    db.add(push)
    summary = f"Pushed {counted(len(paths), 'file')}" + (f" from {commit}" if commit else "")
    if paths:
        actor.did(db, EventKind.FILES_PUSHED, None, f"{summary}: {', '.join(paths[:5])}")
    elif mirror:
        # Files may have left the inbox.
        events.announce(db, actor.project_id, EventKind.FILES_MIRRORED, None, summary)


async def _hand_on_ancestors(db: AsyncSession, actor: Actor, commit: Commit) -> list[str]:
    """A commit's ancestors, with those of the branch's last push. So shallow clones add up to a history."""
    ancestors = list(commit.ancestors)
    if earlier := await deployed_from(db, actor, commit.branch):
        if earlier.commit and not why_not_follow(commit, earlier):
            ancestors += [earlier.commit, *earlier.ancestors]
        earlier.ancestors = []
    return [sha for sha in dict.fromkeys(ancestors) if sha != commit.sha][:MAX_ANCESTORS]
