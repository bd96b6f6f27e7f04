"""Finds or makes the alignment of a journey's version."""

import asyncio
from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Conflict
from wayline.service.core.gherkin.read import read_feature
from wayline.service.core.journeys.aligned import Aligned
from wayline.service.db.tables.alignments import Alignment
from wayline.service.db.tables.journeys import Journey, JourneyStatus
from wayline.service.db.tables.scenarios import Scenario
from wayline.service.domains.alignments import latest_alignment, record
from wayline.service.domains.files.queries import contents
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.domains.journeys import queries
from wayline.service.workflows.align import write_feature
from wayline.workers.agents.alignment.by_model import align_by_model
from wayline.workers.agents.alignment.by_rules import align_by_rules
from wayline.workers.agents.alignment.parts import Part, part_of
from wayline.workers.agents.llm import model_for


class MovedOn(Conflict):
    """The journey is no longer approved at the version that was to be aligned."""


async def alignment_for(attempt: Attempt, journey_id: UUID, version: int, *, reuse: bool = True) -> Alignment:
    """The version's stored alignment, or a new one by the job's model or by rules.

    Either way its file is among the project's afterwards. Call it outside the attempt's transactions.
    """
    async with attempt.transaction() as db:
        journey = await _lock(db, attempt, journey_id, version)
        if reuse and (stored := await latest_alignment(db, journey_id, version)):
            return await _publish(db, attempt, stored)
        sources = [step.scenario for step in await queries.steps(db, journey) if step.scenario]
        blobs = await contents(db, {source.feature.hash for source in sources})
    aligned = await _align(attempt, journey.name, await asyncio.to_thread(_parts, sources, blobs))
    async with attempt.transaction() as db:
        journey = await _lock(db, attempt, journey_id, version)
        # A test may already rest on one that another job stored meanwhile.
        stored = await latest_alignment(db, journey_id, version) if reuse else None
        return await _publish(db, attempt, stored or await record(db, attempt.agent, journey, aligned, attempt.job.id))


async def _lock(db: AsyncSession, attempt: Attempt, journey_id: UUID, version: int) -> Journey:
    journey = await queries.lock_journey(db, attempt.agent, journey_id, None)
    if (journey.status, journey.version) != (JourneyStatus.APPROVED, version):
        raise MovedOn(f"{journey.name!r} is no longer approved at version {version}")
    return journey


def _parts(sources: list[Scenario], blobs: dict[str, bytes]) -> list[Part]:
    rows = {source.feature.path: source.feature for source in sources}
    features = {path: read_feature(path, blobs[row.hash], language=row.language) for path, row in rows.items()}
    return [part_of(source.id, features[source.feature.path], source.line) for source in sources]


async def _align(attempt: Attempt, name: str, parts: list[Part]) -> Aligned:
    if model := await model_for(attempt):
        return await align_by_model(model, name, parts)
    return await asyncio.to_thread(align_by_rules, name, parts)


async def _publish(db: AsyncSession, attempt: Attempt, alignment: Alignment) -> Alignment:
    await write_feature(db, attempt.agent, alignment)
    done = f"Version {alignment.journey_version} is aligned by {alignment.model or 'rules'} in {alignment.path}."
    await attempt.log("\n".join([*alignment.notes, done]), db)
    return alignment
