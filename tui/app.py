"""The shell: header, views, footer, and the keys. `screens/__init__.py` says how to add to it.

Every part has it as `shell`, for `open(kind, id)`, `say`, `complain`, `client`, `viewer` and `readonly`.
The kinds are those of the schema in lower case: journey, scenario, feature, proposal, execution, job, monitor, runner.
"""

import asyncio
import inspect
import os
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, replace

from textual import events
from textual.app import App, ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.widgets import Input, Static, TextArea
from textual.worker import WorkerFailed

from wayline.service.client.address import Address
from wayline.service.client.client import Client
from wayline.service.client.operation import present
from wayline.service.client.operations.tui.shell import SessionViewer
from wayline.service.core.errors import BadInput, Refused, WaylineError
from wayline.tui import screens
from wayline.tui.actions import ACTIONS, EVERYWHERE, AnyAction
from wayline.tui.connection import Connection
from wayline.tui.text import BAD, GOOD, MUTED, lines, plain
from wayline.tui.themes import THEMES, usual_theme
from wayline.tui.widgets import bars
from wayline.tui.widgets.dialogs import Dialog, confirm
from wayline.tui.widgets.steady import Steady
from wayline.tui.widgets.view import VIEWS, Part, View, is_shown

_FIRST_KEYS = ("escape", "enter", "/")
_TYPE_AHEAD_TIMEOUT = 2.0


@dataclass(frozen=True)
class _FollowedLink:
    origin: View
    restore: Callable[[], None]
    """Puts the user back where they were in `origin`."""
    led_into_preview: bool


