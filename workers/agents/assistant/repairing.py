"""Repairs a monitor from a run that did not pass. The model edits its script, and nothing else in its file."""

from pydantic import BaseModel, Field

from wayline.service.core.monitors.assertions import count_assertions
from wayline.service.core.monitors.authoring import AssistantOptions
from wayline.service.core.monitors.read import MonitorFile
from wayline.service.core.monitors.seen_run import SeenRun
from wayline.service.core.monitors.write import with_script
from wayline.service.core.text import storable
from wayline.workers.agents.assistant.explorer import exploring
from wayline.workers.agents.assistant.moves import Move, Moves, News, instructions
from wayline.workers.agents.assistant.submit import end_without_proposal, submit
from wayline.workers.agents.llm import Complaint, Model

_PROMOTED = "This monitor was promoted from a journey: fix its step definitions too, or the next promotion undoes this."


class ScriptEdit(BaseModel):
    old: str = Field(min_length=1)
    new: str


class RepairMove(Move):
    edits: list[ScriptEdit] = Field(default=[], max_length=50, description="For finish: all of your edits.")


async def repair(model: Model, file: MonitorFile, version: int, failure: SeenRun, means: AssistantOptions) -> None:
    monitor = file.monitor

    async def file_of(move: RepairMove) -> str:
        return with_script(file.text, _edited(monitor.spec.script, move.edits))

    told = instructions("assistant_repair", monitor=monitor, failure=failure, look=means.look)
    async with exploring(model.attempt, monitor.spec.in_browser, means) as explorer:
        first = News("Read the run that did not pass, and make your first move.", screenshot=failure.screenshot)
        ending = await Moves(model, explorer, told, RepairMove).play(first, file_of)
    if not ending.text:
        return await end_without_proposal(model.attempt, ending.explanation)
    cause = " ".join((failure.result.error.message if failure.result.error else "").split())[:300]
    reason = [f"Repairs: {cause}"]
    if monitor.metadata.source:
        reason.append(_PROMOTED)
    reason.append(ending.reason)
    return await submit(model.attempt, ending.text, "\n".join(reason), version)


def _edited(original: str, edits: list[ScriptEdit]) -> str:
    script = original
    for number, edit in enumerate(edits, 1):
        if (count := script.count(edit.old)) != 1:
            raise Complaint(f"`old` of edit {number} occurs {count} times in the script, but it must occur once")
        script = script.replace(edit.old, storable(edit.new))
    if script == original:
        raise Complaint("that changes nothing; give edits, or give up and explain")
    if count_assertions(original) and not count_assertions(script):
        raise Complaint("that leaves no check at all; if the application is broken, give up and say so")
    return script
