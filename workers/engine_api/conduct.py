"""What a watched scenario did, and how a probe departs from that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from wayline.service.core.gherkin.model import StepKind

TYPING = {"fill", "type"}
"""The actions whose second argument is typed into the page."""

Purpose = Literal["save", "sign in", "ask", "measure"]
"""What a request that is not a GET is for. Only one that saves is lost by a probe.

What a page sends by itself once it has loaded counts as measuring.
"""


@dataclass(frozen=True, slots=True)
class StepPlace:
    line: int
    kind: StepKind
    """The kind of the step. Every step of a Background counts as a `Given`."""


@dataclass(slots=True)
class Action:
    """A script's call that can change the page or the target."""

    step: StepPlace
    number: int
    """The call's position among its step's actions."""
    name: str
    arguments: list[Any]
    began: float
    navigated: bool = False
    moved: bool = False
    """Whether the page had another address afterwards."""
    requested_a_page: bool = False
    message: str = ""
    """The HTML of the success message on the page that the action's write led to."""

    @property
    def place(self) -> tuple[int, int]:
        """Where the action stands in its scenario, which is the same in every execution."""
        return self.step.line, self.number


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""
    cookies: Sequence[Any] = ()
    """The cookies that the answer changed, as Playwright lists them."""
    value: object = None
    """What `app.request` gave its script."""


@dataclass(frozen=True, slots=True)
class FormField:
    """A field that a page shows."""

    name: str
    type: str
    autocomplete: str
    value: str


@dataclass(frozen=True, slots=True)
class Finding:
    """A text that a `Then` looked for, and that the page has shown only since the scenario wrote."""

    text: str
    mark: Literal["error", "red", "success", "alert", "none"]
    """How the page sets the text apart."""


@dataclass(slots=True)
class Write:
    """A request of a page or a script whose method is not GET, HEAD or OPTIONS."""

    method: str
    url: str
    purpose: Purpose
    step: StepPlace | None
    action: Action | None
    """The latest action when the request was sent."""
    by_script: bool = False
    answer: Answer | None = None
    """None if the request did not reach a server."""
    fields: Sequence[FormField] = ()
    """The page's fields that the request carries, if a `When` sent it."""


@dataclass(slots=True)
class Conduct:
    """What one scenario did. It holds whole responses, so it is never stored."""

    run_id: str
    actions: list[Action] = field(default_factory=list)
    writes: list[Write] = field(default_factory=list)
    step_ends: dict[StepPlace, float] = field(default_factory=dict)
    used_a_socket: bool = False
    """Whether a `When` sent a WebSocket message."""
    alerts: list[str] = field(default_factory=list)
    """The texts of the alerts on the last page that were not there before the scenario wrote."""
    marks_an_error: bool = False
    """Whether that page marks a field, or a new message, as an error."""
    findings: list[Finding] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    """The texts that a `Then` checked to be absent."""
    form_stayed: bool = False
    """Whether the last page still has the fields of the last write, holding what was sent."""
    sabotaged: bool = False
    """In a probe, whether the action was left out or a write was lost."""


@dataclass(frozen=True, slots=True)
class Sabotage:
    """An action to leave out of a scenario, or else the writes to answer as before and never send."""

    scenario: int
    passing: Conduct
    timeouts: Mapping[StepPlace, float]
    """How many seconds each step may wait once the sabotage has happened."""
    left_out: Action | None = None
    lost: Sequence[Write] = ()
    since: Action | None = None
    """With this, the writes of earlier actions are sent."""


@dataclass(frozen=True, slots=True)
class Probe:
    """How an execution's last scenario is changed. A probe takes no evidence."""

    check_timeouts: Mapping[int, float] = field(default_factory=dict)
    """How many seconds the steps at these positions may wait. A failed check in one does not end the scenario."""
    sabotage: Sabotage | None = None
    run_id: str | None = None
