"""`[[alerts]]` in `wayline.toml`: which channel hears of which incidents, and when."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from fnmatch import fnmatchcase
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from wayline.service.core.errors import BadInput
from wayline.service.core.incidents.kinds import IncidentKind
from wayline.service.core.incidents.rule import Threshold
from wayline.service.core.limits import is_identifier
from wayline.service.core.monitors.durations import parse_duration
from wayline.service.core.monitors.trail import LONGEST_STREAK
from wayline.service.core.project.toml_file import Section

LONGEST_SPAN = timedelta(days=31)


def span_of(text: object) -> timedelta:
    """A duration of up to 31 days. The error continues a sentence that starts with the field's name."""
    seconds = parse_duration(text)
    if not 1 <= seconds <= LONGEST_SPAN.total_seconds():
        raise ValueError(f"is {text}, but it must be from 1s to {LONGEST_SPAN.days}d")
    return timedelta(seconds=seconds)


def span_argument(text: str, field: str) -> timedelta:
    try:
        return span_of(text)
    except ValueError as error:
        raise BadInput(f"{field} {error}", field=field) from None


def _span(text: object) -> object:
    span_of(text)
    return text


def _channel(name: str) -> str:
    if not is_identifier(name):  # The value is not repeated: it may be an address, with its secret.
        raise ValueError("must be a channel's name, such as on-call; `wayline channel add` takes the address")
    return name


def _quorum(runners: object) -> object:
    is_count = type(runners) is int and runners >= 1
    is_share = isinstance(runners, str) and re.fullmatch("(100|[1-9][0-9]?)%", runners)
    if not (is_count or is_share):
        raise ValueError(f'is {runners!r}, but it takes a count such as 2, or a share from "1%" to "100%"')
    return runners


Span = Annotated[str, BeforeValidator(_span)]
Patterns = Annotated[list[str], Field(min_length=1)]


def fits(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


class Route(Section):
    channel: Annotated[str, AfterValidator(_channel)]
    owners: Patterns = ["*"]
    monitors: Patterns = ["*"]
    on: list[Annotated[IncidentKind, Field(strict=False)]] = Field(
        default=[IncidentKind.DOWN, IncidentKind.SILENT], min_length=1
    )
    after: int = Field(default=Threshold.after, ge=1, le=LONGEST_STREAK)
    runners: Annotated[int | str, BeforeValidator(_quorum)] = Threshold.runners
    remind: Span | None = None
    delay: Span | None = None

    @property
    def threshold(self) -> Threshold:
        return Threshold(self.after, self.runners)

    def covers(self, monitor: str, owner: str) -> bool:
        return fits(monitor, self.monitors) and (owner in self.owners or fits(owner, self.owners))

    def due(self, confirmed: datetime, last_told: datetime | None) -> datetime | None:
        """When the channel should next hear of an incident that nobody has acknowledged."""
        start = confirmed + span_of(self.delay) if self.delay else confirmed
        if last_told is None:
            return start
        return max(start, last_told + span_of(self.remind)) if self.remind else None


def thresholds_of(routes: Sequence[Route]) -> list[Threshold]:
    """What opens an incident that these routes cover. One that none covers opens too, and pages nobody."""
    return [route.threshold for route in routes] or [Threshold()]
