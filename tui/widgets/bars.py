"""The lines above and below a view."""

from collections.abc import Iterable
from datetime import UTC, datetime
from urllib.parse import urlsplit

from textual.content import Content

from wayline.service.client.service import Data
from wayline.tui.text import ACCENT, FAINT, GOOD, MUTED, WARN, dotted, fit, line, lines
from wayline.tui.widgets.view import VIEWS


def header(url: str, viewer: Data, width: int, *, live: bool, waiting: int, readonly: bool) -> Content:
    state = dotted(
        line(f"read-only {datetime.now(UTC).astimezone():%H:%M}", MUTED) if readonly else None,
        line(f"{waiting:,} waiting", WARN if waiting else MUTED),
        line("● live", GOOD) if live else line("○ reconnecting", f"bold {WARN}"),
    )
    server = urlsplit(url).netloc.rpartition("@")[2]
    place = dotted(line("Wayline", f"bold {ACCENT}"), viewer["project"]["name"], viewer["handle"], line(server, MUTED))
    return fit(place, width - state.cell_length - 1) + " " + state


def view_bar(active: str, width: int) -> Content:
    """On two lines where one cannot hold all titles, and as bare numbers where two cannot."""
    views = sorted((it for it in VIEWS.values() if it.key), key=lambda it: "1234567890".index(it.key))
    titles = [_view(it.key, it.title, it.scope == active) for it in views]
    if (bar := Content().join(titles)).cell_length <= width:
        return bar
    per_line = -(-len(titles) // 2)
    if (cell := max(it.cell_length for it in titles)) * per_line <= width:
        return lines(Content().join(fit(it, cell) for it in row) for row in (titles[:per_line], titles[per_line:]))
    return Content().join(_view(it.key, it.title * (it.scope == active), it.scope == active) for it in views)


def footer(keys: Iterable[tuple[str, str, bool]], width: int) -> Content:
    """Each has its label, and whether it is blocked. As many as fit, blocked ones last; palette and help always do."""
    end = _key("ctrl+p", "palette", blocked=False) + "  " + _key("?", "help", blocked=False)
    shown = Content()
    for it in sorted(keys, key=lambda it: it[2]):
        key = _key(*it) + "  "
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
