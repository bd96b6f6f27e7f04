"""The marks on scenarios and features: implemented, status and frozen."""

from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Refused, WaylineError
from wayline.service.core.kinds.events import EventKind
from wayline.service.db.base import now
from wayline.service.db.database import lock_specification
from wayline.service.db.lookup import Reference, among
from wayline.service.db.tables.scenarios import Feature, FeatureStatus, Scenario
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.scenarios.queries import find_feature, find_scenario


def why_not_change(actor: Actor, subject: Scenario | Feature) -> WaylineError | None:
    return actor.lacks(Right.EDIT) or (Refused(f"{subject.name!r} was deleted") if subject.deleted_at else None)


def why_not_freeze(actor: Actor, feature: Feature) -> WaylineError | None:
    frozen = Refused(f"{feature.path} was frozen on {feature.frozen_at:%Y-%m-%d}") if feature.frozen_at else None
    return why_not_change(actor, feature) or frozen


async def mark_implemented(db: AsyncSession, actor: Actor, reference: Reference, implemented: bool | None) -> Scenario:
    """Marks a scenario as implemented or not.

    None takes the mark away, which leaves the answer to the feature's status and `@wip`.
    """
    scenario = await find_scenario(db, actor, reference)
    if refusal := why_not_change(actor, scenario):
        raise refusal
    scenario.implemented_mark = implemented
    mark = {True: "implemented", False: "not implemented", None: "unmarked"}[implemented]
    actor.did(db, EventKind.SCENARIO_MARKED, scenario.id, f"Marked {scenario.name}: {mark}")
    return await find_scenario(db, actor, scenario.id)


async def set_status(db: AsyncSession, actor: Actor, reference: Reference, status: FeatureStatus) -> Feature:
    feature = await find_feature(db, actor, reference)
    if refusal := why_not_change(actor, feature):
        raise refusal
    feature.status = status
    actor.did(db, EventKind.FEATURE_MARKED, feature.id, f"Set {feature.path} to {status}")
    return feature


async def freeze(db: AsyncSession, actor: Actor, reference: Reference) -> Feature:
    """Fixes the feature's as-is text, for good."""
    await lock_specification(db, actor.project_id)
    feature = await find_feature(db, actor, reference)
    if refusal := why_not_freeze(actor, feature):
        raise refusal
    feature.frozen_hash = feature.hash
    feature.frozen_at = now()
    actor.did(db, EventKind.FEATURE_FROZEN, feature.id, f"Froze the as-is text of {feature.path}")
    return feature


async def mark_passed(db: AsyncSession, scenario_ids: Collection[UUID]) -> int:
    """Marks scenarios that passed as implemented, and counts those that had no such mark."""
    unmarked = sa.update(Scenario).where(among(Scenario.id, scenario_ids), Scenario.implemented_mark.is_not(True))
    return len((await db.scalars(unmarked.values(implemented_mark=True).returning(Scenario.id))).all())
