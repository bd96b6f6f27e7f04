"""Has the agent fix a bug in the step definitions. Its changes reach the project only once verified and reviewed."""

import asyncio
from contextlib import suppress

from wayline.service.core.errors import Broken, NotFound, Refused
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.kinds.jobs import ModelArguments
from wayline.service.core.traces.model import Page
from wayline.service.db.tables.replays import Bug
from wayline.service.domains.alignments import latest_alignment
from wayline.service.domains.files.store import Change
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.domains.replays.queries import read_replay
from wayline.service.workflows.write_files import check, write_files
from wayline.workers.agents.bug_fixing import Fixer
from wayline.workers.agents.critique import critique_test
from wayline.workers.agents.llm import Model, model_for, needs_a_model
from wayline.workers.agents.steps import Scripts
from wayline.workers.tasks.tools import Tools
from wayline.workers.tasks.verification import CurrentTest, Verified, end_fixed, end_unfixed, read_bug, verify

TRIES = 3


async def run(attempt: Attempt, tools: Tools, arguments: ModelArguments) -> None:
    bug, test = await read_bug(attempt)
    if not (model := await model_for(attempt)):
        raise needs_a_model("Changing step definitions")
    fixer = Fixer(model, test.runnable.pickles, test.runnable.scripts)
    cause = None
    for _ in range(TRIES):
        fix = await (fixer.again(cause) if cause else fixer.first(bug, await _page(attempt, tools, bug)))
        if not fix.scripts:
            cause = f"the agent changed no definition: {fix.explanation}"
            break
        await attempt.log(f"Changing {', '.join(fix.scripts)}: {fix.explanation}")
        try:
            fixed = test.with_scripts(fix.scripts)
            verified = await verify(attempt, tools, bug, fixed)
            await _review(model, fixed, verified)
        except Refused as refusal:
            cause = refusal.message
            continue
        changes = [Change(path, text.encode(), test.accepted.files[path]) for path, text in fix.scripts.items()]
        checked = await asyncio.to_thread(check, changes)
        async with attempt.transaction() as db:
            await write_files(db, attempt.agent, checked)
            attempt.agent.did(db, EventKind.FILES_WRITTEN, bug.id, f"Changed {', '.join(fix.scripts)} to fix a bug")
            await end_fixed(attempt, db, attempt.agent, bug, verified.replay_id, fix.explanation)
        return
    assert cause
    await end_unfixed(attempt, bug, cause)


async def _review(model: Model, test: CurrentTest, verified: Verified) -> None:
    """Raises `Refused` if the review agent objects to the fixed test, as it may to a generated one."""
    accepted = test.accepted.test
    async with model.attempt.database.read() as db:
        alignment = await latest_alignment(db, accepted.journey_id, accepted.journey_version)
    assert alignment
    await model.attempt.log("The review agent reads the fix.")
    scripts = await Scripts.load(test.runnable.scripts, test.runnable.pickles)
    critique = await critique_test(model, alignment, scripts, verified.passing, verified.proof)
    if critique.objections:
        raise Refused(f"the review objects on {'; '.join(map(str, critique.objections))}")


async def _page(attempt: Attempt, tools: Tools, bug: Bug) -> Page | None:
    with suppress(NotFound, Broken):
        if bug.action_number:
            replay = await read_replay(attempt.database, tools.evidence, attempt.agent, bug.execution_id)
            _, action = replay.actions[bug.action_number - 1]
            return None if action.page is None else replay.pages[action.page]
    return None
