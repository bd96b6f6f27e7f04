"""The evidence that an engine captures while it runs."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Evidence:
    """What the page showed. A part that could not be captured is None."""

    url: str
    screenshot: bytes | None
    """The viewport as a PNG."""
    snapshot: str | None
    tree: list[Any] | None
    """The snapshot as JSON: nodes with `role`, `name`, `text`, states and `children`."""


@dataclass(frozen=True, slots=True)
class Trace:
    """Playwright's trace of one browser context."""

    context: str
    """The name given to `app.as`."""
    archive: bytes
    """The zip that Playwright wrote, with secrets masked."""
    is_a_suites: bool = False
    """Whether a team's own Playwright wrote it. Nothing is masked in such a trace."""
