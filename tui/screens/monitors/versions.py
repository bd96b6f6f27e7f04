"""A monitor's script, what each version of its file changed, and going back to one."""

from collections.abc import Sequence
from typing import TypeVar

from textual.content import Content

from wayline.service.client.operation import present
from wayline.service.client.operations.monitors import MONITOR_ROLLBACK
from wayline.service.client.operations.tui.monitors import MONITOR_SCRIPT, VERSIONS, MonitorFileVersion
from wayline.tui import editor
from wayline.tui.actions import action, refusal_of
from wayline.tui.diff import unified
from wayline.tui.screens.monitors.board import MonitorsView
from wayline.tui.screens.monitors.script import highlighted_script
from wayline.tui.text import MUTED, line, lines, when
from wayline.tui.widgets.dialogs import Choice, choose, confirm, tell

T = TypeVar("T")
_DIALOG_WIDTH, _DIALOG_FRAME = 110, 5


@action(MonitorsView, "s", "Show its script", label="script")
async def show_script(board: MonitorsView) -> None:
    monitor = board.subject
    found = await board.client.get(MONITOR_SCRIPT(id=monitor["id"]))
    await tell(board.shell, monitor["path"], highlighted_script(found["current"]["script"]))


@action(
    MonitorsView,
    "e",
    "Edit its file in $EDITOR",
    writes=True,
    why_not=lambda board: refusal_of(board.shell.viewer, "push"),
)
async def edit(board: MonitorsView) -> None:
    path = board.subject["path"]
    written = await editor.edit_file(board.shell, path)
    board.reload_now()
    warnings = "".join(f"\n! {warning}" for monitor in written["monitors"] for warning in monitor["warnings"])
    board.shell.say(f"Deployed. `wayline pull` updates {path}.{warnings}")


@action(MonitorsView, "", "Versions, and what each changed")
async def show_versions(board: MonitorsView) -> None:
    name = board.subject["name"]
    versions, which = await _history(board)
    earlier_texts = [version["text"] for version in versions[1:]]
    pairs = zip([*earlier_texts, ""], versions, strict=False)
    choices = [_choice((old, new), new, _diff(board, old, new["text"])) for old, new in pairs]
    if chosen := await choose(board.shell, f"Versions of {name}{which}", choices):
        old, new = chosen
        await tell(board.shell, f"{name} v{new['version']}", _diff(board, old, new["text"], only_changes=False))


@action(MonitorsView, "", "Roll back to an earlier version", writes=True, needs="rollback")
async def roll_back(board: MonitorsView) -> None:
    monitor = board.subject
    versions, which = await _history(board)
    latest, removed = versions[0], monitor["status"] == "REMOVED"
    deployed, earlier = ("", versions) if removed else (latest["text"], versions[1:])
    choices = [_choice(version["version"], version, _diff(board, deployed, version["text"])) for version in earlier]
    number = await choose(board.shell, f"Roll {monitor['name']} back to{which}", choices)
    if number and await confirm(board.shell, f"Deploy v{number} of {monitor['name']} to its runners now?"):
        done = await board.client.mutate(
            MONITOR_ROLLBACK(id=monitor["id"], version=number, expectedVersion=latest["version"])
        )
        board.reload_now()
        restored = present(done["monitor"])
        board.shell.say(f"Deployed v{number} as v{restored['version']}. `wayline pull` updates {restored['path']}.")


async def _history(board: MonitorsView) -> tuple[Sequence[MonitorFileVersion], str]:
    """The selected monitor's versions, newest first, and words for a title if there are older ones."""
    found = (await board.client.get(VERSIONS(id=board.subject["id"])))["versions"]
    versions, total = found["nodes"], found["totalCount"]
    return versions, f" (the last {len(versions)} of {total:,})" if total > len(versions) else ""


def _choice(value: T, version: MonitorFileVersion, diff: Content) -> Choice[T]:
    return Choice(value, f"v{version['version']}", f"{version['createdBy']}, {when(version['createdAt'])}", diff)


def _diff(board: MonitorsView, old: str, new: str, *, only_changes: bool = True) -> Content:
    width = min(board.app.size.width, _DIALOG_WIDTH) - _DIALOG_FRAME
    return lines(unified(old, new, width, only_changes=only_changes)) or line("The same text.", MUTED)
