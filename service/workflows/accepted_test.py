"""A journey's accepted test, as fixes and promotions need it."""

from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Refused, WaylineError
from wayline.service.core.project.project_file import Target
from wayline.service.core.project.waivers import Waiver, read_waivers
from wayline.service.core.project.working_copy import WAIVERS, FileKind
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.journeys import Journey
from wayline.service.db.tables.tests import JourneyTest
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.files.queries import content_at, manifest, project_settings
from wayline.service.domains.journeys.queries import find_journey
from wayline.service.domains.journeys.rules import why_not_run
from wayline.service.domains.tests.queries import accepted_tests


@dataclass(frozen=True)
class AcceptedTest:
    journey: Journey
    test: JourneyTest
    target: Target
    """The target that the test was generated on, or the default if `wayline.toml` no longer has that."""
    files: dict[str, str]
    """The hashes of the test's feature, and of the project's scripts as they stand now."""
    waivers: list[Waiver]


def why_not_use(
    actor: Actor, journey: Journey, accepted: JourneyTest | None, right: Right = Right.EDIT
) -> WaylineError | None:
    if refusal := why_not_run(actor, journey, right):
        return refusal
    if not accepted or accepted.outdated:
        return Refused(f"{journey.name!r} has no accepted test of version {journey.version}; generate one first")
    if suite := accepted.suite:
        way_on = f"in a checkout, give `wayline journey run` or `promote` the option --suite {suite}"
        return Refused(f"the test of {journey.name!r} is the suite {suite}, which no worker runs; {way_on}")
    return None


async def accepted_test(
    db: AsyncSession, actor: Actor, reference: Reference, right: Right = Right.EDIT
) -> AcceptedTest:
    journey = await find_journey(db, actor, reference)
    test = (await accepted_tests(db, [journey.id])).get(journey.id)
    if refusal := why_not_use(actor, journey, test, right):
        raise refusal
    assert test
    settings = await project_settings(db, actor.project_id)
    same = (
        candidate
        for candidate in (settings.target, *settings.targets.values())
        if candidate and candidate.base_url == test.target["baseUrl"]
    )
    scripts = await manifest(db, actor.project_id, FileKind.SUPPORT, FileKind.STEP_DEFINITIONS)
    return AcceptedTest(
        journey,
        test,
        next(same, None) or settings.choose_target(None),
        scripts | {path: hash for path, hash in test.files.items() if path == test.path},
        read_waivers(WAIVERS, await content_at(db, actor.project_id, WAIVERS) or b""),
    )
