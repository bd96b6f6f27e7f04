"""Repairs a monitor from a run that did not pass: in its script, or for a promoted one in its step definitions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from pydantic import Field

from wayline.service.core.monitors.assertions import count_assertions
from wayline.service.core.monitors.authoring import AssistantOptions
from wayline.service.core.monitors.read import MonitorFile
from wayline.service.core.monitors.seen_run import SeenRun
from wayline.service.core.monitors.write import with_script
from wayline.service.domains.proposals.monitor_edit import ScriptChange
from wayline.workers.agents.assistant.edits import ScriptEdit, edited
from wayline.workers.agents.assistant.explorer import exploring
from wayline.workers.agents.assistant.moves import Move, Moves, News, instructions
from wayline.workers.agents.assistant.submit import end_without_proposal, submit
from wayline.workers.agents.llm import Complaint, Model


class RepairMove(Move):
    edits: list[ScriptEdit] = Field(default=[], max_length=50, description="For finish: all of your edits.")


class Origin(Protocol):
    """The test that a monitor was promoted from."""

    @property
    def scripts(self) -> Mapping[str, str]:
        """The files of definitions and support code that the journey uses, by path."""

    async def prove(self, changed: Mapping[str, str]) -> str:
        """The monitor's script with these files. Raises `Complaint` unless it passes a promotion's checks."""

    def changes(self, changed: Mapping[str, str]) -> list[ScriptChange]: ...


@dataclass
class Repair:
    file: MonitorFile
    version: int
    failure: SeenRun
    origin: Origin | None
    cautions: Sequence[str]
    """What the model and the person who decides should know first."""
    _changed: dict[str, str] = field(default_factory=dict)

    async def run(self, model: Model, means: AssistantOptions) -> None:
        monitor = self.file.monitor
        told = instructions(
            "assistant_repair",
            monitor=monitor,
            failure=self.failure,
            look=means.look,
            scripts=self.origin.scripts if self.origin else None,
            cautions=self.cautions,
        )
        first = News("Read the run that did not pass, and make your first move.", screenshot=self.failure.screenshot)
        async with exploring(model.attempt, monitor.spec.in_browser, means) as explorer:
            ending = await Moves(model, explorer, told, RepairMove).play(first, self._file_of)
        if not ending.text:
            return await end_without_proposal(model.attempt, ending.explanation)
        error = self.failure.result.error
        cause = " ".join((error.message if error else "").split())[:300]
        reason = "\n".join([f"Repairs: {cause}", *self.cautions, ending.reason])
        changes = self.origin.changes(self._changed) if self.origin else []
        return await submit(model.attempt, ending.text, reason, self.version, changes)

    async def _file_of(self, move: RepairMove) -> str:
        if self.origin:
            self._changed = edited(self.origin.scripts, move.edits)
            return with_script(self.file.text, await self.origin.prove(self._changed))
        original = self.file.monitor.spec.script
        [script] = edited({"script": original}, move.edits).values()
        if count_assertions(original) and not count_assertions(script):
            raise Complaint("that leaves no check at all; if the application is broken, give up and say so")
        return with_script(self.file.text, script)
