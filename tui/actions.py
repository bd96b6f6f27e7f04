"""The one registry of actions. Keys, the footer, the palette, help and docs/keys.md all come from it.

Any module under `tui/screens/` may add an action to any scope, its own or another's:

    @action(JourneysView, "P", "Promote", writes=True, confirm=lambda view: f"Promote {view.subject['name']}?")
    async def promote(view: JourneysView) -> None:
        await view.client.mutate(PROMOTE(id=view.subject["id"]))
        view.shell.say("Promoted.")

A scope is the class of a view, a tab or any other `Part`. Its actions apply while that part is on screen, and their
functions are given that part. A `WaylineError` that one raises is shown to the user, and the view reloads after one
that writes. With no key, an action is in the palette only.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from textual.app import App

from wayline.service.client.operations.common import ActionState
from wayline.tui.replies import WithActions

if TYPE_CHECKING:
    from wayline.tui.app import Shell
    from wayline.tui.widgets.view import Part

Target = TypeVar("Target", bound="Part | Shell")
Returned = TypeVar("Returned", bound=Awaitable[object] | None)


class Scope(str, Generic[Target]):
    """The name of a scope, for a module that cannot import the class that the scope's actions are given."""


EVERYWHERE: "Scope[Shell]" = Scope("everywhere")


@dataclass(frozen=True)
class Action(Generic[Target]):
    scope: str
    keys: tuple[str, ...]
    title: str
    run: Callable[[Target], Awaitable[object] | None]
    writes: bool
    selection: bool
    needs: str | None
    why_not: Callable[[Target], str | None] | None
    offered: Callable[[Target], object] | None
    confirm: Callable[[Target], str] | None
    label: str

    def refusal(self, target: Target) -> str | None:
        """Why the action is blocked now, if it is."""
        if not isinstance(target, App):
            if self.selection and target.current is None:
                return "nothing is selected"
            if self.needs and (reason := _refusal(target.permissions(), self.needs)):
                return reason
        return self.why_not(target) if self.why_not else None


AnyAction = Action["Part | Shell"]
ACTIONS: list[AnyAction] = []


def action(
    scope: type[Target] | Scope[Target],
    keys: str,
    title: str,
    *,
    writes: bool = False,
    selection: bool = True,
    needs: str | None = None,
    why_not: Callable[[Target], str | None] | None = None,
    offered: Callable[[Target], object] | None = None,
    confirm: Callable[[Target], str] | None = None,
    label: str | None = None,
) -> Callable[[Callable[[Target], Returned]], Callable[[Target], Returned]]:
    """Registers the decorated function as an action.

    keys: as typed and separated by spaces, such as "J" or "ctrl+d"; "" for none.
    writes: `--readonly` removes it.
    selection: it acts on `part.current`, and is blocked while there is none.
    needs: the entry of `part.permissions()` that must be enabled; its reason is shown if it is not.
    why_not: any other reason for which it is blocked.
    offered: when false, the action does not exist. `part.current` may be None here.
    confirm: the question to ask first, for what cannot be undone.
    label: its word in the footer, by default the title's first; "" keeps it out of the footer.
    """

    def register(run: Callable[[Target], Returned]) -> Callable[[Target], Returned]:
        name = scope if isinstance(scope, str) else scope.scope
        word = title.split()[0].lower() if label is None else label
        selects = selection and name != EVERYWHERE
        entry = Action(name, tuple(keys.split()), title, run, writes, selects, needs, why_not, offered, confirm, word)
        ACTIONS.append(cast(AnyAction, entry))  # the shell gives an action only the part that has its scope
        return run

    return register


def refusal_of(subject: WithActions, name: str) -> str | None:
    """Why the service would refuse the action `name` on `subject`, if it would."""
    return _refusal(subject["actions"], name)


def _refusal(permissions: Sequence[ActionState], name: str) -> str | None:
    for permission in permissions:
        if permission["name"] == name:
            return None if permission["enabled"] else str(permission["reason"])
    return "that does not apply to what is selected"
