"""Exploration's limits, and what runners answer to its requests."""

from datetime import timedelta
from typing import Any, Literal

from pydantic import Base64Bytes, ValidationError

from wayline.service.core.errors import BadInput
from wayline.service.core.monitors.model import MAX_SCRIPT_BYTES, BrowserSettings
from wayline.service.core.project.toml_file import fault_of
from wayline.service.core.results.runs import RunError, RunResult
from wayline.service.core.results.verdicts import Verdict
from wayline.service.core.shape import Shape
from wayline.service.core.text import storable

IDLE_LIMIT = timedelta(minutes=10)
TOTAL_LIMIT = timedelta(minutes=30)
KEPT_FOR = timedelta(hours=1)
CODE_VALID_FOR = timedelta(minutes=10)
PAIRED_UNSEEN_LIMIT = timedelta(hours=1)
LOOK_PIXELS = 1024
MAX_HOSTS = 100


class Page(Shape):
    """A fragment's outcome, and the page that it left."""

    result: Verdict
    duration_ms: int = 0
    error: RunError | None = None
    output: str = ""
    blocked: list[str] = []
    """Every host that the session's guard has blocked so far."""
    url: str = ""
    snapshot: str = ""
    screenshot: Base64Bytes | None = None
    """A JPEG, if a look was asked for."""
    browser_lost: bool = False
    secrets: list[str] = []
    """The names that `app.secret` takes on the runner."""


class StepPage(Shape):
    """The page after a step of a trial run, or where its script called `app.screenshot(label)`."""

    number: int
    name: str
    label: str | None = None
    url: str
    snapshot: str | None = None
    tree: list[Any] | None = None


class Trial(Shape):
    result: RunResult
    pages: list[StepPage] = []
    screenshot: Base64Bytes | None = None
    """A screenshot of the last of the `pages`."""
    screenshot_type: Literal["image/png", "image/jpeg"] = "image/png"


class Enrolled(Shape):
    """What a pairing code is exchanged for."""

    name: str
    project: str
    paired_by: str
    token: str


def browser_settings(url: str, allow_hosts: list[str], viewport: dict[str, int] | None = None) -> BrowserSettings:
    """A session's browser settings, checked as a monitor file's are."""
    if len(allow_hosts) > MAX_HOSTS:
        raise BadInput(f"allowHosts has {len(allow_hosts):,} hosts, but the limit is {MAX_HOSTS}", field="allowHosts")
    try:
        return BrowserSettings.model_validate({"startUrl": url, "allowHosts": allow_hosts, "viewport": viewport or {}})
    except ValidationError as error:
        raise BadInput(fault_of(error.errors()[0])[1]) from None


def check_fragment(fragment: str) -> None:
    if storable(fragment) != fragment:
        raise BadInput("the fragment holds a NUL character or half a surrogate pair; remove it", field="fragment")
    if (size := len(fragment.encode())) > MAX_SCRIPT_BYTES:
        limit = f"the limit is {MAX_SCRIPT_BYTES >> 10} KiB"
        raise BadInput(f"the fragment has {size:,} bytes, but {limit}; split it", field="fragment")


def minutes(span: timedelta) -> str:
    return f"{span.total_seconds() / 60:g} minutes"
