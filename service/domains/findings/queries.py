import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.paging import Listing
from wayline.service.db.tables.findings import Check, Finding, Severity
from wayline.service.db.tables.scenarios import Feature, Scenario
from wayline.service.domains.access.actor import Actor


async def last_check(db: AsyncSession, actor: Actor) -> Check | None:
    return await db.get(Check, actor.project_id)


def listing(
    actor: Actor, feature: Feature | None, scenario: Scenario | None, severity: Severity | None
) -> Listing[Finding]:
    """The last check's findings.

    What is wrong outside any scenario, as in a Background, bears on every scenario of the feature.
    """
    query = sa.select(Finding).filter_by(project_id=actor.project_id)
    if feature:
        query = query.filter_by(feature_id=feature.id)
    if scenario:
        around = (Finding.feature_id == scenario.feature_id) & Finding.scenario_id.is_(None)
        query = query.where((Finding.scenario_id == scenario.id) | around)
    return Listing(query.filter_by(severity=severity) if severity else query, [Finding.position])
