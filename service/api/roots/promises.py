import asyncio
from datetime import date

import strawberry

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, column, field, object_type
from wayline.service.api.types.journeys import Journey
from wayline.service.api.types.monitors import Monitor
from wayline.service.api.types.results import LastResult
from wayline.service.api.types.scenarios import Scenario
from wayline.service.core.contract import tags
from wayline.service.db.base import now
from wayline.service.domains.journeys.queries import journeys_using
from wayline.service.domains.results.queries import results_of
from wayline.service.views import promises as view
from wayline.service.views.promises import PromiseStatus


@object_type
class Wip(Backed):
    """What a scenario's `@wip` tags say."""

    row: strawberry.Private[tags.Wip]
    owner: str | None = column("The owner in the `@wip-owner` tag; null if that is missing or malformed.")
    since: date | None = column("The date in the `@wip-since` tag; null if that is missing or malformed.")

    @field
    def age_in_days(self) -> int | None:
        """The days since the `@wip-since` date, by UTC."""
        return self.row.age_in_days(now().date())


@object_type
class PromisedScenario(Backed):
    """A scenario that checks a promise."""

    row: strawberry.Private[view.Promised]
    gates: bool = column("Whether the scenario runs in the gating pass, being neither `@wip` nor `@manual`.")

    @field
    def scenario(self) -> Scenario:
        """The scenario that backs the promise."""
        return Scenario(row=self.row.scenario)

    @field
    def wip(self) -> Wip | None:
        """The scenario's `@wip` owner and date; null unless it is `@wip`."""
        return Wip(row=self.row.wip) if self.row.wip else None

    @field
    async def last_results(self, info: Info) -> list[LastResult]:
        """The scenario's newest imported result for each system and pass. Only the rows with the promise count."""
        results = await info.context.load(results_of, self.row.scenario.id)
        return [LastResult(row=row) for row in self.row.own_results(results)]


@object_type
class Promise(Backed):
    """What the scenarios with one `@promise:` tag check together."""

    row: strawberry.Private[view.Promise]
    id: strawberry.ID = column("The identifier in the tag. Wayline never interprets or invents one.")

    @field
    async def status(self, info: Info) -> PromiseStatus:
        """BROKEN if a gating scenario's last result on any system went wrong; KEPT if all of them passed."""
        ids = [promised.scenario.id for promised in self.row.scenarios]
        results = await asyncio.gather(*(info.context.load(results_of, id) for id in ids))
        return self.row.status(dict(zip(ids, results, strict=True)))

    @field
    def scenarios(self, info: Info) -> list[PromisedScenario]:
        """The scenarios with the promise's tag, by path.

        It may be their own, or their Feature's, Rule's or Examples'.
        """
        info.context.spend(len(self.row.scenarios))
        return [PromisedScenario(row=row) for row in self.row.scenarios]

    @field
    def oldest_wip(self) -> Wip | None:
        """The `@wip` owner and date of the promise's scenario that has been `@wip` the longest."""
        wips = [promised.wip for promised in self.row.scenarios if promised.wip]
        return Wip(row=min(wips, key=lambda wip: wip.since or date.max)) if wips else None

    @field
    async def journeys(self, info: Info) -> list[Journey]:
        """The journeys that use any of the promise's scenarios, archived ones aside."""
        return await _journeys(info, self.row)

    @field
    async def monitors(self, info: Info) -> list[Monitor]:
        """The monitors that were promoted from the promise's journeys."""
        journeys = await _journeys(info, self.row)
        found = await asyncio.gather(*(info.context.load(view.monitors_of, journey.row.id) for journey in journeys))
        return [Monitor(row=row) for rows in found for row in rows]


async def _journeys(info: Info, promise: view.Promise) -> list[Journey]:
    found = await asyncio.gather(
        *(info.context.load(journeys_using, promised.scenario.id) for promised in promise.scenarios)
    )
    return list({row.id: Journey(row=row) for rows in found for row in rows}.values())


@object_type
class Query:
    @field
    async def promise(self, info: Info, id: strawberry.ID) -> Promise:
        """One promise, by its whole identifier."""
        async with info.context.read() as db:
            return Promise(row=await view.find_promise(db, info.context.actor, id))

    @field
    async def promises(
        self, info: Info, search: str = "", first: int = FIRST, after: str | None = None
    ) -> Connection[Promise]:
        """The promises that scenarios name, by identifier. `search` is a part of it, or of a scenario's name."""
        async with info.context.read() as db:
            found = await view.promises(db, info.context.actor)
        info.context.spend(len(found))
        ids = [id for id, promise in found.items() if promise.mentions(search)]
        return await connect(info, lambda row: Promise(row=found[row]), view.id_listing(ids), first, after)
