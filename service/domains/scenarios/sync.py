"""Brings scenarios and their revisions in line with feature files that were written or removed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import lazyload

from wayline.service.db.base import now
from wayline.service.db.lookup import among
from wayline.service.db.tables.scenarios import Revision, Scenario
from wayline.service.domains.scenarios.identity import Traits, match
from wayline.service.domains.scenarios.index import FeatureIndex, ScenarioIndex
from wayline.service.domains.scenarios.sync_features import sync_features

_ROWS_PER_STATEMENT = 500


@dataclass
class Synced:
    """Scenario ids by what happened to them."""

    added: list[UUID] = field(default_factory=list)
    changed: list[UUID] = field(default_factory=list)
    """The scenarios whose meaning changed."""
    removed: list[UUID] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Found:
    feature_id: UUID
    position: int
    index: ScenarioIndex
    stored: Scenario | None


async def sync(db: AsyncSession, project_id: UUID, written: Sequence[FeatureIndex], removed: Collection[str]) -> Synced:
    features, touched = await sync_features(db, project_id, written, removed)
    stored = await _candidates(db, project_id, touched, features)
    found = _identify(features, stored)
    synced = await _write(db, project_id, found)
    kept = {scenario.stored.id for scenario in found if scenario.stored}
    synced.removed = [row.id for row in stored if not row.deleted_at and row.id not in kept]
    await db.execute(sa.update(Scenario).where(among(Scenario.id, synced.removed)).values(deleted_at=now()))
    return synced


async def _candidates(
    db: AsyncSession, project_id: UUID, touched: set[UUID], features: dict[UUID, FeatureIndex]
) -> list[Scenario]:
    """The scenarios that the touched features ever held, and those deleted elsewhere whose name has turned up."""
    names = {scenario.name for feature in features.values() for scenario in feature.scenarios}
    returning = Scenario.deleted_at.is_not(None) & among(Scenario.name, names)
    query = sa.select(Scenario).where(
        Scenario.project_id == project_id, among(Scenario.feature_id, touched) | returning
    )
    query = query.options(lazyload(Scenario.feature)).order_by(Scenario.deleted_at.desc(), Scenario.position)
    return list(await db.scalars(query.execution_options(populate_existing=True)))


def _identify(features: dict[UUID, FeatureIndex], stored: list[Scenario]) -> list[_Found]:
    by_id = {row.id: row for row in stored}
    found = []
    unknown = {}
    for feature_id, feature in features.items():
        for position, index in enumerate(feature.scenarios):
            if feature.scenario_ids is None:
                unknown[Traits(feature_id, index.name, index.rule, index.steps_digest, index.text)] = position, index
            else:
                known = feature.scenario_ids[position]
                found.append(_Found(feature_id, position, index, by_id.pop(known) if known else None))
    rows = {
        Traits(
            scenario.feature_id, scenario.name, scenario.rule, scenario.current.steps_digest, scenario.current.text
        ): scenario
        for scenario in by_id.values()
    }
    live = [traits for traits, row in rows.items() if not row.deleted_at]
    pairs = match(list(unknown), live, [traits for traits, row in rows.items() if row.deleted_at])
    for traits, (position, index) in unknown.items():
        found.append(_Found(traits.feature_id, position, index, rows[pairs[traits]] if traits in pairs else None))
    return found


async def _write(db: AsyncSession, project_id: UUID, found: list[_Found]) -> Synced:
    synced = Synced()
    inserts = []
    updates = []
    revisions = []
    for it in found:
        index = it.index
        stored = it.stored
        id, number = (stored.id, stored.revision) if stored else (uuid4(), 0)
        if not stored or _content(index) != _content(stored.current):
            number += 1
            revisions.append({"scenario_id": id, "number": number, **_content(index)})
        if not stored or stored.deleted_at:
            synced.added.append(id)
        elif index.meaning != stored.current.meaning:
            synced.changed.append(id)
        row = {"id": id, "feature_id": it.feature_id, "position": it.position, "revision": number, "deleted_at": None}
        row |= {"line": index.line, "name": index.name, "rule": index.rule, "tags": index.tags, "words": index.words}
        if stored:
            updates.append(row)
        else:
            inserts.append(row | {"project_id": project_id})
    await _in_batches(db, sa.insert(Scenario), inserts)
    await _in_batches(db, sa.update(Scenario), updates)
    await _in_batches(db, sa.insert(Revision), revisions)
    return synced


def _content(source: ScenarioIndex | Revision) -> dict[str, object]:
    return {name: getattr(source, name) for name in ("text", "background", "meaning", "steps_digest")}


async def _in_batches(db: AsyncSession, statement: sa.Insert | sa.Update, rows: Sequence[dict[str, Any]]) -> None:
    """Other requests get their turn between batches."""
    for start in range(0, len(rows), _ROWS_PER_STATEMENT):
        await db.execute(statement.execution_options(render_nulls=True), rows[start : start + _ROWS_PER_STATEMENT])
