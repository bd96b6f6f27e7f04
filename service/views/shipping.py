"""The options with which a journey was last generated and promoted, so that it can be shipped again."""

from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.kinds.jobs import PROMOTE_JOURNEY
from wayline.service.core.monitors.authoring import PromotionOptions
from wayline.service.core.monitors.suite import suite_in
from wayline.service.db.tables.jobs import Job
from wayline.service.db.tables.journeys import Journey
from wayline.service.domains.files.queries import project_settings
from wayline.service.domains.tests.queries import accepted_tests
from wayline.service.views.promises import monitors_of


@dataclass(frozen=True)
class Shipping:
    model: str | None
    test_target: str | None
    suite: str | None
    promotions: list[PromotionOptions]


async def shipping_of(db: AsyncSession, journey: Journey) -> Shipping:
    promotions = await _promotions(db, journey)
    test = (await accepted_tests(db, [journey.id])).get(journey.id)
    if test is None:
        return Shipping(None, None, None, promotions)
    settings = await project_settings(db, journey.project_id)
    # Where `[target]` has the same address as a named one, it is the one.
    candidates = [(None, settings.target), *settings.targets.items()]
    names = (name for name, target in candidates if target and target.base_url == test.target.get("baseUrl"))
    return Shipping(test.job.arguments.get("model"), next(names, None), test.target.get("suite"), promotions)


async def _promotions(db: AsyncSession, journey: Journey) -> list[PromotionOptions]:
    """A deployed monitor's file holds its other options, with any change that git has made to them since."""
    monitors = (await monitors_of(db, [journey.id]))[journey.id]
    if monitors := [monitor for monitor in monitors if monitor.target_name is not None or suite_in(monitor.start_url)]:
        return [PromotionOptions(name=monitor.name, target=monitor.target_name or None) for monitor in monitors]
    promoted = sa.select(Job.arguments).filter_by(kind=PROMOTE_JOURNEY.name, subject_id=journey.id)
    latest = await db.scalar(promoted.where(Job.outcome["promoted"].as_boolean()).order_by(Job.created_at.desc()))
    return [PROMOTE_JOURNEY.read(latest or {})]
