"""Writes a status page as HTML, as JSON and as badges."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from wayline.service.core.text import percentage
from wayline.service.views.status_page import DAYS_SHOWN, State, StatusPage

if TYPE_CHECKING:
    from jinja2 import Environment


@dataclass(frozen=True)
class _Look:
    word: str
    sign: str
    headline: str
    colour: str


_LOOKS = {
    State.DOWN: _Look("Down", "✗", "There is an outage", "#c62828"),
    State.DEGRADED: _Look("Degraded", "!", "Service is degraded", "#a15c00"),
    State.MAINTENANCE: _Look("Maintenance", "i", "Maintenance is under way", "#1d5fbf"),
    State.UNKNOWN: _Look("Unknown", "?", "Not every state is known", "#636b75"),
    State.UP: _Look("Up", "✓", "Everything is up", "#1b7f45"),
}
_BAR_FROM_UPTIME = {1: "full", 0.99: "dip", 0: "outage"}
_BADGE_CHARACTER_PIXELS = 7
_BADGE_PADDING_PIXELS = 12
_LONGEST_BADGE_LABEL = 40


@dataclass(frozen=True)
class Rendered:
    html: bytes
    json: bytes
    badges: dict[str, bytes]
    """The badge of each monitor by its name, and under an empty name that of the whole page."""


def render(project: str, page: StatusPage) -> Rendered:
    html = _templates().get_template("page.html").render(page=page, project=project, looks=_LOOKS, days=DAYS_SHOWN)
    badges = {monitor.name: _badge(monitor.name, monitor.state) for monitor in page.monitors}
    return Rendered(html.encode(), page.model_dump_json().encode(), badges | {"": _badge(page.title, page.state)})


def _badge(label: str, state: State) -> bytes:
    label = label[:_LONGEST_BADGE_LABEL]
    left, right = (len(text) * _BADGE_CHARACTER_PIXELS + _BADGE_PADDING_PIXELS for text in (label, state))
    template = _templates().get_template("badge.svg")
    return template.render(label=label, state=state, colour=_LOOKS[state].colour, left=left, right=right).encode()


@cache
def _templates() -> "Environment":
    """A service that has no status page never loads Jinja."""
    from jinja2 import Environment, FileSystemLoader

    loader = FileSystemLoader(Path(__file__).parent)
    templates = Environment(loader=loader, autoescape=True, auto_reload=False, trim_blocks=True, lstrip_blocks=True)
    templates.filters |= {"percentage": percentage, "bar": _bar, "moment": _moment, "until": _until}
    return templates


def _bar(uptime: float | None) -> str:
    return "none" if uptime is None else next(bar for least, bar in _BAR_FROM_UPTIME.items() if uptime >= least)


def _moment(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def _until(start: datetime, end: datetime) -> str:
    hours, minutes = divmod(max(round((end - start).total_seconds() / 60), 1), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
