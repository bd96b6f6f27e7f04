"""How the assistant's jobs end."""

from collections.abc import Sequence

from wayline.service.core.kinds.outcomes import Assisted
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.domains.proposals.monitor_edit import ScriptChange, details_of
from wayline.service.workflows.propose_monitor import propose_monitor


async def submit(
    attempt: Attempt, text: str, reason: str, version: int, proven_with: Sequence[ScriptChange] = ()
) -> None:
    """Proposes the monitor and ends the job. `version` is the one that it changes, or 0 for a new monitor."""
    async with attempt.transaction() as db:
        proposal = await propose_monitor(db, attempt.agent, text, reason, version, proven_with)
        if changes := details_of(proposal).assertions:
            await attempt.log(f"? Assertions that it changes or removes: {len(changes):,}.", db)
        await attempt.log(f"Proposed to {proposal.action} {proposal.path}, as {str(proposal.id)[:8]}.", db)
        await attempt.succeed(db, Assisted(proposal_id=proposal.id, explanation=reason))


async def end_without_proposal(attempt: Attempt, explanation: str, draft: str | None = None) -> None:
    async with attempt.transaction() as db:
        await attempt.log("Nothing is proposed yet." if draft else "Nothing is proposed.", db)
        await attempt.succeed(db, Assisted(explanation=explanation, draft=draft))
