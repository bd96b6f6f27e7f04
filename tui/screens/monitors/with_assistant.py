"""The assistant. Each action opens its job, which shows the page after each fragment beside the log."""

from collections.abc import Callable

from wayline.service.client.operation import Call, present
from wayline.service.client.operations.assistant import MONITOR_REPAIR, MONITOR_WRITE
from wayline.service.client.operations.jobs import QueuedJob
from wayline.tui.actions import action, refusal_of
from wayline.tui.screens.monitors.board import MonitorsView
from wayline.tui.widgets.dialogs import ask, choose

_SIGHTS = {"Snapshots only, as text": False, "Screenshots too; the model must take images": True}


def _may_not_draft(monitors: MonitorsView) -> str | None:
    return refusal_of(monitors.shell.viewer, "draft")


@action(MonitorsView, "W", "Write a monitor with the assistant", writes=True, selection=False, why_not=_may_not_draft)
async def write(monitors: MonitorsView) -> None:
    app = monitors.app
    if not (intent := await ask(app, "What should the monitor check?", hint="Such as: search finds the teapot")):
        return
    if not (url := await ask(app, "Where does it start?", hint="https://shop.example.com/")):
        return
    if (hosts := await ask(app, "Which other hosts may its pages reach?", hint="Empty for none")) is not None:
        allowed = hosts.replace(",", " ").split()
        await _start(
            monitors,
            lambda model, look: MONITOR_WRITE(intent=intent, url=url, allowHosts=allowed, model=model, look=look),
        )


@action(MonitorsView, "A", "Have the assistant repair it", writes=True, why_not=_may_not_draft, label="repair")
async def repair(monitors: MonitorsView) -> None:
    id = monitors.subject["id"]
    await _start(monitors, lambda model, look: MONITOR_REPAIR(id=id, model=model, look=look))


async def _start(monitors: MonitorsView, call_for: Callable[[str, bool], Call[QueuedJob]]) -> None:
    model = await ask(monitors.app, "With which model?", hint="Empty for the worker's own, or provider:model")
    if model is not None and (look := await choose(monitors.app, "What may it see?", _SIGHTS)) is not None:
        queued = await monitors.client.mutate(call_for(model, look))
        await monitors.shell.open("job", present(queued["job"])["id"])
