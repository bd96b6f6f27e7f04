"""Stepping through a replay, marking it reviewed, and reporting a bug in it."""

from functools import partial
from typing import TYPE_CHECKING

from wayline.service.client.operations.replays import BUG_REPORT, REPLAY_REVIEW
from wayline.tui.actions import action, refusal_of
from wayline.tui.screens.runs.evidence import evidence_of
from wayline.tui.screens.runs.replay import ASPECTS, ReplayTab
from wayline.tui.screens.runs.sources import of_kind
from wayline.tui.screens.runs.view import RunsView
from wayline.tui.text import dotted, plain
from wayline.tui.widgets.dialogs import Choice, Dialog, ask, choose
from wayline.tui.widgets.picture import Picture
from wayline.tui.widgets.tabs import Tabbed
from wayline.tui.widgets.view import Part, is_shown

if TYPE_CHECKING:
    from wayline.tui.app import Shell

SCOPE = ReplayTab.scope


async def open_replay(shell: "Shell", execution_id: str) -> None:
    await shell.open("execution", execution_id)
    assert isinstance(shell.view, RunsView)
    await show_replay(shell.view)


def _no_replay(runs: Part) -> str | None:
    return None if any(it["kind"] == "REPLAY" for it in evidence_of(runs.current)) else "this run has no replay"


def _why_not(name: str, runs: Part) -> str | None:
    viewer = runs.query_one(ReplayTab)
    if not viewer.stored or viewer.stored["execution"]["id"] != runs.current["id"]:
        return _no_replay(runs) or "open its trace first, with v"
    if name == "report" and not is_shown(viewer):
        return "pick the action in its trace first, with v"
    return refusal_of(viewer.stored, name)


@action(
    "runs",
    "v",
    "View the replay",
    offered=lambda it: of_kind("execution")(it) and not it.query_one(ReplayTab).rows.has_focus,
    why_not=_no_replay,
    label="replay",
)
async def show_replay(runs: RunsView) -> None:
    await runs.query_one(ReplayTab).query_ancestor(Tabbed).switch("Replay")
    runs.focus_preview()


@action(
    "inbox",
    "enter",
    "Review the replay",
    offered=lambda it: it.current.get("kind") == "REPLAY_READY",
)
async def review_from_inbox(inbox: Part) -> None:
    await open_replay(inbox.shell, inbox.current["id"])


@action(
    "runs",
    "a",
    "Mark the replay reviewed",
    writes=True,
    offered=of_kind("execution"),
    why_not=partial(_why_not, "review"),
    label="reviewed",
)
async def mark_reviewed(runs: Part) -> None:
    await runs.client.mutate(REPLAY_REVIEW, id=runs.current["id"])
    runs.shell.say("Marked as reviewed. In Journeys, P promotes it to a monitor.")


@action(
    "runs",
    "b",
    "Report a bug at the replay's selected action",
    writes=True,
    offered=of_kind("execution"),
    why_not=partial(_why_not, "report"),
    label="bug",
)
async def report_bug(runs: Part) -> None:
    viewer = runs.query_one(ReplayTab)
    id, at, page = runs.current["id"], viewer.action, viewer.page
    elements = [Choice(it.selector, it.title, detail=plain(it.selector)) for it in (page.elements if page else ())]
    locator = await choose(runs.app, "Which element is wrong?", [Choice("", "No particular element"), *elements])
    if locator is None or not (description := await ask(runs.app, "What is wrong?")):
        return
    where = {"action": at and at.number, "locator": locator}
    await runs.client.mutate(BUG_REPORT, executionId=id, description=description, **where)
    runs.shell.say("Reported. Nothing was started: b on the journey's Tests tab fixes it.")


@action(SCOPE, "c", "Switch between page, console and network", label="console")
def next_aspect(viewer: ReplayTab) -> None:
    viewer.aspect = ASPECTS[(ASPECTS.index(viewer.aspect) + 1) % len(ASPECTS)]
    viewer.inspect()


@action(SCOPE, "z", "Zoom the screenshot", why_not=lambda it: None if it.screenshot else "there is no screenshot here")
async def zoom(viewer: ReplayTab) -> None:
    picture = Picture(viewer.picture.image)
    picture.styles.width = picture.styles.height = "auto"
    title = dotted(viewer.rows.selected["step"].title, viewer.page.url if viewer.page else None).plain
    await viewer.app.push_screen_wait(_Zoom(title, "esc close", picture))


class _Zoom(Dialog[None]):
    DEFAULT_CSS = "_Zoom > Vertical { width: 100%; height: 100%; align: center middle; }"
    BINDINGS = [("z,q,enter", "close")]


def _to_step(by: int, viewer: ReplayTab) -> None:
    rows = viewer.rows
    beyond = range(rows.index + by, len(rows.rows) if by > 0 else -1, by)
    rows.select(next((at for at in beyond if rows.rows[at]["id"].startswith("step")), rows.index))


def _scroll(by: int, viewer: ReplayTab) -> None:
    viewer.scroller.scroll_relative(y=by * max(viewer.scroller.size.height // 2, 1), animate=False)


action(SCOPE, "}", "Next Gherkin step", label="step")(partial(_to_step, 1))
action(SCOPE, "{", "Previous Gherkin step", label="")(partial(_to_step, -1))
action(SCOPE, "J", "Scroll the snapshot, console or network down", label="scroll")(partial(_scroll, 1))
action(SCOPE, "K", "Scroll the snapshot, console or network up", label="")(partial(_scroll, -1))
