"""`app.eventually` and `app.soft`: the two places where a failed check does not end a script at once.

The parent keeps their books, so that no script can catch its way past a failure.
"""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from wayline.service.core.results.model import Activity
from wayline.service.core.text import counted
from wayline.service.sandbox.sandbox import Place
from wayline.workers.browser.budget import Budget
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.selectors import Options

_DEEPEST = 16


class Opening(Options):
    kind: Literal["eventually", "soft"]
    timeout: Annotated[float, Field(ge=0)] | None = None
    interval: Annotated[float, Field(ge=0)] = 500


class Ending(Options):
    """How the script's function ended."""

    threw: bool
    is_false: bool
    is_truthy: bool


@dataclass(frozen=True, slots=True)
class HeldFailure:
    failure: Failure
    place: Place | None


@dataclass
class _Block:
    opening: Opening
    seconds: float
    checks_before: int
    began: float = field(default_factory=time.monotonic)
    tries: int = 1
    held: HeldFailure | None = None
    earlier: HeldFailure | None = None


Next = Literal["return", "again", "rethrow", "go on", "give up"]


class Leniency:
    def __init__(self, budget: Budget, activity: Activity) -> None:
        self._budget = budget
        self._activity = activity
        self._blocks: list[_Block] = []
        self._is_withdrawn = False

    @property
    def unresolved(self) -> HeldFailure | None:
        """The latest failure of a block that has not ended."""
        return next(filter(None, (block.held or block.earlier for block in self._blocks)), None)

    def open(self, opening: Opening) -> None:
        if len(self._blocks) == _DEEPEST:
            raise Failure("bound", f"app.eventually and app.soft may be nested {_DEEPEST} deep")
        seconds = self._budget.wait_timeout if opening.timeout is None else opening.timeout / 1000
        self._blocks.append(_Block(opening, seconds, self._activity.checks))

    def withdraw(self) -> None:
        """From now on every failure counts at once."""
        self._is_withdrawn = True

    def holds_back(self, failure: Failure, place: Place | None) -> bool:
        """Whether the failure is the innermost block's to deal with. Only the target's faults can be."""
        if self._is_withdrawn or not self._blocks or failure.cause not in {"check", "action"}:
            return False
        block = self._blocks[-1]
        block.held = block.held or HeldFailure(failure, place)
        return True

    async def close(self, ending: Ending, place: Place | None, *, has_failed: bool) -> tuple[Next, HeldFailure | None]:
        """What the script does after one try of the innermost block, and the failure that now counts, if any."""
        if not self._blocks:
            raise Failure("script", "there is no app.eventually or app.soft to end")
        block = self._blocks[-1]
        if not ending.threw and not block.held:
            self._judge_value(block, ending, place)
        is_fine = not ending.threw and not block.held
        left = block.began + block.seconds - time.monotonic()
        if not is_fine and block.opening.kind == "eventually" and left > 0 and not has_failed:
            await asyncio.sleep(min(block.opening.interval / 1000, left))
            block.earlier = block.held
            block.held = None
            block.tries += 1
            block.checks_before = self._activity.checks
            return "again", None
        self._blocks.pop()
        if not block.held:
            return "return" if is_fine else "rethrow", None
        if block.opening.kind == "soft":
            # Inside `eventually`, a soft check that fails is one more reason to try again.
            is_retried = any(outer.opening.kind == "eventually" for outer in self._blocks)
            if is_retried and self.holds_back(block.held.failure, block.held.place):
                return "go on", None
            return "go on", block.held
        failure = block.held.failure
        message = f"{failure.message} (tried {counted(block.tries, 'time')} in {block.seconds:g}s)"
        return "give up", HeldFailure(Failure(failure.cause, message), block.held.place)

    def _judge_value(self, block: _Block, ending: Ending, place: Place | None) -> None:
        """A function that makes no check of its own is judged by what it returns."""
        has_checked = self._activity.checks > block.checks_before
        self._activity.checks += not has_checked
        name = f"the function of app.{block.opening.kind}"
        if ending.is_false:
            block.held = HeldFailure(Failure("check", f"{name} returned false or null"), place)
        elif not has_checked and not ending.is_truthy:
            block.held = HeldFailure(Failure("check", f"{name} made no check, and returned nothing true"), place)
