"""The account of a job's tokens."""

from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.tables.token_use import TokenUse
from wayline.service.domains.jobs.attempt import Attempt


async def open_account(attempt: Attempt, model: str, budget: int) -> TokenUse:
    """Starts counting a job's tokens. What earlier attempts spent still counts."""
    async with attempt.transaction() as db:
        return await db.merge(TokenUse(job_id=attempt.job.id, model=model, budget=budget))


async def spend(attempt: Attempt, input_tokens: int, output_tokens: int) -> TokenUse:
    async with attempt.transaction() as db:
        use = await db.get_one(TokenUse, attempt.job.id)
        use.requests += 1
        use.input_tokens += input_tokens
        use.output_tokens += output_tokens
        return use


async def token_use_by_job(db: AsyncSession, job_ids: Collection[UUID]) -> dict[UUID, TokenUse]:
    return {use.job_id: use for use in await db.scalars(sa.select(TokenUse).where(TokenUse.job_id.in_(job_ids)))}
