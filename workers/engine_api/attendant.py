"""An execution that pauses after each step, so that an agent can look at the page and change definitions."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from wayline.service.core.results.model import StepResult
from wayline.workers.engine_api.evidence import Evidence


@dataclass(frozen=True, slots=True)
class Sight:
    """The page, with what has gone wrong on the network since the last look."""

    page: Evidence | None
    failed_requests: list[str]


class Pause(Protocol):
    scenario: int
    step: int
    result: StepResult

    async def look(self) -> Sight: ...

    async def run(self, fragment: str) -> StepResult:
        """Runs JavaScript on the page, with `world` and the support files in reach."""

    async def redefine(self, path: str, text: str) -> bool:
        """Loads a file of definitions anew, and keeps the page and `world`. False if that cannot be done."""


Resume = Literal["again", "next", "end"]
"""Whether the step is run again, counts as done, or ends the execution."""

Attendant = Callable[[Pause], Awaitable[Resume]]
