from collections import defaultdict
from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.lookup import among, grouped
from wayline.service.db.paging import Listing
from wayline.service.db.tables.files import Blob
from wayline.service.db.tables.results import LastResult, PastResult, ResultImport, ResultTrend, ScenarioStatus
from wayline.service.db.tables.scenarios import Feature, Scenario
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.results.attach import StoredFeature, Unmatched


async def results_of(db: AsyncSession, scenario_ids: Collection[UUID]) -> dict[UUID, list[LastResult]]:
    query = sa.select(LastResult).order_by(LastResult.os, LastResult.pass_name)
    return await grouped(db, query, LastResult.scenario_id, scenario_ids)


def result_listing(
    actor: Actor,
    scenario_id: UUID | None,
    os: str | None,
    pass_name: str | None,
    status: ScenarioStatus | None,
    trend: ResultTrend | None,
) -> Listing[LastResult]:
    wanted = {"scenario_id": scenario_id, "pass_name": pass_name, "status": status}
    query = sa.select(LastResult).filter_by(**{name: value for name, value in wanted.items() if value})
    query = query.where(LastResult.scenario.has(project_id=actor.project_id, deleted_at=None))
    if os:
        query = query.where(sa.func.lower(LastResult.os) == os.lower())
    if trend:
        query = query.where(trend.condition)
    return Listing(query, [LastResult.scenario_id, LastResult.os, LastResult.pass_name])


def history_listing(scenario_id: UUID) -> Listing[PastResult]:
    query = sa.select(PastResult).filter_by(scenario_id=scenario_id)
    return Listing(query, [PastResult.ran_at, PastResult.id], newest_first=True)


def import_listing(actor: Actor) -> Listing[ResultImport]:
    query = sa.select(ResultImport).filter_by(project_id=actor.project_id)
    return Listing(query, [ResultImport.created_at, ResultImport.id], newest_first=True)


async def unmatched_of(db: AsyncSession, import_ids: Collection[UUID]) -> dict[UUID, list[Unmatched]]:
    query = sa.select(ResultImport.id, ResultImport.unmatched).where(among(ResultImport.id, import_ids))
    return {id: [Unmatched(**fields) for fields in listed] for id, listed in await db.execute(query)}


async def stored_features(db: AsyncSession, project_id: UUID) -> dict[str, StoredFeature]:
    ids: dict[UUID, dict[int, UUID]] = defaultdict(dict)
    scenarios = sa.select(Scenario.feature_id, Scenario.line, Scenario.id)
    for feature_id, line, id in await db.execute(scenarios.filter_by(project_id=project_id, deleted_at=None)):
        ids[feature_id][line] = id
    columns = (Feature.id, Feature.path, Feature.name, Feature.language, Blob.content)
    features = sa.select(*columns).join(Blob, Blob.hash == Feature.hash)
    rows = await db.execute(features.where(Feature.project_id == project_id, Feature.deleted_at.is_(None)))
    return {path: StoredFeature(name, content, language, ids[id]) for id, path, name, language, content in rows}
