"""Maintenance and pauses, from the board."""

from wayline.service.client.operation import present
from wayline.service.client.operations.incidents import (
    MAINTENANCE_ADD,
    MAINTENANCE_END,
    MAINTENANCE_WINDOWS,
    MONITOR_PAUSE,
    MONITOR_RESUME,
    WindowRow,
)
from wayline.service.core.errors import Refused
from wayline.tui.actions import action
from wayline.tui.screens.monitors.board import MonitorsView
from wayline.tui.text import when, words
from wayline.tui.widgets.dialogs import Choice, ask, choose


def _is_paused(monitors: MonitorsView) -> bool:
    return bool(monitors.current and monitors.current["status"] == "PAUSED")


@action(
    MonitorsView,
    "",
    "Pause the monitor",
    writes=True,
    needs="pause",
    offered=lambda monitors: not _is_paused(monitors),
    confirm=lambda monitors: f"Stop running {monitors.subject['name']}, and resolve its incidents?",
)
async def pause(monitors: MonitorsView) -> None:
    await monitors.client.mutate(MONITOR_PAUSE(id=monitors.subject["id"]))
    monitors.reload_now()
    monitors.shell.say("Paused. The palette resumes it.")


@action(MonitorsView, "", "Resume the monitor", writes=True, needs="resume", offered=_is_paused)
async def resume(monitors: MonitorsView) -> None:
    await monitors.client.mutate(MONITOR_RESUME(id=monitors.subject["id"]))
    monitors.reload_now()
    monitors.shell.say("Resumed.")


@action(MonitorsView, "M", "Start maintenance, in which nobody is paged", writes=True, needs="maintain", label="")
async def start_maintenance(monitors: MonitorsView) -> None:
    shell = monitors.shell
    patterns = await ask(shell, "Maintenance of which monitors?", monitors.subject["name"], "Such as shop-* blog")
    if patterns and (duration := await ask(shell, "For how long?", "30m", "Such as 30m or 2h")):
        added = await monitors.client.mutate(MAINTENANCE_ADD(monitors=patterns.split(), duration=duration))
        monitors.reload_now()
        shell.say(f"Nobody is paged for {patterns} until {when(present(added['window'])['endsAt'])}.")


@action(MonitorsView, "", "End a maintenance window", writes=True, needs="maintain")
async def end_maintenance(monitors: MonitorsView) -> None:
    if not (windows := await monitors.client.all(MAINTENANCE_WINDOWS())):
        raise Refused("no maintenance is in progress or ahead")
    if window := await choose(monitors.shell, "End which window?", [_choice(window) for window in windows]):
        await monitors.client.mutate(MAINTENANCE_END(id=window["id"]))
        monitors.reload_now()
        monitors.shell.say("Ended. What is still down pages now.")


def _choice(window: WindowRow) -> Choice[WindowRow]:
    times = f"{words(window['status'])}, {when(window['startsAt'])} to {when(window['endsAt'])}"
    return Choice(window, ", ".join(window["monitors"]), times)