class Shell(App[Address]):
    """The application. It ends with the address of another project when the user switches to one."""

    scope = EVERYWHERE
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
        self,
        address: Address,
        view: str = "journeys",
        *,
        readonly: bool = False,
        theme: str = "dark",
        greeting: str = "",
    ) -> None:
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        for offered_theme in THEMES.values():
            self.register_theme(offered_theme)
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
        self._greeting = greeting
        self._views: dict[str, View] = {}
        self._trail: list[_FollowedLink] = []
        self._opening = asyncio.Lock()
        self._cleanup = AsyncExitStack()
        self._header, self._bar, self._keys = Steady(id="header"), Steady(id="bar"), Steady(id="keys")
        self._message, self._problem = Static(id="message"), Static(plain("Connecting…", MUTED), id="problem")
        self._body = Container(id="views")
        self._frame = Container(self._header, self._bar, self._body, self._message, self._keys)

    @property
    def viewer(self) -> SessionViewer:
        """Who the user is. No view opens before the service has said so."""
        return present(self.connection.viewer)

    @property
    def crumbs(self) -> list[str]:
        """The views that `esc` leads back through."""
        return [link.origin.title for link in self._trail]

    def compose(self) -> ComposeResult:
        self._frame.display = False
        yield from (self._problem, self._frame)

    async def on_mount(self) -> None:
        await self._cleanup.enter_async_context(self.client)
        self._tell(self._greeting, plain(self._greeting))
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

    def say_under_way(self, text: str) -> None:
        self._tell(text, plain(f"… {text}"))

    def complain(self, text: str) -> None:
        self._tell(text, plain(f"✗ {text}", BAD))

    async def go_to(self, name: str) -> None:
        self._trail.clear()
        await self._show(name)

    async def open(self, kind: str, id: str) -> None:
        """Follows a link; `esc` comes back."""
        name = next((name for name, view in VIEWS.items() if view.opens(kind)), None)
        if not (name and self.view):
            raise Refused(f"there is no view for a {kind}")
        link = _FollowedLink(self.view, self.view.bookmark(), led_into_preview=True)
        self._trail.append(link)  # now, so that a quick `esc` finds it
        try:
            async with self._opening:
                target = await self._show(name)
                await target.reveal(kind, id)
        except WaylineError:
            await self.back()
            raise
        if self._trail and self._trail[-1] is link:
            self._trail[-1] = replace(link, led_into_preview=target.in_preview)
        self.show_keys()

    async def back(self) -> bool:
        """Leaves what the user entered since the last link, or else goes back along that link."""
        assert self.view
        deeper = not self._trail or (self.view.in_preview and not self._trail[-1].led_into_preview)
        if deeper or isinstance(self.focused, Input):
            return self.view.back()
        link = self._trail.pop()
        self.view.back()
        await self._show(link.origin.scope)
        link.restore()
        return True

    def parts(self) -> list[Part]:
        """The parts on screen: from the focus outwards, then the rest."""
        if not self.view:
            return []
        ancestors = self.focused.ancestors_with_self if self.focused else []
        around_focus = [node for node in ancestors if isinstance(node, Part)]
        ordered = dict.fromkeys([*around_focus, self.view, *self.view.query(Part)])
        return [part for part in ordered if is_shown(part)]

    def offered(self) -> Iterator[tuple[AnyAction, "Part | Shell"]]:
        """The actions that apply now, each with what it is to be given. For one key, the first wins."""
        targets: list[Part | Shell] = [*self.parts(), self]
        for target in targets:
            scope = target.scope
            for action in ACTIONS:
                if action.scope != scope or (action.writes and self.readonly):
                    continue
                if action.offered is None or action.offered(target):
                    yield action, target

    async def perform(self, action: AnyAction, part: "Part | Shell") -> None:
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
            top = bars.header(
                url,
                self.viewer,
                width - 2,
                live=link.live,
                waiting=link.waiting,
                incidents=link.incidents,
                readonly=readonly,
            )
            self._header.update(top, layout=False)

    def show_keys(self) -> None:
        if self.view and self.screen_stack:
            self._keys.update(bars.footer(self._footer_keys(), self.size.width - 2), layout=False)

    @property
    def _filtering(self) -> bool:
        return bool(self.focused and self.focused.has_class("filter"))

    def _footer_keys(self) -> list[tuple[str, str, bool]]:
        """The keys for the footer: the way out and in, then what acts where the focus is, then the rest."""
        if self._filtering:
            return [("enter", "keep the filter", False), ("escape", "clear it", False)]
        by_key: dict[str, tuple[AnyAction, Part | Shell]] = {}
        for action, part in self.offered():
            if action.keys and action.label:
                by_key.setdefault(action.keys[0], (action, part))
        inside = self.view and self.view.in_preview
        if not (inside or self._trail or (self.view and self.view.filtered)):
            del by_key["escape"]
        if inside:
            by_key.pop("/", None)
            by_key.pop("F", None)
        around = self.focused.ancestors_with_self if self.focused else []
        first = [key for key in _FIRST_KEYS if key in by_key]
        near = [key for key, (_, part) in by_key.items() if part in around]
        ordered = ((key, *by_key[key]) for key in dict.fromkeys([*first, *near, *by_key]))
        return [(key, action.label, bool(action.refusal(part))) for key, action, part in ordered]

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
                async with asyncio.timeout(_TYPE_AHEAD_TIMEOUT):
                    await self._settled()
        return await self._perform_bound_to(key)

    async def _perform_bound_to(self, key: str | None) -> bool:
        """Starts the first action that has this key, and says whether there is one."""
        for action, part in self.offered():
            if key not in action.keys:
                continue
            if inspect.iscoroutinefunction(action.run) or action.selection or action.confirm:
                self.run_worker(self.perform(action, part))
                await asyncio.sleep(0)  # lets it open its dialog before the next key is looked at
            else:
                await self.perform(action, part)
            return True
        return False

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
        for view in self._views.values():
            view.display = view is self.view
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


def run_app(address: Address, view: str = "journeys", *, readonly: bool = False, greeting: str = "") -> None:
    """`greeting` stands above the footer until the first key."""
    following: Address | None = address
    while following:
        shell = Shell(following, view, readonly=readonly, theme=usual_theme(), greeting=greeting)
        greeting = ""
        following = shell.run()
        if failure := shell._exception:
            raise failure.error if isinstance(failure, WorkerFailed) else failure
