"""What the shell shows. A new view is a module under `tui/screens/` with a `@view` class, usually a `SplitView`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, TypeVar, cast

from textual.widget import Widget

from wayline.service.client.client import Client
from wayline.service.client.service import Data
from wayline.tui.actions import EVERYWHERE, action

if TYPE_CHECKING:
    from wayline.tui.app import Shell


class Part(Widget):
    """A piece of the screen that has actions, or that shows an object."""

    scope: ClassVar[str] = ""
    """The actions registered under this name apply while it is on screen. Name a tab's `view.tab`."""
    watches: ClassVar[tuple[str, ...]] = ()
    """While it is on screen, events whose kind starts with one of these reload its view."""
    current: Data = {}
    """The object that it shows; empty when there is none."""

    @property
    def shell(self) -> "Shell":
        return cast("Shell", self.app)

    @property
    def client(self) -> Client:
        return self.shell.client

    @property
    def view(self) -> "View":
        return next(it for it in self.ancestors_with_self if isinstance(it, View))

    async def show(self, subject: Data) -> None:
        """Draws `current`, which is `subject`: after each selection and each reload. It may query the service."""

    async def present(self, subject: Data) -> None:
        self.current = subject
        await self.show(subject)

    def links(self) -> Mapping[str, tuple[str, str]]:
        """The kind and id of each object that `current` leads to, by its label."""
        return {}

    def focus_inside(self) -> None:
        """Focuses the first thing on screen in it that takes keys."""
        inside = self.walk_children(Widget, with_self=True)
        if first := next((it for it in inside if it.can_focus and is_shown(it)), None):
            self.screen.set_focus(first, scroll_visible=False)


class View(Part):
    key: ClassVar[str]
    title: ClassVar[str]
    kinds: ClassVar[tuple[str, ...]] = ()
    """`shell.open(kind, id)` comes here for these."""

    @classmethod
    def opens(cls, kind: str) -> bool:
        return kind in cls.kinds

    def reload(self) -> None:
        """Starts reading afresh: when it is shown, after an event that it watches, a write or a reconnection."""

    async def settled(self) -> None:
        """Returns once `current` is what the user has selected."""

    async def reveal(self, kind: str, id: str) -> None:
        """Selects the object of a link."""

    def place(self) -> object:
        """Where the user is, to be given to `return_to` when they come back from a link."""

    def return_to(self, place: object) -> None:
        self.focus_inside()

    def back(self) -> bool:
        """Takes one step back inside the view, if there is one to take."""
        return False


V = TypeVar("V", bound=type[View])
VIEWS: dict[str, type[View]] = {}


def view(cls: V) -> V:
    VIEWS[cls.scope] = cls
    action(EVERYWHERE, cls.key, f"Go to {cls.title}", label="")(lambda shell: shell.go_to(cls.scope))
    return cls


def is_shown(widget: Widget) -> bool:
    return all(it.display for it in widget.ancestors_with_self if isinstance(it, Widget))
