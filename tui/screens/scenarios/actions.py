"""Editing, marking and proposing, and what can be done to a feature."""

from collections.abc import Callable
from textwrap import dedent

from wayline.service.client.operation import Call, present
from wayline.service.client.operations import proposals, scenarios
from wayline.service.client.operations.proposals import ChangedProposal
from wayline.service.client.operations.schema_types import FeatureStatus
from wayline.service.client.operations.tui.scenarios import ScenarioPreviewReplyFeature
from wayline.service.core.errors import Refused
from wayline.service.core.text import decode
from wayline.tui import editor
from wayline.tui.actions import action
from wayline.tui.diff import unified
from wayline.tui.gherkin import title_keyword
from wayline.tui.screens.proposals import names_of
from wayline.tui.screens.scenarios.view import FullFeature, FullScenario, ScenariosView
from wayline.tui.text import lines, words
from wayline.tui.widgets.dialogs import ask, choose, confirm, tell


def _feature(view: ScenariosView) -> FullFeature | ScenarioPreviewReplyFeature:
    """The selected feature, or the selected scenario's."""
    subject = view.subject
    return subject if subject["kind"] == "feature" else subject["feature"]


def _scenario(view: ScenariosView) -> FullScenario:
    """The selected scenario, for an action that is blocked on a feature."""
    subject = view.subject
    assert subject["kind"] == "scenario"
    return subject


def _not_a_scenario(view: ScenariosView) -> str | None:
    return None if view.subject["kind"] == "scenario" else "select a scenario, not its feature"


def _proposals_are_on(view: ScenariosView) -> bool:
    return bool(view.shell.viewer["scenarioProposalsEnabled"])


@action(ScenariosView, "e", "Edit the feature in $EDITOR", writes=True, needs="edit")
async def edit(view: ScenariosView) -> None:
    subject = view.subject
    path = subject["path"]
    written = await editor.edit_file(view.shell, path, subject["line"] if subject["kind"] == "scenario" else 1)
    stale = names_of(written["staleJourneys"])
    view.shell.say(f"Saved {path}. `wayline pull` brings it into your files.{stale and f' Now stale: {stale}.'}")


@action(
    ScenariosView, "m", "Mark as implemented, or as not implemented", writes=True, needs="edit", why_not=_not_a_scenario
)
async def mark(view: ScenariosView) -> None:
    scenario = _scenario(view)
    wanted = not scenario["implemented"]
    marked: FullScenario = {**scenario, "implemented": wanted, "implementedMark": wanted}
    async with view.showing(marked):
        await view.client.mutate(scenarios.SCENARIO_MARK(id=view.subject["id"], implemented=wanted))


@action(ScenariosView, "", "Take the mark away", writes=True, needs="edit", why_not=_not_a_scenario)
async def unmark(view: ScenariosView) -> None:
    await view.client.mutate(scenarios.SCENARIO_MARK(id=view.subject["id"], implemented=None))


@action(
    ScenariosView,
    "p",
    "Propose a change to the scenario",
    writes=True,
    needs="propose",
    why_not=_not_a_scenario,
    offered=_proposals_are_on,
)
async def propose_update(view: ScenariosView) -> None:
    scenario = _scenario(view)
    await _propose(
        view,
        dedent(scenario["text"]),
        lambda text, reason: proposals.PROPOSE_UPDATE(scenario=scenario["id"], text=text, reason=reason),
    )


@action(
    ScenariosView,
    "n",
    "Propose a new scenario here",
    writes=True,
    needs="propose",
    offered=_proposals_are_on,
    label="new",
)
async def propose_create(view: ScenariosView) -> None:
    feature = _feature(view)
    start = f"{title_keyword(feature['language'])}: \n"
    subject = view.subject
    rule = subject["rule"] if subject["kind"] == "scenario" else None
    await _propose(
        view,
        start,
        lambda text, reason: proposals.PROPOSE_CREATE(feature=feature["id"], rule=rule, text=text, reason=reason),
    )


@action(
    ScenariosView,
    "",
    "Propose to delete the scenario",
    writes=True,
    needs="propose",
    why_not=_not_a_scenario,
    offered=_proposals_are_on,
)
async def propose_delete(view: ScenariosView) -> None:
    id = view.subject["id"]
    await _propose(view, None, lambda _, reason: proposals.PROPOSE_DELETE(scenario=id, reason=reason))


@action(ScenariosView, "space", "Fold or unfold the feature")
async def fold(view: ScenariosView) -> None:
    await _refold(view, lambda id: view.exceptions.symmetric_difference_update({id}))


@action(ScenariosView, "Z", "Fold or unfold all features", label="")
async def fold_all(view: ScenariosView) -> None:
    view.all_folded = not view.all_folded
    await _refold(view, lambda _: view.exceptions.clear())


@action(ScenariosView, "", "Set the feature's status", writes=True, needs="edit")
async def set_status(view: ScenariosView) -> None:
    id = _feature(view)["id"]
    states: list[FeatureStatus] = ["DRAFT", "IN_PROGRESS", "COMPLETED", "MERGED"]
    statuses = {words(state): state for state in states}
    if status := await choose(view.app, f"Status of {view.subject['path']}", statuses):
        await view.client.mutate(scenarios.FEATURE_SET_STATUS(id=id, status=status))
        view.shell.say(f"The feature is now {words(status)}.")


@action(ScenariosView, "", "Freeze the feature's as-is text", writes=True, needs="edit")
async def freeze(view: ScenariosView) -> None:
    id = _feature(view)["id"]
    if await confirm(view.app, f"Freeze the as-is text of {view.subject['path']}? This cannot be undone."):
        await view.client.mutate(scenarios.FEATURE_FREEZE(id=id))
        view.shell.say("Frozen. From now on, edits change only the to-be text.")


@action(ScenariosView, "", "Compare the feature's as-is and to-be texts")
async def compare(view: ScenariosView) -> None:
    feature = await view.client.get(scenarios.FEATURE(id=_feature(view)["id"]))
    if feature["asIsText"] == feature["text"]:
        raise Refused("they are the same" + ("" if feature["frozenAt"] else " until the feature is frozen and edited"))
    diff = unified(feature["asIsText"], feature["text"], min(view.app.size.width, 110) - 5)
    await tell(view.app, f"{feature['path']}: - as is, + to be", lines(diff))


async def _refold(view: ScenariosView, change: Callable[[str], None]) -> None:
    change(id := _feature(view)["id"])
    if (index := view.rows.index_of(id)) is not None:
        view.rows.select(index)
    view.reload()


async def _propose(
    view: ScenariosView, text: str | None, call_for: Callable[[str, str], Call[ChangedProposal]]
) -> None:
    """Sends what `call_for` makes of the edited text and a reason. Without a `text`, no editor opens."""
    if (reason := await ask(view.app, "Why do you propose it?", hint="Optional; reviewers see it")) is None:
        return

    async def submit(content: bytes) -> ChangedProposal:
        return await view.client.mutate(call_for(decode("proposal", content), reason))

    made = await (submit(b"") if text is None else editor.edit(view.shell, "proposal.feature", text.encode(), submit))
    await view.shell.open("proposal", present(made["proposal"])["id"])
    view.shell.say("Proposed. Nothing changes until it is accepted.")
