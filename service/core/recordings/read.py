"""Reads the JSON that Chrome's Recorder exports."""

import json
from typing import Annotated, Any, Literal
from urllib.parse import SplitResult, urlsplit

from pydantic import BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.project.working_copy import check_size
from wayline.service.core.recordings.addresses import web_address
from wayline.service.core.shape import Shape
from wayline.service.core.text import decode, printable

HOW_TO_EXPORT = "in Chrome's DevTools, open Recorder and choose Export, JSON"

# The path to an element through its ancestors or shadow hosts. A bare string is a path of one.
Chain = Annotated[
    list[str],
    Field(min_length=1, max_length=50),
    BeforeValidator(lambda chain: [chain] if isinstance(chain, str) else chain),
]


class Event(Shape):
    type: str
    url: str = ""
    title: str = ""


class Step(Shape):
    """The fields of every type of step that the import reads. Others are kept, to be shown in a TODO."""

    model_config = ConfigDict(extra="allow", allow_inf_nan=False)

    type: str
    target: str = "main"
    frame: list[Annotated[int, Field(ge=0)]] = Field(default=[], max_length=20)
    selectors: list[Chain] = []
    asserted_events: list[Event] = []
    timeout: int | float | None = None
    url: str | None = None
    width: int | float | None = None
    height: int | float | None = None
    is_mobile: bool = False
    x: int | float | None = None
    y: int | float | None = None
    button: str = "primary"
    value: str | None = None
    key: str | None = None
    operator: Literal[">=", "==", "<="] = ">="
    count: int = Field(default=1, ge=0)
    visible: bool = True
    attributes: dict[str, str] = {}
    properties: dict[str, Any] = {}

    @property
    def navigation(self) -> Event | None:
        return next((event for event in self.asserted_events if event.type == "navigation"), None)

    @property
    def holds_login(self) -> bool:
        """Whether the address that the step opens has a user name in it."""
        return self.opens is not None and "@" in urlsplit(printable(self.url or "")).netloc

    @property
    def opens(self) -> SplitResult | None:
        """The web page that a `navigate` step loads."""
        return web_address(self.url) if self.type == "navigate" else None


class Recording(Shape):
    model_config = ConfigDict(allow_inf_nan=False)

    title: str = ""
    timeout: float | None = None
    steps: list[Step]


def read_recording(path: str, content: bytes) -> Recording:
    check_size(path, len(content))
    try:
        return Recording.model_validate(json.loads(decode(path, content)))
    except json.JSONDecodeError as error:
        message = f"this is not JSON ({error.msg}); {HOW_TO_EXPORT}"
        raise BadFiles([Problem(path, message, error.lineno, error.colno)]) from None
    except RecursionError:
        raise BadFiles([Problem(path, f"this is nested too deeply for a recording; {HOW_TO_EXPORT}")]) from None
    except ValidationError as error:
        raise BadFiles(Problem(path, _explain(details)) for details in error.errors()[:20]) from None


def _explain(details: ErrorDetails) -> str:
    cause = "is missing" if details["type"] == "missing" else f"is wrong: {details['msg'].lower()}"
    match details["loc"]:
        case () | ("steps",):
            return f'this is not a recording: it has no list of "steps"; {HOW_TO_EXPORT}'
        case ("steps", int(index)):
            return f'step {index + 1} is not an object with a "type"'
        case ("steps", int(index), field, *_):
            return f'step {index + 1}: "{field}" {cause}'
    return f'"{details["loc"][0]}" {cause}'
