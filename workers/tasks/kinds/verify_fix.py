"""Verifies a fix that a person has made."""

from wayline.service.core.errors import Refused
from wayline.service.core.kinds.jobs import VerifyArguments
from wayline.service.domains.jobs.attempt import Attempt
from wayline.workers.tasks.tools import Tools
from wayline.workers.tasks.verification import end_fixed, end_unfixed, read_bug, requester, verify


async def run(attempt: Attempt, tools: Tools, arguments: VerifyArguments) -> None:
    bug, test = await read_bug(attempt)
    try:
        verified = await verify(attempt, tools, bug, test)
    except Refused as refusal:
        await end_unfixed(attempt, bug, refusal.message)
        return
    async with attempt.transaction() as db:
        await end_fixed(attempt, db, requester(attempt), bug, verified.replay_id, arguments.note)
