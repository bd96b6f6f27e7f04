"""The lines above and below a view."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from textual.content import Content

from wayline.service.client.service import Data
from wayline.tui.actions import Action
from wayline.tui.text import ACCENT, GOOD, MUTED, WARN, dotted, fit, line
from wayline.tui.widgets.view import VIEWS


def header(url: str, viewer: Data, width: int, *, live: bool, waiting: int, readonly: bool) -> Content:
    state = dotted(
        line("read-only", MUTED) if readonly else None,
        line(f"{waiting:,} waiting", WARN if waiting else MUTED),
        line("● live", GOOD) if live else line("○ reconnecting", f"bold {WARN}"),
    )
    server = urlsplit(url).netloc.rpartition("@")[2]
    place = dotted(line("Wayline", f"bold {ACCENT}"), viewer["project"]["name"], viewer["handle"], line(server, MUTED))
    return fit(place, width - state.cell_length - 1) + " " + state


def view_bar(active: str, width: int) -> Content:
    """Where all titles do not fit, those of the other views are cut short."""
    views = sorted((it for it in VIEWS.values() if it.key), key=lambda it: "1234567890".index(it.key))
    for longest in (20, 6, 5, 4, 3, 0):
        bar = Content().join(
            Content.styled(f" {it.key} {it.title} ", "bold reverse")
            if it.scope == active
            else Content.assemble((f" {it.key} ", ACCENT), (it.title[:longest] + " " * (longest > 6), MUTED))
            for it in views
        )
        if bar.cell_length <= width:
            break
    return bar


def footer(actions: Iterable[tuple[Action, bool]], width: int) -> Content:
    """As many keys as fit, those that are not blocked first; help always does."""
    end = _key("?", "help", blocked=False)
    shown = Content()
    for action, blocked in sorted(actions, key=lambda it: it[1]):
        key = _key(action.keys[0], action.label, blocked) + "  "
        if shown.cell_length + key.cell_length + end.cell_length <= width:
            shown += key
    return fit(shown, width - end.cell_length) + end


def key_name(key: str) -> str:
    return "esc" if key == "escape" else key


def _key(key: str, label: str, blocked: bool) -> Content:
    if blocked:
        return Content.styled(f"{key_name(key)} {label}", "italic $foreground 40%")
    return Content.assemble((key_name(key), f"bold {ACCENT}"), f" {label}")
