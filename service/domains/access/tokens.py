"""Issuing and revoking tokens. Only a token's hash is kept."""

import secrets
from dataclasses import dataclass
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput, NotFound
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.limits import identifier_of
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.lookup import id_matches
from wayline.service.db.paging import Listing
from wayline.service.db.tables.access import Role, Token
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.access.authenticate import token_hash


@dataclass(frozen=True)
class Issued:
    token: Token
    secret: str


async def issue(
    db: AsyncSession, project_id: UUID | None, handle: str, role: Role, explore: dict[str, str] | None = None
) -> Issued:
    """Issues a token. The caller has checked the right to do so."""
    secret = f"wl_{secrets.token_urlsafe(32)}"
    handle = identifier_of(handle, "handle")
    token = Token(project_id=project_id, handle=handle, role=role, explore=explore, hash=token_hash(secret))
    db.add(token)
    await db.flush()
    return Issued(token, secret)


async def create(db: AsyncSession, admin: Actor, handle: str, role: Role, explore: dict[str, str] | None) -> Issued:
    admin.require(Right.ADMINISTER)
    if explore is not None and role in {Role.VIEWER, Role.RUNNER}:
        raise BadInput(f"a {role} cannot hold the explore grant", field="explore")
    issued = await issue(db, admin.project_id, handle, role, explore)
    admin.did(db, EventKind.TOKEN_CREATED, issued.token.id, f"Issued a token to {handle} as {role}")
    return issued


async def revoke(db: AsyncSession, admin: Actor, reference: str) -> Token:
    fits = (Token.handle == reference) | id_matches(Token.id, reference)
    found = (await db.scalars(listing(admin).query.where(fits, Token.revoked_at.is_(None)))).all()
    if not found:
        raise NotFound(f"this project has no valid token {reference!r}", field="id")
    if len(found) > 1:
        raise BadInput(f"{reference!r} fits {len(found)} tokens; give an id", field="id")
    token = found[0]
    token.revoked_at = now()
    await events.notify(db, token.id)
    admin.did(db, EventKind.TOKEN_REVOKED, token.id, f"Revoked a token of {token.handle}")
    return token


async def revoke_runner(db: AsyncSession, project_id: UUID, name: str) -> None:
    """Revokes a runner's token. The caller has checked the right to do so."""
    valid = sa.update(Token).filter_by(project_id=project_id, handle=name, role=Role.RUNNER, revoked_at=None)
    for id in (await db.scalars(valid.values(revoked_at=now()).returning(Token.id))).all():
        await events.notify(db, id)


def listing(admin: Actor) -> Listing[Token]:
    admin.require(Right.ADMINISTER)
    opens = Token.project_id == admin.project_id
    if admin.opens_every_project:
        opens |= Token.project_id.is_(None)
    return Listing(sa.select(Token).where(opens), [Token.created_at, Token.id])
