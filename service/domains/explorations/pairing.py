"""Codes with which users lend their own computers as exploration runners."""

import secrets
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Unauthenticated
from wayline.service.core.exploration.protocol import CODE_VALID_FOR, KEPT_FOR, minutes
from wayline.service.core.kinds.events import EventKind
from wayline.service.db.base import now
from wayline.service.db.tables.explorations import Pairing
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.access.authenticate import token_hash
from wayline.service.domains.explorations.rules import lacks_grant

_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"
_ANOTHER = "get another with `wayline explore pair`"


@dataclass(frozen=True)
class Code:
    code: str
    expires_at: datetime


async def issue_code(db: AsyncSession, actor: Actor) -> Code:
    if refusal := lacks_grant(actor):
        raise refusal
    code = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(5))
    pairing = Pairing(
        project_id=actor.project_id, code_hash=_hash(code), paired_by=actor.handle, expires_at=now() + CODE_VALID_FOR
    )
    db.add(pairing)
    await db.flush()
    actor.did(db, EventKind.RUNNER_PAIRING_OFFERED, pairing.id, "Got a code to pair a runner")
    return Code(code, pairing.expires_at)


async def spend_code(db: AsyncSession, code: str) -> Pairing:
    pairing = await db.scalar(sa.select(Pairing).filter_by(code_hash=_hash(code)).with_for_update())
    if not pairing:
        raise Unauthenticated(f"this pairing code is mistyped, or expired long ago; check it, or {_ANOTHER}")
    if pairing.used_at:
        raise Unauthenticated(f"this pairing code has been used, and a code works once; {_ANOTHER}")
    if pairing.expires_at <= now():
        raise Unauthenticated(f"this pairing code expired after {minutes(CODE_VALID_FOR)}; {_ANOTHER}")
    pairing.used_at = now()
    return pairing


async def prune_codes(db: AsyncSession) -> None:
    await db.execute(sa.delete(Pairing).where(Pairing.expires_at < now() - KEPT_FOR))


def _hash(code: str) -> str:
    return token_hash(code.strip().upper())
