import asyncio
from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import contains_eager

from wayline.service.core.fuzzy import best_matches
from wayline.service.core.limits import note_of
from wayline.service.db.lookup import Reference, among, by_id, find, grouped
from wayline.service.db.paging import Listing
from wayline.service.db.tables.journeys import Journey, JourneyStatus, JourneyStep
from wayline.service.db.tables.results import LastResult, ResultTrend
from wayline.service.db.tables.scenarios import Feature, Revision, Scenario
from wayline.service.domains.access.actor import Actor

_MOST_MATCHES = 50
_LIVE = Scenario.deleted_at.is_(None)


@dataclass(frozen=True)
class ScenarioFilter:
    search: str = ""
    tag: str | None = None
    persona: str | None = None
    implemented: bool | None = None
    covered: bool | None = None
    trend: ResultTrend | None = None


@dataclass(frozen=True)
class Persona:
    name: str
    feature_count: int


async def find_scenario(db: AsyncSession, actor: Actor, reference: Reference) -> Scenario:
    """A scenario by id, by name, or as `path:line`. Only an id finds a deleted one."""
    named = Scenario.name == str(reference)
    path, _, line = str(reference).rpartition(":")
    if line.isdecimal() and len(line) < 9:
        named |= (Scenario.line == int(line)) & Scenario.feature.has(path=path)
    return await find(db, Scenario, actor.project_id, reference, named & _LIVE)


async def find_feature(db: AsyncSession, actor: Actor, reference: Reference) -> Feature:
    text = str(reference)
    named = (Feature.path == text) | (Feature.name == text) | Feature.path.endswith(f"/{text}", autoescape=True)
    exact = sa.select(Feature).filter_by(project_id=actor.project_id, path=text, deleted_at=None)
    return await db.scalar(exact) or await find(
        db, Feature, actor.project_id, reference, named & Feature.deleted_at.is_(None)
    )


def scenario_listing(actor: Actor, wanted: ScenarioFilter) -> Listing[Scenario]:
    query = sa.select(Scenario).join(Scenario.feature).options(contains_eager(Scenario.feature))
    query = query.where(Feature.project_id == actor.project_id, Feature.deleted_at.is_(None), *_conditions(wanted))
    return Listing(query, [Feature.path, Scenario.position])


async def best_matching(db: AsyncSession, actor: Actor, text: str) -> list[Scenario]:
    """The scenarios that match best: by name and path however loosely they are typed, and then by steps and tags."""
    by_words = (await scenario_listing(actor, ScenarioFilter(text)).page(db, _MOST_MATCHES)).rows
    if not text.strip():
        return by_words
    labels = sa.select(Scenario.id, Scenario.name + " " + Feature.path).join(Scenario.feature)
    labels = labels.where(Feature.project_id == actor.project_id, _LIVE).order_by(Feature.path, Scenario.position)
    known = (await db.execute(labels)).all()
    best = await asyncio.to_thread(best_matches, text, [label for _, label in known], _MOST_MATCHES)
    rows = await by_id(db, Scenario, [known[index][0] for index in best])
    return list(dict.fromkeys([*(rows[known[index][0]] for index in best), *by_words]))[:_MOST_MATCHES]


def feature_listing(actor: Actor, wanted: ScenarioFilter | None = None) -> Listing[Feature]:
    query = sa.select(Feature).filter_by(project_id=actor.project_id, deleted_at=None)
    if wanted and wanted != ScenarioFilter():
        query = query.where(sa.exists().where(Scenario.feature_id == Feature.id, *_conditions(wanted)))
    return Listing(query, [Feature.path])


def _conditions(wanted: ScenarioFilter) -> list[sa.ColumnElement[bool]]:
    words = note_of(wanted.search, "search", 1000).casefold().split()
    conditions: list[sa.ColumnElement[bool]] = [
        _LIVE,
        *(Scenario.words.contains(word, autoescape=True) for word in words),
    ]
    if wanted.tag:
        conditions.append(Scenario.tags.contains([f"@{wanted.tag.removeprefix('@')}"]))
    if wanted.persona:
        conditions.append(Feature.personas.contains([wanted.persona]))
    if wanted.implemented is not None:
        conditions.append(Scenario.implemented == wanted.implemented)
    if wanted.covered is not None:
        in_use = sa.select(JourneyStep).join(Journey).where(Journey.status != JourneyStatus.ARCHIVED)
        covered = in_use.where(JourneyStep.scenario_id == Scenario.id).exists()
        conditions.append(covered if wanted.covered else ~covered)
    if wanted.trend:
        conditions.append(sa.exists().where(LastResult.scenario_id == Scenario.id, wanted.trend.condition))
    return conditions


async def scenarios_of(db: AsyncSession, feature_ids: Collection[UUID]) -> dict[UUID, list[Scenario]]:
    query = sa.select(Scenario).where(_LIVE).order_by(Scenario.position)
    return await grouped(db, query, Scenario.feature_id, feature_ids)


def revision_listing(scenario_id: UUID) -> Listing[Revision]:
    return Listing(sa.select(Revision).filter_by(scenario_id=scenario_id), [Revision.number], newest_first=True)


async def personas(db: AsyncSession, actor: Actor) -> list[Persona]:
    """The personas that features name, the most used first."""
    name = sa.func.unnest(Feature.personas).label("persona")
    count = sa.func.count()
    query = sa.select(name, count).where(Feature.project_id == actor.project_id, Feature.deleted_at.is_(None))
    return [Persona(*row) for row in await db.execute(query.group_by("persona").order_by(count.desc(), "persona"))]


async def feature_languages(db: AsyncSession, project_id: UUID, paths: Collection[str]) -> dict[str, str]:
    query = sa.select(Feature.path, Feature.language).filter_by(project_id=project_id, deleted_at=None)
    return dict((await db.execute(query.where(among(Feature.path, paths)))).all())
