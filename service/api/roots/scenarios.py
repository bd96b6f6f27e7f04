from strawberry import ID

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Payload, described, field, mutation, object_type
from wayline.service.api.types.scenarios import Feature, Persona, Scenario
from wayline.service.db.tables.results import ResultTrend
from wayline.service.db.tables.scenarios import FeatureStatus
from wayline.service.domains.scenarios import mark, queries
from wayline.service.domains.scenarios.queries import ScenarioFilter


@object_type
class ScenarioPayload(Payload):
    """A scenario after a mutation."""

    scenario: Scenario | None = described("The scenario after the mutation.", default=None)


@object_type
class FeaturePayload(Payload):
    """A feature after a mutation."""

    feature: Feature | None = described("The feature after the mutation.", default=None)


@object_type
class Query:
    @field
    async def scenario(self, info: Info, id: ID) -> Scenario:
        """One scenario, by id, unique name or `path:line`."""
        async with info.context.read() as db:
            return Scenario(row=await queries.find_scenario(db, info.context.actor, id))

    @field
    async def scenarios(
        self,
        info: Info,
        search: str = "",
        tag: str | None = None,
        persona: str | None = None,
        implemented: bool | None = None,
        covered: bool | None = None,
        trend: ResultTrend | None = None,
        first: int = FIRST,
        after: str | None = None,
    ) -> Connection[Scenario]:
        """Scenarios by path. `search` wants each of its words in names, steps or tags; `covered`, a journey.

        `trend` wants an imported result that has it.
        """
        wanted = ScenarioFilter(search, tag, persona, implemented, covered, trend)
        return await connect(info, Scenario, queries.scenario_listing(info.context.actor, wanted), first, after)

    @field
    async def scenario_matches(self, info: Info, text: str) -> list[Scenario]:
        """Up to 50 scenarios for a picker, the best first. It forgives typing errors in names and paths."""
        async with info.context.read() as db:
            return [Scenario(row=row) for row in await queries.best_matching(db, info.context.actor, text)]

    @field
    async def feature(self, info: Info, id: ID) -> Feature:
        """One feature, by id, path or unique name."""
        async with info.context.read() as db:
            return Feature(row=await queries.find_feature(db, info.context.actor, id))

    @field
    async def features(
        self, info: Info, search: str = "", covered: bool | None = None, first: int = FIRST, after: str | None = None
    ) -> Connection[Feature]:
        """Features by path; with a filter, those that hold a scenario which `scenarios` would list."""
        wanted = ScenarioFilter(search, covered=covered)
        return await connect(info, Feature, queries.feature_listing(info.context.actor, wanted), first, after)

    @field
    async def personas(self, info: Info) -> list[Persona]:
        """The personas that features name, the most used first."""
        async with info.context.read() as db:
            return [Persona(row=row) for row in await queries.personas(db, info.context.actor)]


@object_type
class Mutation:
    @mutation
    async def scenario_mark(self, info: Info, id: ID, implemented: bool | None = True) -> ScenarioPayload:
        """Marks a scenario as implemented or not; null takes the mark away."""
        async with info.context.transaction() as db:
            return ScenarioPayload(
                scenario=Scenario(row=await mark.mark_implemented(db, info.context.actor, id, implemented))
            )

    @mutation
    async def feature_set_status(self, info: Info, id: ID, status: FeatureStatus) -> FeaturePayload:
        """Sets a feature's status, which says how far its implementation is."""
        async with info.context.transaction() as db:
            return FeaturePayload(feature=Feature(row=await mark.set_status(db, info.context.actor, id, status)))

    @mutation
    async def feature_freeze(self, info: Info, id: ID) -> FeaturePayload:
        """Fixes a feature's as-is text. It cannot be undone."""
        async with info.context.transaction() as db:
            return FeaturePayload(feature=Feature(row=await mark.freeze(db, info.context.actor, id)))
