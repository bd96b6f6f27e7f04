"""Writes a new monitor: from fragments that worked on a runner, or else draft by draft from a person's local runs."""

import re
import textwrap

from pydantic import BaseModel, Field

from wayline.service.core.errors import BadInput
from wayline.service.core.monitors.assertions import count_assertions
from wayline.service.core.monitors.authoring import AssistantOptions, Brief
from wayline.service.core.monitors.seen_run import SeenRun
from wayline.service.core.monitors.write import write_monitor
from wayline.service.core.recordings.javascript import call
from wayline.service.core.text import storable
from wayline.service.workflows.assist import why_name_is_taken
from wayline.workers.agents.assistant.explorer import NoBrowser, exploring
from wayline.workers.agents.assistant.moves import Fragment, Move, Moves, News, images_of, instructions, validate
from wayline.workers.agents.assistant.submit import end_without_proposal, submit
from wayline.workers.agents.llm import Complaint, Conversation, Model, render

_FIRST_DRAFT = 'app.step("start page");\napp.snapshot();\n'
# It declares something, or starts so that it would continue a line that has no semicolon.
_NEEDS_BLOCK = re.compile(r"\b(?:const|let|var|function|class)\b|^\s*[(\[`/+-](?!/)", re.MULTILINE)
_NAME = "The monitor's name, such as shop-checkout."


class WritingMove(Move):
    name: str = Field(default="", description=f"For finish. {_NAME}")
    description: str = Field(default="", max_length=300, description="For finish: one line on what it checks.")


class MonitorDraft(BaseModel):
    explanation: str = Field(max_length=2000, description="One or two sentences for the person who asked.")
    name: str = Field(description=_NAME)
    description: str = Field(max_length=300, description="One line on what it checks.")
    script: str = Field(default="", description="The whole next draft; empty when finished.")
    finished: bool = False


async def write(model: Model, brief: Brief, means: AssistantOptions) -> None:
    if means.local_run:
        return await _continue_from(model, brief, means.local_run)
    attempt = model.attempt
    first = brief.monitor("draft", "", _FIRST_DRAFT)
    async with exploring(attempt, first.spec.in_browser, means) as explorer:
        try:
            page = await explorer.open()
        except NoBrowser as refusal:
            await attempt.log(f"? Cannot explore: {refusal.message}")
            await attempt.log("Without a runner, `wayline monitor write` saves drafts for you to run locally.")
            return await end_without_proposal(attempt, refusal.message, write_monitor(first))
        told = instructions("assistant_write", intent=brief.intent, url=brief.url, look=means.look)
        moves = Moves(model, explorer, told, WritingMove)

        async def file_of(move: WritingMove) -> str:
            return await _finished(model, brief, move.name, move.description, assemble(moves.kept(move.keep)))

        ending = await moves.play(News("This is the start page.", page, "", page, page.screenshot), file_of)
    if ending.text:
        return await submit(attempt, ending.text, _reason(brief, ending.reason), 0)
    return await end_without_proposal(attempt, ending.explanation)


def assemble(fragments: list[Fragment]) -> str:
    """The fragments as one script. A fragment's declarations end with it, as they do in a session."""
    parts = []
    current = None
    for fragment in fragments:
        if not fragment.code:
            continue
        step = fragment.step or current or "start"
        if step != current:
            current = step
            parts.append(f"\n{call('app.step', step)};")
        # Indenting would change a string that spans lines.
        indented = fragment.code if re.search(r"`|\\\n", fragment.code) else textwrap.indent(fragment.code, "  ")
        parts.append(f"{{\n{indented}\n}}" if _NEEDS_BLOCK.search(fragment.code) else fragment.code)
    return "\n".join(parts).lstrip() + "\n"


async def _continue_from(model: Model, brief: Brief, seen: SeenRun) -> None:
    """Answers a person's local run with the next draft, or proposes the very script that passed."""
    text = ""

    async def check(draft: MonitorDraft) -> None:
        nonlocal text
        if draft.finished and not (seen.script and seen.result.result == "passed"):
            raise Complaint("no draft has passed yet, so give the next one")
        if draft.finished and draft.script.strip() not in {"", seen.script.strip()}:
            raise Complaint("a changed script must be run first: leave out either `script` or `finished`")
        try:
            if draft.finished:
                text = await _finished(model, brief, draft.name, draft.description, seen.script)
            else:
                text = write_monitor(brief.monitor(draft.name, draft.description, draft.script.strip() + "\n"))
        except BadInput as error:
            raise Complaint(error.message) from None
        await validate(text)

    conversation = Conversation(model, instructions("assistant_draft", intent=brief.intent, url=brief.url))
    question = render("assistant_draft_run", seen=seen)
    draft = await conversation.ask(question, MonitorDraft, check=check, images=images_of(seen.screenshot))
    await model.attempt.log(f"The assistant: {' '.join(draft.explanation.split())}")
    if draft.finished:
        proof = f"Passed a local run by {model.attempt.job.requested_by}; no runner has tried it."
        await submit(model.attempt, text, _reason(brief, f"{proof}\nThe assistant: {draft.explanation}"), 0)
    else:
        await end_without_proposal(model.attempt, draft.explanation, text)


async def _finished(model: Model, brief: Brief, name: str, description: str, script: str) -> str:
    if not count_assertions(storable(script)):
        raise Complaint("that script checks nothing; a monitor needs an app.waitFor or an app.assert")
    monitor = brief.monitor(name, description, script)
    async with model.attempt.database.read() as db:
        if refusal := await why_name_is_taken(db, model.attempt.agent, monitor.name):
            raise refusal if brief.name else Complaint(refusal.message)
    return write_monitor(monitor)


def _reason(brief: Brief, account: str) -> str:
    return f"Asked for: {brief.intent}\n{account}"
