"""What the shell shows. A new view is a module under `tui/screens/` with a `@view` class, usually a `SplitView`."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar, cast

from textual.widget import Widget

from wayline.service.client.client import Client
from wayline.service.client.operations.common import ActionState
from wayline.service.core.errors import Refused
from wayline.service.core.kinds.events import EventKind
from wayline.tui.actions import EVERYWHERE, action
from wayline.tui.replies import Identified

if TYPE_CHECKING:
    from wayline.tui.app import Shell


Subject = TypeVar("Subject", bound=Identified)
Link = tuple[str, str]
"""The kind and the id of an object, as `shell.open` takes them."""


class Part(Widget):
    """A piece of the screen that has actions, or that shows an object."""

    scope: ClassVar[str] = ""
    """The actions registered under this name apply while the part is on screen. Name a tab's `view.tab`."""
    watches: ClassVar[frozenset[EventKind]] = frozenset()
    """While the part is on screen, events of these kinds reload its view."""
    watches_everything: ClassVar[bool] = False
    """Any event reloads its view, even one of a kind that only a later service knows."""
    current: Identified | None = None
    """The object that the part shows, if there is one."""

    @property
    def shell(self) -> "Shell":
        return cast("Shell", self.app)

    @property
    def client(self) -> Client:
        return self.shell.client

    @property
    def view(self) -> "View":
        return next(node for node in self.ancestors_with_self if isinstance(node, View))

    @property
    def current_id(self) -> str | None:
        return self.current["id"] if self.current else None

    def permissions(self) -> Sequence[ActionState]:
        """What the service lets the user do to `current`. An action's `needs` names one of these."""
        return ()

    def links(self) -> Mapping[str, Link]:
        """The kind and id of each object that `current` leads to, by its label."""
        return {}

    def focus_inside(self) -> None:
        """Focuses the first thing on screen in it that takes keys."""
        inside = self.walk_children(Widget, with_self=True)
        if first := next((widget for widget in inside if widget.can_focus and is_shown(widget)), None):
            self.screen.set_focus(first, scroll_visible=False)


class Holder(Part, Generic[Subject]):
    """A part whose object has a known type."""

    current: Subject | None = None

    @property
    def subject(self) -> Subject:
        """`current`, for code that needs one. It may have gone while a dialog was open."""
        if self.current is None:
            raise Refused("nothing is selected")
        return self.current


class Preview(Holder[Subject]):
    """A part that is given an object to draw."""

    async def show(self, subject: Subject, /) -> None:
        """Draws `current`, which is `subject`: after each selection and each reload. It may query the service."""

    async def present(self, subject: Subject) -> None:
        self.current = subject
        await self.show(subject)


class View(Part):
    key: ClassVar[str]
    title: ClassVar[str]
    kinds: ClassVar[tuple[str, ...]] = ()
    """`shell.open(kind, id)` comes here for these."""

    @classmethod
    def opens(cls, kind: str) -> bool:
        return kind in cls.kinds

    @property
    def in_preview(self) -> bool:
        return False

    @property
    def filtered(self) -> bool:
        return False

    def reload(self) -> None:
        """Starts reading afresh: when it is shown, after an event that it watches, a write or a reconnection."""

    async def settled(self) -> None:
        """Returns once `current` is what the user has selected."""

    async def reveal(self, kind: str, id: str) -> None:
        """Selects the object of a link."""

    def bookmark(self) -> Callable[[], None]:
        """A function that puts the user back where they are now, for when they return from a link."""
        return self.focus_inside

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
    return all(node.display for node in widget.ancestors_with_self if isinstance(node, Widget))
