"""`[[maintenance]]` in `wayline.toml`: windows that come back each week."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from itertools import count, pairwise
from typing import Annotated, Literal, get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, BeforeValidator, Field

from wayline.service.core.incidents.routes import Patterns, Span, span_of
from wayline.service.core.project.toml_file import Section

Day = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
_WEEK: list[Day] = list(get_args(Day))


def _time_of_day(text: object) -> object:
    if not isinstance(text, str) or not re.fullmatch("([01][0-9]|2[0-3]):[0-5][0-9]", text):
        raise ValueError(f'is {text}, but it takes a quoted time of day, such as "02:30"')
    return text


def _time_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f"is {name!r}, but it takes a name such as Europe/Berlin or UTC") from None
    return name


class RecurringWindow(Section):
    monitors: Patterns = ["*"]
    days: list[Day] = Field(default=_WEEK, min_length=1)
    start: Annotated[str, BeforeValidator(_time_of_day)]
    length: Span = Field(alias="for")
    time_zone: Annotated[str, AfterValidator(_time_zone)]
    reason: str = Field(default="", max_length=200)

    def __str__(self) -> str:
        days = "daily" if set(self.days) == set(_WEEK) else ", ".join(self.days)
        return f"{days} at {self.start} {self.time_zone} for {self.length} on {', '.join(self.monitors)}"

    @property
    def never_ends(self) -> bool:
        """Whether each window lasts until the next begins."""
        starts = sorted({_WEEK.index(day) for day in self.days})
        gaps = [later - earlier for earlier, later in pairwise([*starts, starts[0] + len(_WEEK)])]
        return span_of(self.length) >= timedelta(days=max(gaps))

    def occurrences(self, now: datetime) -> Iterator[tuple[datetime, datetime]]:
        """The start and end of those in progress, and of the next.

        Each lasts its full length when the clocks change. A start that they skip comes that much later.
        """
        zone = ZoneInfo(self.time_zone)
        length = span_of(self.length)
        first_day = (now - length).astimezone(zone).date()
        for offset in count(-1):
            day = first_day + timedelta(days=offset)
            if _WEEK[day.weekday()] not in self.days:
                continue
            start = datetime.combine(day, time.fromisoformat(self.start), zone).astimezone(UTC)
            if start + length > now:
                yield start, start + length
            if start > now:
                return
