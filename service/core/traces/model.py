"""A replay: what a traced execution did, in a form of our own that outlives Playwright's."""

from contextlib import suppress
from typing import Literal

from pydantic import ConfigDict, Field, ValidationError

from wayline.service.core.shape import Shape

LOOK = "look for"
_NOTE_MARK = "app: "


class Element(Shape):
    """One line of a page's accessibility tree."""

    depth: int
    role: str
    name: str = ""
    text: str = ""
    selector: str
    """The selector that a script would write to find this element."""

    @property
    def title(self) -> str:
        role = "" if self.role == "text" else self.role
        return " ".join(filter(None, (role, self.name and f'"{self.name}"', self.text)))


class Page(Shape):
    url: str
    elements: list[Element]


class Message(Shape):
    """A line in the browser's console, or an error that the page did not catch."""

    level: str
    text: str

    @property
    def is_error(self) -> bool:
        return self.level in {"error", "uncaught"}


class Request(Shape):
    method: str
    url: str
    status: int | None = Field(ge=0, lt=2**31)
    """The response's status, or None if no answer came."""
    duration_ms: int = Field(ge=0, lt=2**31)
    failure: str | None = None
    """Why no answer came, if that is known."""

    @property
    def failed(self) -> bool:
        return self.status is None or self.status >= 400

    @property
    def title(self) -> str:
        return f"{self.status or self.failure or 'no answer'} {self.method} {self.url}"


class CallNote(Shape):
    """A call of a script. It is written into a trace as the title of a group, once the call has ended."""

    verb: str
    target: str = ""
    value: str | None = None
    duration_ms: int
    error: str | None = None
    request: Request | None = None
    """What `app.request` sent, which the browser did not see."""

    @property
    def title(self) -> str:
        return _NOTE_MARK + self.model_dump_json(exclude_defaults=True)

    @classmethod
    def from_title(cls, title: str) -> "CallNote | None":
        """None for the title of a step."""
        with suppress(ValidationError):
            return cls.model_validate_json(title.removeprefix(_NOTE_MARK)) if title.startswith(_NOTE_MARK) else None
        return None


class Action(Shape):
    number: int
    """The action's place in the whole replay, from 1."""
    context: str
    """The name given to `app.as`."""
    verb: str
    target: str = ""
    value: str | None = None
    duration_ms: int
    error: str | None = None
    page: int | None = None
    """The page as the action left it: an index into the replay's `pages`."""
    screenshot: int | None = None
    console: list[Message] = []
    network: list[Request] = []

    @property
    def title(self) -> str:
        value = "" if self.value is None else f'← "{self.value}"'
        return " ".join(filter(None, (self.verb, self.target, value)))

    @property
    def troubles(self) -> list[str]:
        """What a reviewer should look at, even if the step passed."""
        errors = [f"{message.level}: {message.text}" for message in self.console if message.is_error]
        return [*filter(None, [self.error]), *errors, *(request.title for request in self.network if request.failed)]


class Step(Shape):
    """A Gherkin step, or a hook."""

    title: str
    position: int | None = None
    """The step's place among the execution's steps, from 1, or None for a hook."""
    scenario: str | None = None
    actions: list[Action] = []


class Replay(Shape):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    version: Literal[1] = 1
    steps: list[Step]
    pages: list[Page]
    screenshots: list[bytes]
    """Each screenshot, as a JPEG."""

    @property
    def actions(self) -> list[tuple[Step, Action]]:
        """Every action with its step, in the order of their numbers."""
        return [(step, action) for step in self.steps for action in step.actions]

    def without_early_captures(self) -> "Replay":
        """A copy without the first half of the pages and screenshots. What went wrong is at the end."""
        pages, pictures = (len(self.pages) + 1) // 2, (len(self.screenshots) + 1) // 2
        copy = self.model_copy(deep=True)
        del copy.pages[:pages], copy.screenshots[:pictures]
        for _, action in copy.actions:
            action.page = _shifted(action.page, pages)
            action.screenshot = _shifted(action.screenshot, pictures)
        return copy


def _shifted(index: int | None, dropped: int) -> int | None:
    return None if index is None or index < dropped else index - dropped
