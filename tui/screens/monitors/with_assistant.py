"""The assistant. Each action opens its job, which shows the page after each fragment beside the log."""

from wayline.service.client.operations.assistant import MONITOR_REPAIR, MONITOR_WRITE
from wayline.tui.actions import action, refusal_of
from wayline.tui.widgets.dialogs import ask, choose
from wayline.tui.widgets.split_view import SplitView

SCOPE = "monitors"
_SIGHTS = {"Snapshots only, as text": False, "Screenshots too; the model must take images": True}


def _may_not_draft(monitors: SplitView) -> str | None:
    return refusal_of(monitors.shell.viewer, "draft")


@action(SCOPE, "W", "Write a monitor with the assistant", writes=True, selection=False, why_not=_may_not_draft)
async def write(monitors: SplitView) -> None:
    app = monitors.app
    if not (intent := await ask(app, "What should the monitor check?", hint="Such as: search finds the teapot")):
        return
    if not (url := await ask(app, "Where does it start?", hint="https://shop.example.com/")):
        return
    if (hosts := await ask(app, "Which other hosts may its pages reach?", hint="Empty for none")) is not None:
        await _start(monitors, MONITOR_WRITE, intent=intent, url=url, allowHosts=hosts.replace(",", " ").split())


@action(SCOPE, "A", "Have the assistant repair it", writes=True, why_not=_may_not_draft, label="repair")
async def repair(monitors: SplitView) -> None:
    await _start(monitors, MONITOR_REPAIR, id=monitors.current["id"])


async def _start(monitors: SplitView, operation: str, **variables: object) -> None:
    model = await ask(monitors.app, "With which model?", hint="Empty for the worker's own, or provider:model")
    if model is not None and (look := await choose(monitors.app, "What may it see?", _SIGHTS)) is not None:
        job = (await monitors.client.mutate(operation, model=model, look=look, **variables))["job"]
        await monitors.shell.open("job", job["id"])
