"""The keys that work in every view."""

from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from textual.content import Content

from wayline.service.core.errors import Refused
from wayline.tui.actions import EVERYWHERE, action
from wayline.tui.key_table import listing_order, scope_title
from wayline.tui.text import ACCENT, MUTED, WARN, fit, heading, line, lines, plain
from wayline.tui.themes import THEMES, keep_theme
from wayline.tui.widgets.bars import key_name
from wayline.tui.widgets.dialogs import MOVES, Choice, choose, press, tell
from wayline.tui.widgets.split_view import SplitView

if TYPE_CHECKING:
    from wayline.tui.app import Shell

_ROWS_PER_JUMP = 1000
_MOVE_TITLES = {"j": "Down", "k": "Up", "g": "First", "ctrl+d": "Page down", "ctrl+u": "Page up"}


def _browser(shell: "Shell") -> SplitView:
    assert isinstance(shell.view, SplitView)
    return shell.view


def _browsing(shell: "Shell") -> bool:
    return isinstance(shell.view, SplitView)


def _in_list(shell: "Shell") -> bool:
    return _browsing(shell) and not _browser(shell).in_preview


for _key, _title in _MOVE_TITLES.items():
    action(EVERYWHERE, _key, _title, label="")(partial(lambda key, shell: press(shell, key), MOVES[_key]))


@action(EVERYWHERE, "G", "Last; a long list goes 1,000 rows further each time", label="")
async def last(shell: "Shell") -> None:
    if _in_list(shell):
        await _browser(shell).load_more(_ROWS_PER_JUMP)
    await press(shell, "end")


@action(EVERYWHERE, "enter", "Open the selected row", offered=_in_list)
async def enter(shell: "Shell") -> None:
    view = _browser(shell)
    await view.settled()
    if view.current:
        await view.activate()


@action(EVERYWHERE, "tab shift+tab", "Other pane", offered=_browsing, label="")
async def other_pane(shell: "Shell") -> None:
    view = _browser(shell)
    await view.settled()
    view.focus_list() if view.in_preview else view.focus_preview()


@action(
    EVERYWHERE,
    "=",
    "One pane at full width, or both",
    offered=lambda shell: _browsing(shell) and _browser(shell).can_split,
    label="zoom",
)
def zoom(shell: "Shell") -> None:
    _browser(shell).zoom()


action(EVERYWHERE, "escape", "Back")(lambda shell: shell.back())


@action(EVERYWHERE, "/", "Filter by text", offered=_browsing)
def filter_by_text(shell: "Shell") -> None:
    _browser(shell).focus_filter()


@action(
    EVERYWHERE,
    "F",
    "Filter by status and the like",
    offered=lambda shell: _browsing(shell) and type(shell.view).facets is not SplitView.facets,
    label="filter by",
)
async def filter_by_facet(shell: "Shell") -> None:
    view = _browser(shell)
    facets = await view.facets()
    label = await choose(shell, "Show only", [Choice(it, it, "✓ on" if it in view.chosen else "") for it in facets])
    if label:
        others = {it: facet for it, facet in view.chosen.items() if facet[0] != facets[label][0]}
        view.chosen = others if label in view.chosen else others | {label: facets[label]}
        view.restart()
        view.focus_list()


def _links(shell: "Shell") -> dict[str, tuple[str, str]]:
    return {label: to for it in shell.parts() if it.current for label, to in it.links().items()}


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
    offered=lambda shell: _browsing(shell) and _browser(shell).in_preview and _links(shell),
    label="go to",
)
async def go_on(shell: "Shell") -> None:
    nearest = next(links for it in shell.parts() if it.current and (links := it.links()))
    await (shell.open(*next(iter(nearest.values()))) if len(nearest) == 1 else follow_link(shell))


@action(EVERYWHERE, "y", "Copy the selected text, or else the selected object's id", label="")
def copy(shell: "Shell") -> None:
    selected, id = shell.screen.get_selected_text(), shell.view and shell.view.current.get("id")
    if not (text := selected or id):
        raise Refused("nothing is selected")
    shell.copy_to_clipboard(text)
    shell.say("Copied the selected text." if selected else f"Copied {id}")


@action(EVERYWHERE, "ctrl+p", "Palette: every action by name", label="")
async def palette(shell: "Shell") -> None:
    choices = []
    for it, part in shell.offered():
        reason, keys = it.refusal(part), " ".join(map(key_name, it.keys))
        note = f"(blocked) {keys}" if reason else keys
        choices.append(Choice((it, part), it.title, note, plain(reason, WARN) if reason else None))
    if chosen := await choose(shell, "Actions", choices):
        await shell.perform(*chosen)


@action(EVERYWHERE, "?", "Help", label="")
async def help_(shell: "Shell") -> None:
    page: list[Content] = []
    for scope, entries in groupby(shell.offered(), key=lambda it: it[0].scope):
        page.append(heading(scope_title(scope)))
        for it, part in sorted(entries, key=lambda entry: listing_order(entry[0])):
            keys = line(" ".join(map(key_name, it.keys)), ACCENT) or line("palette", MUTED)
            reason = it.refusal(part)
            page.append(fit(keys, 15) + line(it.title) + (plain(f"  ({reason})", MUTED) if reason else ""))
    await tell(shell, "Keys", lines(page))


@action(EVERYWHERE, "", "Theme: dark, light, or the terminal's own colours")
async def choose_theme(shell: "Shell") -> None:
    if name := await choose(shell, "Theme", [Choice(it, it, "✓ on" * (it == shell.theme)) for it in THEMES]):
        shell.theme = name
        keep_theme(name)


async def _back_or_quit(shell: "Shell") -> None:
    if not await shell.back():
        shell.exit()


action(EVERYWHERE, "q", "Back, then quit", label="")(lambda shell: _back_or_quit(shell))
action(EVERYWHERE, "ctrl+c", "Quit", label="")(lambda shell: shell.exit())
