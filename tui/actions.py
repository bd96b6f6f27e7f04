"""The one registry of actions. Keys, the footer, the palette, help and docs/keys.md all come from it.

Any module under `tui/screens/` may add an action to any scope, its own or another's:

    @action("journeys", "P", "Promote", writes=True, confirm=lambda view: f"Promote {view.current['name']}?")
    async def promote(view: JourneysView) -> None:
        await view.service.mutate(PROMOTE, id=view.current["id"])
        view.shell.say("Promoted.")

A scope is the `scope` of a view, a tab or any other `Part`. Its actions apply while that part is on screen, and their
functions are given that part. A `WaylineError` that one raises is shown to the user, and the view reloads after one
that writes. With no key, an action is in the palette only.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from wayline.service.client.service import Data

EVERYWHERE = "everywhere"
Run = TypeVar("Run", bound=Callable[[Any], Awaitable[None] | None])


@dataclass(frozen=True)
class Action:
    scope: str
    keys: tuple[str, ...]
    title: str
    run: Callable[[Any], Awaitable[None] | None]
    writes: bool
    selection: bool
    needs: str | None
    why_not: Callable[[Any], str | None] | None
    offered: Callable[[Any], object] | None
    confirm: Callable[[Any], str] | None
    label: str

    def refusal(self, part: Any) -> str | None:
        if self.selection and not part.current:
            return "nothing is selected"
        return (self.needs and refusal_of(part.current, self.needs)) or (self.why_not(part) if self.why_not else None)


ACTIONS: list[Action] = []


def action(
    scope: str,
    keys: str,
    title: str,
    *,
    writes: bool = False,
    selection: bool = True,
    needs: str | None = None,
    why_not: Callable[[Any], str | None] | None = None,
    offered: Callable[[Any], object] | None = None,
    confirm: Callable[[Any], str] | None = None,
    label: str | None = None,
) -> Callable[[Run], Run]:
    """
    keys: as typed and separated by spaces, such as "J" or "ctrl+d"; "" for none.
    writes: `--readonly` removes it.
    selection: it acts on `part.current`, and is blocked while there is none.
    needs: the entry of `part.current["actions"]` that must be enabled; its reason is shown if it is not.
    why_not: any other reason for which it is blocked.
    offered: when false, the action does not exist. `part.current` may be empty here.
    confirm: the question to ask first, for what cannot be undone.
    label: its word in the footer, by default the title's first; "" keeps it out of the footer.
    """

    def register(run: Run) -> Run:
        word = title.split()[0].lower() if label is None else label
        selects = selection and scope != EVERYWHERE
        ACTIONS.append(
            Action(scope, tuple(keys.split()), title, run, writes, selects, needs, why_not, offered, confirm, word)
        )
        return run

    return register


def refusal_of(subject: Data, name: str) -> str | None:
    """Why the service would refuse `name` on an object that was read with its `actions`."""
    found = next((it for it in subject.get("actions", ()) if it["name"] == name), None)
    if found is None:
        return "that does not apply to what is selected"
    return None if found["enabled"] else str(found["reason"])
