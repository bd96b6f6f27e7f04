"""The promises that scenarios name in their tags. An identifier is opaque, and exists only while a scenario has it."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.contract.tags import PROMISE, Wip, pass_of, promise_ids, wip_of
from wayline.service.core.errors import NotFound
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import read_feature
from wayline.service.core.reports.rows import FeatureRows, Row
from wayline.service.core.results.model import FAULTLESS
from wayline.service.db.base import AnyText
from wayline.service.db.lookup import grouped
from wayline.service.db.paging import Listing
from wayline.service.db.tables.journeys import Journey
from wayline.service.db.tables.monitors import Monitor
from wayline.service.db.tables.results import LastResult, ScenarioStatus
from wayline.service.db.tables.scenarios import PROMISED, Scenario
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.files.queries import contents


class PromiseStatus(StrEnum):
    KEPT = auto()
    BROKEN = auto()
    UNPROVEN = auto()


@dataclass(frozen=True, slots=True)
class Promised:
    """A scenario under one promise."""

    scenario: Scenario
    wip: Wip | None
    gates: bool
    rows: Mapping[str, str | None] | None = None
    """The pass of each row that has the promise, by the row's key; None where every row has it."""

    def own_results(self, results: Sequence[LastResult]) -> list[LastResult]:
        """The scenario's results, summed up over the promise's rows alone."""
        if self.rows is None:
            return list(results)
        own = []
        for result in results:
            if not result.stored_rows:
                own.append(result)
            elif rows := [row for row in result.rows if row.key in self.rows]:
                part = LastResult(scenario_id=self.scenario.id, os=result.os, pass_name=result.pass_name)
                part.source, part.scenario, part.meaning = result.source, self.scenario, self.scenario.current.meaning
                part.sum_up(rows, [key for key, name in self.rows.items() if name == result.pass_name])
                own.append(part)
        return own


@dataclass(frozen=True, slots=True)
class Promise:
    id: str
    scenarios: list[Promised]

    def mentions(self, text: str) -> bool:
        names = [self.id, *(promised.scenario.name for promised in self.scenarios)]
        return any(text.casefold() in name.casefold() for name in names)

    def status(self, results: Mapping[UUID, Sequence[LastResult]]) -> PromiseStatus:
        """Whether the promise is kept.

        Only gating scenarios count, with their gating results for the steps that they have now.
        """
        counting = [
            [
                result
                for result in promised.own_results(results[promised.scenario.id])
                if result.pass_name == "gating" and not result.outdated
            ]
            for promised in self.scenarios
            if promised.gates
        ]
        if any(result.status not in FAULTLESS for found in counting for result in found):
            return PromiseStatus.BROKEN
        is_kept = counting and all(any(map(_is_whole_pass, found)) for found in counting)
        return PromiseStatus.KEPT if is_kept else PromiseStatus.UNPROVEN


async def promises(db: AsyncSession, actor: Actor, starting_with: str = "") -> dict[str, Promise]:
    tagged = Scenario.words.contains(f"{PROMISE}:{starting_with}".casefold(), autoescape=True)
    query = sa.select(Scenario).filter_by(project_id=actor.project_id, deleted_at=None).where(sa.text(PROMISED), tagged)
    scenarios = sorted(await db.scalars(query), key=lambda scenario: (scenario.feature.path, scenario.position))
    outlines = [scenario for scenario in scenarios if _may_tag_examples(scenario)]
    files = await contents(db, {scenario.feature.hash for scenario in outlines})
    outline_rows = await asyncio.to_thread(_rows_of, outlines, files)
    found = defaultdict(list)
    for scenario in scenarios:
        rows = outline_rows.get(scenario.id, [])
        for id in promise_ids([*scenario.tags, *(tag for row in rows for tag in row.pickle.tags)]):
            found[id].append(_promised(scenario, rows, f"{PROMISE}:{id}"))
    return {id: Promise(id, promised) for id, promised in found.items()}


async def find_promise(db: AsyncSession, actor: Actor, reference: str) -> Promise:
    id = reference.removeprefix(f"{PROMISE}:")
    if promise := (await promises(db, actor, id[:1000])).get(id):
        return promise
    raise NotFound(f"no scenario of this project has the tag {PROMISE}:{id[:200]}", field="id")


async def monitors_of(db: AsyncSession, journey_ids: Collection[UUID]) -> dict[UUID, list[Monitor]]:
    own_journey = (Journey.id == Monitor.journey_id) & (Journey.project_id == Monitor.project_id)
    query = sa.select(Monitor).filter_by(removed_at=None).join(Journey, own_journey)
    return await grouped(db, query.order_by(Monitor.name), Monitor.journey_id, journey_ids)


def id_listing(ids: Collection[str]) -> Listing[str]:
    id = sa.func.unnest(sa.literal(list(ids), sa.ARRAY(AnyText)), type_=AnyText).column_valued("id")
    return Listing(sa.select(id), [id])


def _is_whole_pass(result: LastResult) -> bool:
    return result.status == ScenarioStatus.PASSED and not result.rows_missing


def _promised(scenario: Scenario, rows: Sequence[Row], tag: str) -> Promised:
    own = {row.key: row.pickle.tags for row in rows if tag in row.pickle.tags}
    tag_sets = list(own.values()) or [tuple(scenario.tags)]
    wip = next(filter(None, map(wip_of, tag_sets)), None)
    passes = {key: pass_of(tags) for key, tags in own.items()} if len(own) < len(rows) else None
    return Promised(scenario, wip, "gating" in map(pass_of, tag_sets), passes)


def _may_tag_examples(scenario: Scenario) -> bool:
    """Whether a scenario's Examples may have tags.

    The tags of Examples are not stored, so a feature is read again if a tag stands below a scenario's keyword.
    """
    if scenario.feature.path.endswith(".md"):
        return "`@" in scenario.current.text
    return bool(re.search(r"^[ \t]*[^@#\s].*\n\s*@", scenario.current.text, re.MULTILINE))


def _rows_of(outlines: Sequence[Scenario], files: Mapping[str, bytes]) -> dict[UUID, list[Row]]:
    rows = {}
    for feature in {outline.feature for outline in outlines}:
        parsed = read_feature(feature.path, files[feature.hash], language=feature.language)
        rows[feature.id] = FeatureRows(compile_pickles(parsed))
    return {outline.id: rows[outline.feature_id].by_scenario.get(outline.line, []) for outline in outlines}
