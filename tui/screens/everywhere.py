"""The keys that work in every view."""

from collections.abc import Mapping
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from textual.content import Content

from wayline.service.core.errors import Refused
from wayline.tui.actions import EVERYWHERE, action
from wayline.tui.key_table import listing_order, scope_title
from wayline.tui.replies import Identified
from wayline.tui.text import ACCENT, MUTED, WARN, fit, heading, line, lines, plain
from wayline.tui.themes import THEMES, keep_theme
from wayline.tui.widgets.bars import key_name
from wayline.tui.widgets.dialogs import MOVES, Choice, choose, press, tell
from wayline.tui.widgets.split_view import SplitView

if TYPE_CHECKING:
    from wayline.tui.app import Shell

_ROWS_PER_JUMP = 1000
_MOVE_TITLES = {"j": "Down", "k": "Up", "g": "First", "ctrl+d": "Page down", "ctrl+u": "Page up"}


def _split_view(shell: "Shell") -> SplitView[Identified, Identified, Mapping[str, object]]:
    assert isinstance(shell.view, SplitView)
    return shell.view


def _is_split(shell: "Shell") -> bool:
    return isinstance(shell.view, SplitView)


def _in_list(shell: "Shell") -> bool:
    return _is_split(shell) and not _split_view(shell).in_preview


for _key, _title in _MOVE_TITLES.items():
    action(EVERYWHERE, _key, _title, label="")(partial(lambda key, shell: press(shell, key), MOVES[_key]))


@action(EVERYWHERE, "G", "Last; a long list goes 1,000 rows further each time", label="")
async def last(shell: "Shell") -> None:
    if _in_list(shell):
        await _split_view(shell).load_more(_ROWS_PER_JUMP)
    await press(shell, "end")


@action(EVERYWHERE, "enter", "Open the selected row", offered=_in_list)
async def enter(shell: "Shell") -> None:
    view = _split_view(shell)
    await view.settled()
    if view.current:
        await view.activate()


@action(EVERYWHERE, "tab shift+tab", "Other pane", offered=_is_split, label="")
async def other_pane(shell: "Shell") -> None:
    view = _split_view(shell)
    await view.settled()
    if view.in_preview:
        view.focus_list()
    else:
        view.focus_preview()


@action(
    EVERYWHERE,
    "=",
    "One pane at full width, or both",
    offered=lambda shell: _is_split(shell) and _split_view(shell).can_split,
    label="zoom",
)
def zoom(shell: "Shell") -> None:
    _split_view(shell).zoom()


action(EVERYWHERE, "escape", "Back")(lambda shell: shell.back())


@action(EVERYWHERE, "/", "Filter by text", offered=_is_split)
def filter_by_text(shell: "Shell") -> None:
    _split_view(shell).focus_filter()


@action(
    EVERYWHERE,
    "F",
    "Filter by status and the like",
    offered=lambda shell: _is_split(shell) and _split_view(shell).has_facets,
    label="filter by",
)
async def filter_by_facet(shell: "Shell") -> None:
    view = _split_view(shell)
    facets = await view.facets()
    choices = [Choice(label, label, "✓ on" if label in view.chosen else "") for label in facets]
    if label := await choose(shell, "Show only", choices):
        view.toggle_facet(label, facets[label])


def _links(shell: "Shell") -> dict[str, tuple[str, str]]:
    return {label: link for part in shell.parts() if part.current for label, link in part.links().items()}


@action(
    EVERYWHERE,
    "l",
    "Follow a link from the selected object",
    label="links",
)
async def follow_link(shell: "Shell") -> None:
    assert shell.view
    await shell.view.settled()
    if not _links(shell):
        raise Refused("nothing is linked from here")
    if link := await choose(shell, "Go to", _links(shell)):
        await shell.open(*link)


@action(
    EVERYWHERE,
    "enter",
    "Go on from the preview: to the selected step's scenario, or along a link",
    offered=lambda shell: _is_split(shell) and _split_view(shell).in_preview and _links(shell),
    label="go to",
)
async def go_on(shell: "Shell") -> None:
    nearest = next(links for part in shell.parts() if part.current and (links := part.links()))
    if len(nearest) == 1:
        (link,) = nearest.values()
        await shell.open(*link)
    else:
        await follow_link(shell)


@action(EVERYWHERE, "y", "Copy the selected text, or else the selected object's id", label="")
def copy(shell: "Shell") -> None:
    selected = shell.screen.get_selected_text()
    id = shell.view.current_id if shell.view else None
    if not (text := selected or id):
        raise Refused("nothing is selected")
    shell.copy_to_clipboard(text)
    shell.say("Copied the selected text." if selected else f"Copied {id}")


@action(EVERYWHERE, "ctrl+p", "Palette: every action by name", label="")
async def palette(shell: "Shell") -> None:
    choices = []
    for entry, part in shell.offered():
        reason, keys = entry.refusal(part), " ".join(map(key_name, entry.keys))
        note = f"(blocked) {keys}" if reason else keys
        choices.append(Choice((entry, part), entry.title, note, plain(reason, WARN) if reason else None))
    if chosen := await choose(shell, "Actions", choices):
        await shell.perform(*chosen)


@action(EVERYWHERE, "?", "Help", label="")
async def help_(shell: "Shell") -> None:
    page: list[Content] = []
    for scope, entries in groupby(shell.offered(), key=lambda entry: entry[0].scope):
        page.append(heading(scope_title(scope)))
        for entrie, part in sorted(entries, key=lambda entry: listing_order(entry[0])):
            keys = line(" ".join(map(key_name, entrie.keys)), ACCENT) or line("palette", MUTED)
            reason = entrie.refusal(part)
            page.append(fit(keys, 15) + line(entrie.title) + (plain(f"  ({reason})", MUTED) if reason else ""))
    await tell(shell, "Keys", lines(page))


@action(EVERYWHERE, "", "Theme: dark, light, or the terminal's own colours")
async def choose_theme(shell: "Shell") -> None:
    if name := await choose(
        shell, "Theme", [Choice(theme, theme, "✓ on" * (theme == shell.theme)) for theme in THEMES]
    ):
        shell.theme = name
        keep_theme(name)


async def _back_or_quit(shell: "Shell") -> None:
    if not await shell.back():
        shell.exit()


action(EVERYWHERE, "q", "Back, then quit", label="")(lambda shell: _back_or_quit(shell))
action(EVERYWHERE, "ctrl+c", "Quit", label="")(lambda shell: shell.exit())
