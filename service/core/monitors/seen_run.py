"""What the assistant is shown of a run: a runner's failed one, or the folder of a local one."""

from typing import Annotated

from pydantic import Base64Bytes, Field

from wayline.service.core.monitors.model import MAX_SCRIPT_BYTES
from wayline.service.core.results.runs import RunResult
from wayline.service.core.shape import Shape

MAX_PAGES = 4
MAX_SNAPSHOT = 16_000
MAX_SCREENSHOT_BYTES = 1024 * 1024
DRAFT_FILE = "monitor.toml"


class SeenPage(Shape):
    name: str = ""
    """The name of the step that left the page."""
    url: str = ""
    snapshot: str | None = None


class SeenRun(Shape):
    result: RunResult
    script: str = Field(default="", max_length=MAX_SCRIPT_BYTES)
    """The script that ran, if that is known."""
    pages: list[SeenPage] = Field(default=[], max_length=MAX_PAGES)
    screenshot: Annotated[Base64Bytes, Field(max_length=MAX_SCREENSHOT_BYTES)] | None = None
    """A JPEG of the last page."""
