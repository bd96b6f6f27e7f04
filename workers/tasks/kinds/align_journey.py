"""Aligns the version of a journey that was approved."""

from wayline.service.core.kinds.jobs import AlignArguments
from wayline.service.core.kinds.outcomes import Aligned
from wayline.service.domains.jobs.attempt import Attempt
from wayline.workers.agents.alignment import MovedOn, alignment_for
from wayline.workers.tasks.tools import Tools


async def run(attempt: Attempt, tools: Tools, arguments: AlignArguments) -> None:
    job = attempt.job
    assert job.subject_id
    try:
        alignment = await alignment_for(attempt, job.subject_id, arguments.version, reuse=arguments.reuse)
        outcome = Aligned(alignment_id=alignment.id, path=alignment.path, model=alignment.model)
    except MovedOn as moved_on:
        await attempt.log(f"Nothing was stored: {moved_on.message}.")
        outcome = Aligned()
    async with attempt.transaction() as db:
        await attempt.succeed(db, outcome)
