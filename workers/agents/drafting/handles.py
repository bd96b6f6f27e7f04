"""What a model has been shown of a project, under handles that are short enough to copy without fault."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from wayline.service.core.gherkin.render import render_steps
from wayline.service.domains.journeys.content import StepRequest
from wayline.workers.agents.llm import Complaint
from wayline.workers.agents.planner import Candidate, search


@dataclass(frozen=True)
class Entry:
    handle: str
    name: str
    path: str
    text: str
    step: StepRequest


class ScenarioHandles:
    def __init__(self, catalogue: Sequence[Candidate[UUID]]) -> None:
        self.catalogue = catalogue
        self._handles: dict[StepRequest, str] = {}
        self._entries: dict[str, Entry] = {}

    def put(self, step: StepRequest, name: str, path: str, text: str) -> Entry:
        handle = self._handles.setdefault(step, f"s{len(self._handles) + 1}")
        return self._entries.setdefault(handle, Entry(handle, name, path, text, step))

    def show(self, candidates: Iterable[Candidate[UUID]]) -> list[Entry]:
        entries = {}
        for candidate in candidates:
            scenario = candidate.scenario
            background = render_steps((step for steps in scenario.backgrounds for step in steps), "  ")
            text = with_background(scenario.text, background)
            entries[candidate.id] = self.put(StepRequest(candidate.id), scenario.name, candidate.path, text)
        return list(entries.values())

    async def search(self, queries: Iterable[str], per_query: int) -> list[Entry]:
        def found() -> list[Candidate[UUID]]:
            return [candidate for query in queries for candidate in search(self.catalogue, query, per_query)]

        return self.show(await asyncio.to_thread(found))

    def find(self, handle: str) -> Entry:
        if handle not in self._entries:
            raise Complaint(f"there is no scenario {handle[:40]!r}; use only the handles that you were shown")
        return self._entries[handle]


def with_background(text: str, background: str) -> str:
    return text + (f"Its Background:\n{background}" if background else "")
