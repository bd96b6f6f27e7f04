"""Editing, marking and proposing, and what can be done to a feature."""

from collections.abc import Callable
from textwrap import dedent

from wayline.service.client.operations import proposals, scenarios
from wayline.service.client.service import Data
from wayline.service.core.errors import Refused
from wayline.service.core.text import decode
from wayline.tui import editor
from wayline.tui.actions import action
from wayline.tui.diff import unified
from wayline.tui.gherkin import title_keyword
from wayline.tui.screens.proposals import names_of
from wayline.tui.screens.scenarios.view import ScenariosView
from wayline.tui.text import lines, words
from wayline.tui.widgets.dialogs import ask, choose, confirm, tell

SCOPE = ScenariosView.scope


def _feature(view: ScenariosView) -> Data:
    """The selected feature, or the selected scenario's."""
    feature: Data = view.current.get("feature", view.current)
    return feature


def _not_a_scenario(view: ScenariosView) -> str | None:
    return None if view.current["kind"] == "scenario" else "select a scenario, not its feature"


def _proposals_are_on(view: ScenariosView) -> bool:
    return bool(view.shell.viewer["scenarioProposalsEnabled"])


@action(SCOPE, "e", "Edit the feature in $EDITOR", writes=True, needs="edit")
async def edit(view: ScenariosView) -> None:
    path = view.current["path"]
    stale = names_of((await editor.edit_file(view.shell, path, view.current.get("line", 1)))["staleJourneys"])
    view.shell.say(f"Saved {path}. `wayline pull` brings it into your files.{stale and f' Now stale: {stale}.'}")


@action(SCOPE, "m", "Mark as implemented, or as not implemented", writes=True, needs="edit", why_not=_not_a_scenario)
async def mark(view: ScenariosView) -> None:
    wanted = not view.current["implemented"]
    async with view.showing({"implemented": wanted, "implementedMark": wanted}):
        await view.client.mutate(scenarios.SCENARIO_MARK, id=view.current["id"], implemented=wanted)


@action(SCOPE, "", "Take the mark away", writes=True, needs="edit", why_not=_not_a_scenario)
async def unmark(view: ScenariosView) -> None:
    await view.client.mutate(scenarios.SCENARIO_MARK, id=view.current["id"], implemented=None)


@action(
    SCOPE,
    "p",
    "Propose a change to the scenario",
    writes=True,
    needs="propose",
    why_not=_not_a_scenario,
    offered=_proposals_are_on,
)
async def propose_update(view: ScenariosView) -> None:
    await _propose(view, proposals.PROPOSE_UPDATE, dedent(view.current["text"]), scenario=view.current["id"])


@action(SCOPE, "n", "Propose a new scenario here", writes=True, needs="propose", offered=_proposals_are_on, label="new")
async def propose_create(view: ScenariosView) -> None:
    feature = _feature(view)
    start = f"{title_keyword(feature['language'])}: \n"
    await _propose(view, proposals.PROPOSE_CREATE, start, feature=feature["id"], rule=view.current.get("rule"))


@action(
    SCOPE,
    "",
    "Propose to delete the scenario",
    writes=True,
    needs="propose",
    why_not=_not_a_scenario,
    offered=_proposals_are_on,
)
async def propose_delete(view: ScenariosView) -> None:
    await _propose(view, proposals.PROPOSE_DELETE, None, scenario=view.current["id"])


@action(SCOPE, "space", "Fold or unfold the feature")
async def fold(view: ScenariosView) -> None:
    await _refold(view, lambda id: view.exceptions.symmetric_difference_update({id}))


@action(SCOPE, "Z", "Fold or unfold all features", label="")
async def fold_all(view: ScenariosView) -> None:
    view.all_folded = not view.all_folded
    await _refold(view, lambda _: view.exceptions.clear())


@action(SCOPE, "", "Set the feature's status", writes=True, needs="edit")
async def set_status(view: ScenariosView) -> None:
    id, statuses = _feature(view)["id"], {words(it): it for it in ("DRAFT", "IN_PROGRESS", "COMPLETED", "MERGED")}
    if status := await choose(view.app, f"Status of {view.current['path']}", statuses):
        await view.client.mutate(scenarios.FEATURE_SET_STATUS, id=id, status=status)
        view.shell.say(f"The feature is now {words(status)}.")


@action(SCOPE, "", "Freeze the feature's as-is text", writes=True, needs="edit")
async def freeze(view: ScenariosView) -> None:
    id = _feature(view)["id"]
    if await confirm(view.app, f"Freeze the as-is text of {view.current['path']}? This cannot be undone."):
        await view.client.mutate(scenarios.FEATURE_FREEZE, id=id)
        view.shell.say("Frozen. From now on, edits change only the to-be text.")


@action(SCOPE, "", "Compare the feature's as-is and to-be texts")
async def compare(view: ScenariosView) -> None:
    feature = await view.client.get(scenarios.FEATURE, id=_feature(view)["id"])
    if feature["asIsText"] == feature["text"]:
        raise Refused("they are the same" + ("" if feature["frozenAt"] else " until the feature is frozen and edited"))
    diff = unified(feature["asIsText"], feature["text"], min(view.app.size.width, 110) - 5)
    await tell(view.app, f"{feature['path']}: - as is, + to be", lines(diff))


async def _refold(view: ScenariosView, change: Callable[[str], None]) -> None:
    change(id := _feature(view)["id"])
    if (index := view.rows.index_of(id)) is not None:
        view.rows.select(index)
    view.reload()


async def _propose(view: ScenariosView, operation: str, text: str | None, **variables: object) -> None:
    if (reason := await ask(view.app, "Why do you propose it?", hint="Optional; reviewers see it")) is None:
        return

    async def submit(content: bytes) -> Data:
        return await view.client.mutate(operation, text=decode("proposal", content), reason=reason, **variables)

    made = await (submit(b"") if text is None else editor.edit(view.app, "proposal.feature", text.encode(), submit))
    await view.shell.open("proposal", made["proposal"]["id"])
    view.shell.say("Proposed. Nothing changes until it is accepted.")
