"""Questions for the user, awaited inside an action: `ask`, `confirm`, `pick`, `choose` and `tell`.

Each gives None (or False) when the user presses `esc`.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static

from wayline.service.core.errors import WaylineError
from wayline.service.core.fuzzy import best_matches
from wayline.tui.coalesced import Coalesced
from wayline.tui.text import BAD, MUTED, fit, line, plain
from wayline.tui.widgets.rows import Entry, Rows

T = TypeVar("T")
Exit = TypeVar("Exit")
MOVES = {"j": "down", "k": "up", "g": "home", "G": "end", "ctrl+d": "pagedown", "ctrl+u": "pageup"}


@dataclass(frozen=True)
class Choice(Generic[T]):
    value: T
    label: str
    note: str = ""
    """The text beside the label."""
    detail: Content | None = None
    """The text under the list while the cursor is on this choice."""


class Dialog(ModalScreen[T | None]):
    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 60%; }
    Dialog > Vertical {
        width: 76; max-width: 100%; height: auto; max-height: 100%; padding: 0 1; background: $background;
        border: round $primary; border-title-color: $text; border-title-style: bold; border-subtitle-color: $text-muted;
    }
    Dialog:ansi { background: transparent; }
    Dialog.large > Vertical { width: 110; height: 90%; }
    Dialog Input { margin: 1 0; }
    Dialog .question { margin: 1 0; max-height: 16; }
    Dialog .detail { height: auto; max-height: 40%; border-top: solid $foreground 25%; }
    """
    BINDINGS = [("escape", "close")]

    def __init__(self, title: str, hint: str, *body: Widget, large: bool = False) -> None:
        super().__init__(classes="large" if large else None)
        self._frame = Vertical(*body)
        self._frame.border_title, self._frame.border_subtitle = line(title), line(hint)
        self.ready = asyncio.Event()

    def compose(self) -> ComposeResult:
        yield self._frame

    def on_mount(self) -> None:
        self.set_focus(next((child for child in self._frame.children if child.can_focus), None))
        self.ready.set()

    def action_close(self, answer: T | None = None) -> None:
        if self.is_active:
            self.dismiss(answer)


class _Ask(Dialog[str]):
    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.action_close(event.value.strip())


class _Confirm(Dialog[bool]):
    BINDINGS = [("y", "close(True)"), ("n,q", "close")]


class _Tell(Dialog[None]):
    BINDINGS = [("q,question_mark,enter", "close")]

    async def on_key(self, event: events.Key) -> None:
        if event.key in MOVES:
            await press(self.app, MOVES[event.key])


class _Pick(Dialog[Choice[T]]):
    BINDINGS = [
        ("down,ctrl+n", "move(1)"),
        ("up,ctrl+p", "move(-1)"),
        ("pagedown", "move(10)"),
        ("pageup", "move(-10)"),
    ]

    def __init__(self, title: str, find: Callable[[str], Awaitable[Sequence[Choice[T]]]]) -> None:
        self._input = Input(placeholder="Type to search", compact=True)
        self._rows: Rows[Entry[Choice[T]]] = Rows(self._draw, moved=self._show_detail)
        self._rows.can_focus = False
        self._detail = Static(plain("Loading…", MUTED), classes="detail")
        super().__init__(
            title, "↑↓ move · enter choose · esc cancel", self._input, self._rows, self._detail, large=True
        )
        self._find, self._finder = find, Coalesced(self, self._search)

    def on_mount(self) -> None:
        self._finder.request()

    def on_input_changed(self) -> None:
        self._finder.request()

    async def on_input_submitted(self) -> None:
        await self._finder.done()
        if self._rows.selected:
            self.action_close(self._rows.selected["value"])

    def action_move(self, by: int) -> None:
        self._rows.action_move(by)

    async def _search(self) -> None:
        try:
            found = await self._find(self._input.value)
        except WaylineError as error:
            self._rows.replace([])
            self._detail.update(plain(error.message, BAD))
            self._detail.display = True
        else:
            self._rows.replace([{"id": str(index), "value": choice} for index, choice in enumerate(found)])
            self._rows.select(0)

    def _show_detail(self) -> None:
        row = self._rows.selected
        detail = row["value"].detail if row else plain("Nothing matches.", MUTED)
        self._detail.update(detail or Content())
        self._detail.display = bool(detail)

    @staticmethod
    def _draw(row: Entry[Choice[T]], width: int) -> Content:
        note = line(row["value"].note, MUTED).truncate(width // 2, ellipsis=True)
        return fit(line(row["value"].label), width - note.cell_length - 1) + " " + note


async def ask(app: App[Exit], title: str, value: str = "", hint: str = "", *, password: bool = False) -> str | None:
    """Asks for one line of text, which may be empty."""
    field = Input(" ".join(plain(value).plain.split()), placeholder=hint, password=password, compact=True)
    return await app.push_screen_wait(_Ask(title, "enter done · esc cancel", field))


async def confirm(app: App[Exit], question: str, title: str = "Are you sure?") -> bool:
    body = Static(plain(question), classes="question")
    return bool(await app.push_screen_wait(_Confirm(title, "y yes · n no", body)))


async def pick(app: App[Exit], title: str, find: Callable[[str], Awaitable[Sequence[Choice[T]]]]) -> T | None:
    """`find` gives the choices for what has been typed so far."""
    chosen = await app.push_screen_wait(_Pick(title, find))
    return chosen.value if chosen else None


async def choose(app: App[Exit], title: str, choices: Sequence[Choice[T]] | Mapping[str, T]) -> T | None:
    """Asks for one of a fixed set, found by fuzzy search. A mapping has the values by their labels."""
    listed = [Choice(choice, label) for label, choice in choices.items()] if isinstance(choices, Mapping) else choices
    labels = [choice.label for choice in listed]

    async def find(typed: str) -> list[Choice[T]]:
        return [listed[index] for index in best_matches(typed, labels)]

    return await pick(app, title, find)


async def tell(app: App[Exit], title: str, content: Content) -> None:
    """Shows a page of text."""
    await app.push_screen_wait(_Tell(title, "j/k scroll · esc close", VerticalScroll(Static(content)), large=True))


async def press(app: App[Exit], key: str) -> None:
    """Does what `key` does in the focused widget."""
    if bound := app.screen.active_bindings.get(key):
        await app.run_action(bound.binding.action, bound.node)
