"""The bounds of one run, fragment or scenario."""

import time
from dataclasses import dataclass, field

from wayline.workers.browser.failure import Failure

MAX_ACTIONS = 512
MAX_MARKS = 512
MAX_WAIT_MS = 10_000
MAX_OUTPUT_BYTES = 64 * 1024


@dataclass
class Budget:
    timeout: float
    """How many seconds the whole may take."""
    wait_timeout: float = 10
    """How many seconds a call waits for an element, unless the script says otherwise."""
    started: float = field(default_factory=time.monotonic)
    paused: float = 0
    actions: int = 0
    setups: int = 0
    """How many of the actions only set something up, and so make no step of their own."""
    marks: int = 0
    waited_ms: float = 0
    printed: int = 0

    @property
    def elapsed(self) -> float:
        """The seconds used so far, without the engine's own work such as starting a browser or taking evidence."""
        return time.monotonic() - self.started - self.paused

    @property
    def left(self) -> float:
        return self.timeout - self.elapsed

    def spend_action(self) -> None:
        self.actions += 1
        if self.actions > MAX_ACTIONS:
            raise Failure("bound", f"the script made more than {MAX_ACTIONS} actions")

    def spend_mark(self) -> None:
        self.marks += 1
        if self.marks > MAX_MARKS:
            raise Failure("bound", f"the script made more than {MAX_MARKS} steps and screenshots")

    def spend_wait(self, milliseconds: float) -> None:
        self.waited_ms += milliseconds
        if self.waited_ms > MAX_WAIT_MS:
            raise Failure("bound", f"app.wait may take {MAX_WAIT_MS // 1000}s in all; use app.waitFor instead")

    def spend_output(self, text: str) -> None:
        self.printed += len(text.encode())
        if self.printed > MAX_OUTPUT_BYTES:
            raise Failure("bound", f"the script printed more than {MAX_OUTPUT_BYTES // 1024} KiB")

    def timed_out(self, doing: str) -> Failure:
        return Failure("timeout", f"the timeout of {self.timeout:g}s ran out {doing}")
