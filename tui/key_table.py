"""Writes docs/keys.md from the registry of actions: `python -m wayline.tui.key_table > docs/keys.md`."""

from wayline.tui import screens
from wayline.tui.actions import ACTIONS, EVERYWHERE, AnyAction
from wayline.tui.widgets.bars import key_name
from wayline.tui.widgets.view import VIEWS

_INTRODUCTION = """\
# Keys

`wayline tui [VIEW]` opens the terminal UI. `?` lists the keys that apply where you are, and `ctrl+p` finds any action
by name. A blocked action says why. `--readonly` removes the actions that write. Under 110 columns one pane shows at a
time: `enter` goes in and `esc` comes out. Arrows, `home`, `end`, the page keys and the mouse work too.

`l` follows a link, such as from a failing monitor to its run, and `esc` comes back. The palette chooses a theme, which
is kept; with 16 colours or `NO_COLOR` the terminal's own colours are used. An edit in `$EDITOR` that cannot be saved
stays in `WAYLINE_HOME/drafts`, and one that someone else got ahead of is merged with theirs.

This page is made by `python -m wayline.tui.key_table > docs/keys.md`.
"""


def scope_title(scope: str) -> str:
    return ": ".join(part.replace("_", " ") for part in scope.split(".")).capitalize()


def key_table() -> str:
    screens.load()
    page = [_INTRODUCTION]
    for scope in sorted({action.scope for action in ACTIONS}, key=_place):
        actions = sorted((action for action in ACTIONS if action.scope == scope), key=listing_order)
        page += [f"## {scope_title(scope)}\n", "| Key | Action | Writes |", "|---|---|---|", *map(_row, actions), ""]
    return "\n".join(page)


def _place(scope: str) -> tuple[str, str]:
    view = VIEWS.get(scope.partition(".")[0])
    return "" if scope == EVERYWHERE else view.key if view and view.key else "~", scope


def listing_order(action: AnyAction) -> tuple[bool, str, str]:
    """The order of actions in a list of keys. The order of registration depends on what was imported first."""
    return not action.keys, "".join(action.keys).lower(), action.title


def _row(action: AnyAction) -> str:
    keys = " ".join(f"`{key_name(key)}`" for key in action.keys) or "palette"
    return f"| {keys} | {action.title} | {'yes' if action.writes else ''} |"


if __name__ == "__main__":
    print(key_table(), end="")
