"""The lines above and below a view."""

from collections.abc import Iterable
from datetime import UTC, datetime
from urllib.parse import urlsplit

from textual.content import Content

from wayline.service.client.operations.tui.shell import SessionViewer
from wayline.service.core.text import counted
from wayline.tui.text import ACCENT, BAD, FAINT, GOOD, MUTED, WARN, dotted, fit, line, lines
from wayline.tui.widgets.view import VIEWS


def header(
    url: str, viewer: SessionViewer, width: int, *, live: bool, waiting: int, incidents: int, readonly: bool
) -> Content:
    state = dotted(
        line(f"read-only {datetime.now(UTC).astimezone():%H:%M}", MUTED) if readonly else None,
        line(f"✗ {counted(incidents, 'incident')}", f"bold {BAD}") if incidents else None,
        line(f"{waiting:,} waiting", WARN if waiting else MUTED),
        line("● live", GOOD) if live else line("○ reconnecting", f"bold {WARN}"),
    )
    server = urlsplit(url).netloc.rpartition("@")[2]
    place = dotted(line("Wayline", f"bold {ACCENT}"), viewer["project"]["name"], viewer["handle"], line(server, MUTED))
    return fit(place, width - state.cell_length - 1) + " " + state


def view_bar(active: str, width: int) -> Content:
    """The titles of the views. They take two lines where one is too short, and are bare numbers where two are."""
    views = sorted((view for view in VIEWS.values() if view.key), key=lambda view: "1234567890!".index(view.key))
    titles = [_view(view.key, view.title, view.scope == active) for view in views]
    if (bar := Content().join(titles)).cell_length <= width:
        return bar
    per_line = -(-len(titles) // 2)
    if (cell := max(title.cell_length for title in titles)) * per_line <= width:
        return lines(
            Content().join(fit(title, cell) for title in row) for row in (titles[:per_line], titles[per_line:])
        )
    return Content().join(_view(view.key, view.title * (view.scope == active), view.scope == active) for view in views)


def footer(keys: Iterable[tuple[str, str, bool]], width: int) -> Content:
    """As many keys as fit, blocked ones last, then palette and help. Each is (key, label, whether it is blocked)."""
    end = _key("ctrl+p", "palette", blocked=False) + "  " + _key("?", "help", blocked=False)
    shown = Content()
    for name, label, blocked in sorted(keys, key=lambda entry: entry[2]):
        key = _key(name, label, blocked) + "  "
        if shown.cell_length + key.cell_length + end.cell_length > width:
            break
        shown += key
    return fit(shown, width - end.cell_length) + end


def key_name(key: str) -> str:
    return "esc" if key == "escape" else key


def _view(key: str, title: str, active: bool) -> Content:
    if active:
        return Content.styled(f" {key} {title} ", "bold reverse")
    return Content.assemble((f" {key} ", ACCENT), (title and f"{title} ", MUTED))


def _key(key: str, label: str, blocked: bool) -> Content:
    if blocked:
        return Content.styled(f"{key_name(key)} {label}", FAINT)
    return Content.assemble((key_name(key), f"bold {ACCENT}"), f" {label}")
