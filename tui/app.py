"""The shell: header, views, footer, and the keys. `screens/__init__.py` says how to add to it.

Every part has it as `shell`, for `open(kind, id)`, `say`, `complain`, `client`, `viewer` and `readonly`.
The kinds are those of the schema in lower case: journey, scenario, feature, proposal, execution, job, monitor, runner.
"""

import asyncio
import inspect
import os
from collections.abc import Awaitable, Iterator
from contextlib import AsyncExitStack, suppress
from typing import Any

from textual import events
from textual.app import App, ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.widgets import Input, Static, TextArea
from textual.worker import WorkerFailed

from wayline.service.client.address import Address
from wayline.service.client.client import Client
from wayline.service.client.service import Data
from wayline.service.core.errors import BadInput, Refused, WaylineError
from wayline.tui import screens
from wayline.tui.actions import ACTIONS, EVERYWHERE, Action
from wayline.tui.connection import Connection
from wayline.tui.text import BAD, GOOD, MUTED, lines, plain
from wayline.tui.themes import THEMES, usual_theme
from wayline.tui.widgets import bars
from wayline.tui.widgets.dialogs import Dialog, confirm
from wayline.tui.widgets.steady import Steady
from wayline.tui.widgets.view import VIEWS, Part, View, is_shown

_FIRST_KEYS = ("escape", "enter", "/")
_PATIENCE = 2.0


