"""The promises that scenarios name in their tags. An identifier is opaque, and exists only while a scenario has it."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.contract.tags import PROMISE, Wip, pass_of, promise_ids, wip_of
from wayline.service.core.errors import NotFound
from wayline.service.core.gherkin.read import read_feature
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
        statuses = [
            {
                result.status
                for result in results[promised.scenario.id]
                if result.pass_name == "gating" and not result.outdated
            }
            for promised in self.scenarios
            if promised.gates
        ]
        if any(found - {ScenarioStatus.PASSED, ScenarioStatus.SKIPPED} for found in statuses):
            return PromiseStatus.BROKEN
        is_kept = statuses and all(ScenarioStatus.PASSED in found for found in statuses)
        return PromiseStatus.KEPT if is_kept else PromiseStatus.UNPROVEN


async def promises(db: AsyncSession, actor: Actor, starting_with: str = "") -> dict[str, Promise]:
    tagged = Scenario.words.contains(f"{PROMISE}:{starting_with}".casefold(), autoescape=True)
    query = sa.select(Scenario).filter_by(project_id=actor.project_id, deleted_at=None).where(sa.text(PROMISED), tagged)
    scenarios = sorted(await db.scalars(query), key=lambda scenario: (scenario.feature.path, scenario.position))
    outlines = [scenario for scenario in scenarios if _may_tag_examples(scenario)]
    files = await contents(db, {scenario.feature.hash for scenario in outlines})
    blocks = await asyncio.to_thread(_examples_tags, outlines, files)
    found = defaultdict(list)
    for scenario in scenarios:
        tag_sets = [scenario.tags + tags for tags in blocks.get(scenario.id) or [[]]]
        for id in promise_ids(tag for tags in tag_sets for tag in tags):
            found[id].append(_promised(scenario, [tags for tags in tag_sets if f"{PROMISE}:{id}" in tags]))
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


def _promised(scenario: Scenario, tag_sets: Sequence[list[str]]) -> Promised:
    wip = next(filter(None, map(wip_of, tag_sets)), None)
    return Promised(scenario, wip, "gating" in map(pass_of, tag_sets))


def _may_tag_examples(scenario: Scenario) -> bool:
    """Whether a scenario's Examples may have tags.

    The tags of Examples are not stored, so a feature is read again if a tag stands below a scenario's keyword.
    """
    return bool(re.search(r"^[ \t]*[^@#\s].*\n\s*@", scenario.current.text, re.MULTILINE))


def _examples_tags(outlines: Iterable[Scenario], files: Mapping[str, bytes]) -> dict[UUID, list[list[str]]]:
    features = {hash: read_feature(hash, content) for hash, content in files.items()}
    return {
        row.id: [
            [tag.name for tag in block.tags] for block in features[row.feature.hash].scenarios[row.position].examples
        ]
        for row in outlines
    }
