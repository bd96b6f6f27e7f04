"""Aligns the version of a journey that was approved."""

from wayline.service.domains.jobs.attempt import Attempt
from wayline.workers.agents.alignment import MovedOn, alignment_for
from wayline.workers.tasks.tools import Tools


async def run(attempt: Attempt, tools: Tools) -> None:
    job = attempt.job
    assert job.subject_id
    try:
        alignment = await alignment_for(attempt, job.subject_id, job.arguments["version"], reuse=job.arguments["reuse"])
        outcome = {"alignmentId": str(alignment.id), "path": alignment.path, "model": alignment.model}
    except MovedOn as moved_on:
        await attempt.log(f"Nothing was stored: {moved_on.message}.")
        outcome = {"alignmentId": None, "path": None, "model": None}
    async with attempt.transaction() as db:
        await attempt.succeed(db, outcome)
