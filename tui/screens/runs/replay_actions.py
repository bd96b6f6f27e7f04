"""Stepping through a replay, marking it reviewed, and reporting a bug in it."""

from functools import partial
from typing import TYPE_CHECKING

from wayline.service.client.operation import present
from wayline.service.client.operations.replays import BUG_REPORT, REPLAY_REVIEW
from wayline.tui.actions import action, refusal_of
from wayline.tui.screens.inbox import InboxView
from wayline.tui.screens.runs.evidence import evidence_of
from wayline.tui.screens.runs.replay import ASPECTS, ReplayTab, ReplayViewer
from wayline.tui.screens.runs.sources import RunsDetail
from wayline.tui.screens.runs.view import RunsView
from wayline.tui.text import dotted, plain
from wayline.tui.widgets.dialogs import Choice, Dialog, ask, choose
from wayline.tui.widgets.picture import Picture
from wayline.tui.widgets.view import is_shown

if TYPE_CHECKING:
    from wayline.tui.app import Shell


async def open_replay(shell: "Shell", execution_id: str) -> None:
    await shell.open("execution", execution_id)
    assert isinstance(shell.view, RunsView)
    await show_replay(shell.view)


def _no_replay(runs: RunsView) -> str | None:
    return None if any(run["kind"] == "REPLAY" for run in evidence_of(runs.subject)) else "this run has no replay"


def _is_replay_offered(runs: RunsView) -> bool:
    if runs.current is None or any(viewer.rows.has_focus for viewer in runs.query(ReplayViewer)):
        return False
    return runs.shows_execution or not _no_replay(runs)


def _why_not(name: str, runs: RunsView) -> str | None:
    viewer = runs.query_one(ReplayTab)
    if not viewer.stored or viewer.stored["execution"]["id"] != runs.subject["id"]:
        return _no_replay(runs) or "open its trace first, with v"
    if name == "report" and not is_shown(viewer):
        return "pick the action in its trace first, with v"
    return refusal_of(viewer.stored, name)


@action(
    RunsView,
    "v",
    "View the replay",
    offered=_is_replay_offered,
    why_not=_no_replay,
    label="replay",
)
async def show_replay(runs: RunsView) -> None:
    await (runs.preview.of_execution if runs.shows_execution else runs.preview.of_run).switch("Replay")
    runs.focus_preview()


@action(
    InboxView,
    "enter",
    "Review the replay",
    offered=lambda inbox: inbox.current and inbox.current["kind"] == "REPLAY_READY",
)
async def review_from_inbox(inbox: InboxView) -> None:
    await open_replay(inbox.shell, inbox.subject["id"])


@action(
    RunsView,
    "a",
    "Mark the replay reviewed",
    writes=True,
    offered=lambda runs: runs.shows_execution,
    why_not=partial(_why_not, "review"),
    label="reviewed",
)
async def mark_reviewed(runs: RunsView) -> None:
    await runs.client.mutate(REPLAY_REVIEW(id=runs.subject["id"]))
    runs.shell.say("Marked as reviewed. In Journeys, P promotes it to a monitor.")


@action(
    RunsView,
    "b",
    "Report a bug at the replay's selected action",
    writes=True,
    offered=lambda runs: runs.shows_execution,
    why_not=partial(_why_not, "report"),
    label="bug",
)
async def report_bug(runs: RunsView) -> None:
    viewer = runs.query_one(ReplayTab)
    id, at, page = runs.subject["id"], viewer.action, viewer.page
    elements = [
        Choice(element.selector, element.title, detail=plain(element.selector))
        for element in (page.elements if page else ())
    ]
    locator = await choose(runs.app, "Which element is wrong?", [Choice("", "No particular element"), *elements])
    if locator is None or not (description := await ask(runs.app, "What is wrong?")):
        return
    number = at.number if at else None
    await runs.client.mutate(BUG_REPORT(executionId=id, description=description, action=number, locator=locator))
    runs.shell.say("Reported. Nothing was started: b on the journey's Tests tab fixes it.")


@action(ReplayViewer[RunsDetail], "c", "Switch between page, console and network", label="console")
def next_aspect(viewer: ReplayViewer[RunsDetail]) -> None:
    viewer.aspect = ASPECTS[(ASPECTS.index(viewer.aspect) + 1) % len(ASPECTS)]
    viewer.inspect()


@action(
    ReplayViewer[RunsDetail],
    "z",
    "Zoom the screenshot",
    why_not=lambda viewer: None if viewer.screenshot else "there is no screenshot here",
)
async def zoom(viewer: ReplayViewer[RunsDetail]) -> None:
    picture = Picture(viewer.picture.image)
    picture.styles.width = picture.styles.height = "auto"
    title = dotted(present(viewer.rows.selected)["step"].title, viewer.page.url if viewer.page else None).plain
    await viewer.app.push_screen_wait(_Zoom(title, "esc close", picture))


class _Zoom(Dialog[None]):
    DEFAULT_CSS = "_Zoom > Vertical { width: 100%; height: 100%; align: center middle; }"
    BINDINGS = [("z,q,enter", "close")]


def _to_step(by: int, viewer: ReplayViewer[RunsDetail]) -> None:
    rows = viewer.rows
    beyond = range(rows.index + by, len(rows.rows) if by > 0 else -1, by)
    rows.select(next((at for at in beyond if rows.rows[at]["is_step"]), rows.index))


def _scroll(by: int, viewer: ReplayViewer[RunsDetail]) -> None:
    viewer.scroller.scroll_relative(y=by * max(viewer.scroller.size.height // 2, 1), animate=False)


action(ReplayViewer[RunsDetail], "}", "Next step", label="step")(partial(_to_step, 1))
action(ReplayViewer[RunsDetail], "{", "Previous step", label="")(partial(_to_step, -1))
action(ReplayViewer[RunsDetail], "J", "Scroll the snapshot, console or network down", label="scroll")(
    partial(_scroll, 1)
)
action(ReplayViewer[RunsDetail], "K", "Scroll the snapshot, console or network up", label="")(partial(_scroll, -1))
