"""The last check of a project's working copy, and its findings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import takewhile
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.limits import name_of
from wayline.service.core.text import counted
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.database import lock_specification
from wayline.service.db.lookup import among
from wayline.service.db.paging import Listing
from wayline.service.db.tables.findings import Check, Finding, Severity
from wayline.service.db.tables.scenarios import Feature, Revision, Scenario
from wayline.service.domains.access.actor import Actor, Right

MAX_FINDINGS = 100_000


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


@dataclass(frozen=True, slots=True)
class Found:
    code: str
    severity: Severity
    path: str
    line: int
    message: str
    file_hash: str | None


async def record_check(
    db: AsyncSession, actor: Actor, found: Sequence[Found], *, inputs_digest: str, definitions: int, steps_checked: bool
) -> Check:
    actor.require(Right.EDIT)
    if len(found) > MAX_FINDINGS:
        raise BadInput(f"there are {len(found):,} findings, but the limit is {MAX_FINDINGS:,}", field="findings")
    await lock_specification(db, actor.project_id)
    counts = Counter(finding.severity for finding in found)
    check = await db.merge(
        Check(
            project_id=actor.project_id,
            inputs_digest=name_of(inputs_digest, "inputsDigest"),
            definition_count=definitions,
            steps_checked=steps_checked,
            checked_by=actor.handle,
            checked_at=now(),
            **{f"{severity}_count": counts[severity] for severity in Severity},
        )
    )
    await db.execute(sa.delete(Finding).filter_by(project_id=actor.project_id))
    if found:
        await db.execute(sa.insert(Finding).execution_options(render_nulls=True), await _rows(db, actor, found))
    events.announce(db, actor.project_id, EventKind.CHECK_RECORDED, None, counted(len(found), "finding"))
    return check


async def _rows(db: AsyncSession, actor: Actor, found: Sequence[Found]) -> list[dict[str, object]]:
    """The rows to insert for findings.

    A line tells a finding's scenario only if the file that was checked is the one that the service has.
    """
    query = sa.select(Feature).filter_by(project_id=actor.project_id, deleted_at=None)
    features = {
        row.path: row for row in await db.scalars(query.where(among(Feature.path, {finding.path for finding in found})))
    }
    owners = await _scenarios_by_line(db, [feature.id for feature in features.values()])
    rows = []
    for position, finding in enumerate(found):
        feature = features.get(finding.path)
        scenario_id = owners.get((feature.id, finding.line)) if feature and feature.hash == finding.file_hash else None
        place = {"feature_id": feature.id if feature else None, "scenario_id": scenario_id}
        rows.append(asdict(finding) | place | {"project_id": actor.project_id, "position": position})
    return rows


async def _scenarios_by_line(db: AsyncSession, feature_ids: Sequence[UUID]) -> Mapping[tuple[UUID, int], UUID]:
    query = sa.select(Scenario.id, Scenario.feature_id, Scenario.line, Revision.text).join(Scenario.current)
    query = query.where(among(Scenario.feature_id, feature_ids), Scenario.deleted_at.is_(None))
    return {
        (feature_id, number): id
        for id, feature_id, line, text in await db.execute(query)
        for number in _lines(line, text)
    }


def _lines(keyword_line: int, text: str) -> range:
    """The lines that a scenario covers. Its text starts at its tags, above its keyword."""
    above = takewhile(lambda line: line.lstrip()[:1] in {"@", "#", ""}, text.split("\n"))
    first = keyword_line - len(list(above))
    return range(first, first + text.count("\n"))
