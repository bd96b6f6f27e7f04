import strawberry
from strawberry import ID
from strawberry.scalars import JSON

from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, column, field, object_type
from wayline.service.core.monitors.authoring import PromotionOptions
from wayline.service.domains.journeys.queries import find_journey
from wayline.service.views import shipping as views


@object_type
class PromotionSettings(Backed):
    """Arguments for `journeyPromote`. One that is null stays as the monitor has it, or takes its default."""

    row: strawberry.Private[PromotionOptions]
    name: str | None = column("The monitor's name.")
    target: str | None = column("The target that the monitor watches; null for `[target]`.")
    interval: str | None = column("The time from one run to the next.")
    timeout: str | None = column("The longest that a run may take.")
    owner: str | None = column("Who answers for a failure.")

    @field
    def selector(self) -> JSON | None:
        """The monitor's selector, as in its file."""
        return None if self.row.selector is None else JSON(self.row.selector)


@object_type
class Shipping(Backed):
    """The arguments that take a journey through `journeyGenerate` and `journeyPromote` as it last went."""

    row: strawberry.Private[views.Shipping]
    model: str | None = column("The model that was asked for when its accepted test was generated.")
    test_target: str | None = column("The target that its test was generated on; null for `[target]`.")
    suite: str | None = column("The team's suite that its test runs under; null if Wayline runs it.")

    @field
    def promotions(self) -> list[PromotionSettings]:
        """One for each of the journey's monitors; without any, that of its last promotion, or the defaults."""
        return [PromotionSettings(row=options) for options in self.row.promotions]


@object_type
class Query:
    @field
    async def shipping(self, info: Info, journey_id: ID) -> Shipping:
        """How a journey was last generated and promoted."""
        async with info.context.read() as db:
            return Shipping(row=await views.shipping_of(db, await find_journey(db, info.context.actor, journey_id)))
