"""The scenarios that a project offers to its drafts."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

import cucumber_tag_expressions
import sqlalchemy as sa

from wayline.service.core.gherkin.read import read_feature
from wayline.service.db.tables.scenarios import Feature, Scenario
from wayline.service.domains.files.queries import contents, project_settings
from wayline.service.domains.jobs.attempt import Attempt
from wayline.workers.agents.planner import Candidate

_File = tuple[str, str, str, tuple[str, ...]]


async def read_catalogue(attempt: Attempt) -> list[Candidate[UUID]]:
    """The scenarios that the tag expression in `wayline.toml` admits, in the order of their files."""
    project_id = attempt.job.project_id
    file = (Feature.path, Feature.hash, Feature.language, Feature.personas)
    query = sa.select(Scenario.id, Scenario.line, Scenario.tags, *file).join(Feature)
    files: dict[_File, dict[int, UUID]] = defaultdict(dict)
    async with attempt.database.read() as db:
        settings = await project_settings(db, project_id)
        admits = cucumber_tag_expressions.parse(settings.discovery.tags).evaluate
        present = query.where(Scenario.project_id == project_id, Scenario.deleted_at.is_(None))
        for id, line, tags, path, hash, language, personas in await db.execute(present):
            if admits(tags):
                files[path, hash, language, tuple(personas)][line] = id
        blobs = await contents(db, {hash for _, hash, *_ in files})
    return await asyncio.to_thread(list, _candidates(files, blobs))


def _candidates(files: dict[_File, dict[int, UUID]], blobs: dict[str, bytes]) -> Iterable[Candidate[UUID]]:
    for (path, hash, language, personas), ids in sorted(files.items()):
        feature = read_feature(path, blobs[hash], language=language)
        for scenario in feature.scenarios:
            if scenario.line in ids and scenario.steps:
                yield Candidate(ids[scenario.line], scenario, path, feature.name, personas)