class Shell(App[Address]):
    """It ends with the address of another project when the user switches to one."""

    TITLE = "Wayline"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-tall")]
    CSS = """
    * { scrollbar-size: 1 1; }
    VerticalScroll { scrollbar-gutter: stable; }
    #header, #keys { height: 1; padding: 0 1; background: $panel; text-wrap: nowrap; }
    #bar { height: auto; text-wrap: nowrap; }
    .-short Tabbed > .bar { margin-top: 0; }
    #views, #views > View { height: 1fr; }
    #message { max-height: 6; padding: 0 1; display: none; }
    #problem { height: 1fr; padding: 2 4; content-align: center middle; }
    """

    def __init__(
        self, address: Address, view: str = "journeys", *, readonly: bool = False, theme: str = "dark"
    ) -> None:
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        for it in THEMES.values():
            self.register_theme(it)
        self.theme = theme
        screens.load()
        if view not in VIEWS:
            raise BadInput(f"there is no view {view!r}; choose one of {', '.join(sorted(VIEWS))}")
        self.animation_level = "none"
        self.client, self.readonly = Client(address), readonly
        self.connection = Connection(self)
        self.view: View | None = None
        self.message = ""
        self._first_view = view
        self._views: dict[str, View] = {}
        self._trail: list[tuple[View, object, bool]] = []
        self._opening = asyncio.Lock()
        self._cleanup = AsyncExitStack()
        self._header, self._bar, self._keys = Steady(id="header"), Steady(id="bar"), Steady(id="keys")
        self._message, self._problem = Static(id="message"), Static(plain("Connecting…", MUTED), id="problem")
        self._body = Container(id="views")
        self._frame = Container(self._header, self._bar, self._body, self._message, self._keys)

    @property
    def viewer(self) -> Data:
        return self.connection.viewer

    @property
    def crumbs(self) -> list[str]:
        """The views that `esc` leads back through."""
        return [it.title for it, _, _ in self._trail]

    def compose(self) -> ComposeResult:
        self._frame.display = False
        yield from (self._problem, self._frame)

    async def on_mount(self) -> None:
        await self._cleanup.enter_async_context(self.client)
        self.run_worker(self.connection.keep())

    async def on_unmount(self) -> None:
        self.workers.cancel_all()
        await self._cleanup.aclose()

    def on_resize(self) -> None:
        self.call_after_refresh(self.show_header)
        self.call_after_refresh(self._show_bar)
        self.call_after_refresh(self.show_keys)

    async def connected(self) -> None:
        self._problem.display, self._frame.display = False, True
        await self._show(self.view.scope if self.view else self._first_view)

    def show_problem(self, title: str, error: WaylineError, remedy: str) -> None:
        self._problem.update(lines([plain(f"✗ {title}\n", f"bold {BAD}"), plain(f"{error.message}\n\n{remedy}")]))
        self._problem.display, self._frame.display = True, False

    def say(self, text: str) -> None:
        """A line above the footer, until the next key."""
        self._tell(text, plain(f"✓ {text}", GOOD))

    def complain(self, text: str) -> None:
        self._tell(text, plain(f"✗ {text}", BAD))

    async def go_to(self, name: str) -> None:
        self._trail.clear()
        await self._show(name)

    async def open(self, kind: str, id: str) -> None:
        """Follows a link; `esc` comes back."""
        name = next((name for name, it in VIEWS.items() if it.opens(kind)), None)
        if not (name and self.view):
            raise Refused(f"there is no view for a {kind}")
        origin, place = self.view, self.view.place()
        self._trail.append(link := (origin, place, True))  # now, so that a quick `esc` finds it
        try:
            async with self._opening:
                target = await self._show(name)
                await target.reveal(kind, id)
        except WaylineError:
            await self.back()
            raise
        if self._trail and self._trail[-1] is link:
            self._trail[-1] = origin, place, getattr(target, "in_preview", False)
        self.show_keys()

    async def back(self) -> bool:
        """Out of what was entered since the last link, then back along that link."""
        assert self.view
        deeper = not self._trail or (getattr(self.view, "in_preview", False) and not self._trail[-1][2])
        if deeper or isinstance(self.focused, Input):
            return self.view.back()
        origin, place, _ = self._trail.pop()
        self.view.back()
        (await self._show(origin.scope)).return_to(place)
        return True

    def parts(self) -> list[Part]:
        """Those on screen: from the focus outwards, then the rest."""
        if not self.view:
            return []
        around = [it for it in (self.focused.ancestors_with_self if self.focused else ()) if isinstance(it, Part)]
        return [it for it in dict.fromkeys([*around, self.view, *self.view.query(Part)]) if is_shown(it)]

    def offered(self) -> Iterator[tuple[Action, Any]]:
        """The actions that apply now, each with what it is to be given. For one key, the first wins."""
        for scope, part in [*((it.scope, it) for it in self.parts()), (EVERYWHERE, self)]:
            for it in ACTIONS:
                if it.scope == scope and not (it.writes and self.readonly) and (not it.offered or it.offered(part)):
                    yield it, part

    async def perform(self, action: Action, part: Any) -> None:
        try:
            if action.selection:
                await self._settled()
            if reason := action.refusal(part):
                raise Refused(reason)
            if action.confirm and not await confirm(self, action.confirm(part)):
                return
            if isinstance(started := action.run(part), Awaitable):
                await started
        except WaylineError as error:
            self.complain(error.message)
        if action.writes and self.view:
            self.view.reload()
        self.show_keys()

    async def on_event(self, event: events.Event) -> None:
        """Keys are taken here, in order, so that what is typed ahead of a dialog is never taken for commands."""
        if isinstance(event, events.Key) and not event.is_forwarded:
            if isinstance(self.screen, Dialog):
                await self.screen.ready.wait()
            elif len(self.screen_stack) == 1 and await self._take(event):
                return
        await super().on_event(event)

    def show_header(self) -> None:
        if self.view:
            link, width = self.connection, self.size.width
            url, readonly = self.client.address.url, self.readonly
            top = bars.header(url, self.viewer, width - 2, live=link.live, waiting=link.waiting, readonly=readonly)
            self._header.update(top, layout=False)

    def show_keys(self) -> None:
        if self.view and self.screen_stack:
            self._keys.update(bars.footer(self._footer_keys(), self.size.width - 2), layout=False)

    @property
    def _filtering(self) -> bool:
        return bool(self.focused and self.focused.has_class("filter"))

    def _footer_keys(self) -> list[tuple[str, str, bool]]:
        """The way out and in, then what acts where the focus is, then the rest."""
        if self._filtering:
            return [("enter", "keep the filter", False), ("escape", "clear it", False)]
        by_key: dict[str, tuple[Action, Any]] = {}
        for it, part in self.offered():
            if it.keys and it.label:
                by_key.setdefault(it.keys[0], (it, part))
        inside = getattr(self.view, "in_preview", False)
        if not (inside or self._trail or getattr(self.view, "filtered", False)):
            del by_key["escape"]
        if inside:
            by_key.pop("/", None)
            by_key.pop("F", None)
        around = self.focused.ancestors_with_self if self.focused else []
        first = [key for key in _FIRST_KEYS if key in by_key]
        near = [key for key, (_, part) in by_key.items() if part in around]
        ordered = ((key, *by_key[key]) for key in dict.fromkeys([*first, *near, *by_key]))
        return [(key, it.label, bool(it.refusal(part))) for key, it, part in ordered]

    def _show_bar(self) -> None:
        if self.view:
            self._bar.update(bars.view_bar(self.view.scope, self.size.width))

    def _print_error_renderables(self) -> None:
        """Textual would print a traceback with every local variable; `run_app` raises the error instead."""
        if self.is_headless:
            super()._print_error_renderables()

    async def _take(self, event: events.Key) -> bool:
        key = event.character if event.is_printable and event.key != "space" else event.key
        if not (self._frame.display and self.view):
            if key in {"q", "escape", "ctrl+c"}:
                self.exit()
            return True
        if key in {"enter", "up", "down", "tab"} and self._filtering:
            self.view.focus_inside()  # at once, or the next keys would be typed into the filter
            return key in {"enter", "tab"}
        if isinstance(self.focused, Input | TextArea) and key not in {"escape", "ctrl+c"}:
            return False
        self._tell("", Content())
        if key in {"enter", "tab"} or (self._opening.locked() and key not in {"escape", "q", "ctrl+c"}):
            with suppress(TimeoutError):  # keys that are typed ahead are meant for where these lead
                async with asyncio.timeout(_PATIENCE):
                    await self._settled()
        found = next(((it, part) for it, part in self.offered() if key in it.keys), None)
        if found and (inspect.iscoroutinefunction(found[0].run) or found[0].selection or found[0].confirm):
            self.run_worker(self.perform(*found))
            await asyncio.sleep(0)  # lets it open its dialog before the next key is looked at
        elif found:
            await self.perform(*found)
        return bool(found)

    async def _settled(self) -> None:
        """Returns once the view shows what the user has selected, or followed a link to."""
        async with self._opening:
            view = self.view
        if view:
            await view.settled()

    async def _show(self, name: str) -> View:
        if name not in self._views:
            self._views[name] = VIEWS[name]()
            await self._body.mount(self._views[name])
        self.view = self._views[name]
        for it in self._views.values():
            it.display = it is self.view
        self.view.reload()
        self.view.focus_inside()
        self.show_header()
        self._show_bar()
        return self.view

    def _tell(self, text: str, content: Content) -> None:
        if text or self.message:
            self.message = text
            self._message.update(content)
            self._message.display = bool(text)


def run_app(address: Address, view: str = "journeys", *, readonly: bool = False) -> None:
    following: Address | None = address
    while following:
        shell = Shell(following, view, readonly=readonly, theme=usual_theme())
        following = shell.run()
        if failure := shell._exception:
            raise failure.error if isinstance(failure, WorkerFailed) else failure
