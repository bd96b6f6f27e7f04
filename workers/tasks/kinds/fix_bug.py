"""Has the agent fix a bug in the step definitions. Its changes reach the project only once they are verified."""

import asyncio
from contextlib import suppress

from wayline.service.core.errors import Broken, NotFound, Refused
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.kinds.jobs import ModelArguments
from wayline.service.core.traces.model import Page
from wayline.service.db.tables.replays import Bug
from wayline.service.domains.files.store import Change
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.domains.replays.queries import read_replay
from wayline.service.workflows.write_files import check, write_files
from wayline.workers.agents.bug_fixing import Fixer
from wayline.workers.agents.llm import model_for, needs_a_model
from wayline.workers.tasks.tools import Tools
from wayline.workers.tasks.verification import end_fixed, end_unfixed, read_bug, verify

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
            replay_id = await verify(attempt, tools, bug, test.with_scripts(fix.scripts))
        except Refused as refusal:
            cause = refusal.message
            continue
        changes = [Change(path, text.encode(), test.accepted.files[path]) for path, text in fix.scripts.items()]
        checked = await asyncio.to_thread(check, changes)
        async with attempt.transaction() as db:
            await write_files(db, attempt.agent, checked)
            attempt.agent.did(db, EventKind.FILES_WRITTEN, bug.id, f"Changed {', '.join(fix.scripts)} to fix a bug")
            await end_fixed(attempt, db, attempt.agent, bug, replay_id, fix.explanation)
        return
    assert cause
    await end_unfixed(attempt, bug, cause)


async def _page(attempt: Attempt, tools: Tools, bug: Bug) -> Page | None:
    with suppress(NotFound, Broken):
        if bug.action_number:
            replay = await read_replay(attempt.database, tools.evidence, attempt.agent, bug.execution_id)
            _, action = replay.actions[bug.action_number - 1]
            return None if action.page is None else replay.pages[action.page]
    return None
