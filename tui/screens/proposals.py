"""Proposed changes, as diffs to accept or reject."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from textwrap import dedent
from typing import TYPE_CHECKING

from textual.content import Content
from typing_extensions import TypedDict

from wayline.service.client.operation import present
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.proposals import (
    PROPOSAL_ACCEPT,
    PROPOSAL_REJECT,
    PROPOSAL_REVERT,
    ProposalDetail,
)
from wayline.service.client.operations.schema_types import ProposalStatus
from wayline.service.client.operations.tui.journeys import StepProposal
from wayline.service.client.operations.tui.scenarios import (
    PROPOSAL_LIST,
    PROPOSAL_PREVIEW,
    ProposalLine,
    ProposalPreviewReply,
)
from wayline.service.core.errors import Refused
from wayline.service.core.kinds.events import events_about
from wayline.service.core.text import counted
from wayline.tui.actions import action
from wayline.tui.assertion_marks import assertion_marks
from wayline.tui.diff import hunks
from wayline.tui.replies import Named
from wayline.tui.text import GOOD, MUTED, WARN, dotted, heading, line, lines, plain, status, when, words, wrapped
from wayline.tui.widgets.dialogs import ask, confirm
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.pages import Page, read_page
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.split_view import SplitView
from wayline.tui.widgets.view import Link, view

if TYPE_CHECKING:
    from wayline.tui.app import Shell

_MOST_NAMED = 3


class ProposalFilter(TypedDict, total=False):
    status: ProposalStatus


class ProposalPage(Document[ProposalPreviewReply]):
    def __init__(self) -> None:
        super().__init__()
        self.side_by_side = False
        self.hunk_tops: list[int] = []

    async def on_resize(self) -> None:
        if self.current:
            await self.show(self.current)

    async def describe(self, proposal: ProposalPreviewReply) -> Content:
        width, base = max(self.size.width - 1, 30), dedent(proposal["baseText"])
        page, self.hunk_tops = wrapped(_facts(proposal), width), []
        changes = {"Proposed": proposal["text"]}
        if proposal["conflict"]:
            page += wrapped(lines([heading("When it was proposed"), plain(base.rstrip())]), width)
            changes = {"Now" if proposal["currentText"] else "Now (deleted)": proposal["currentText"]} | changes
        for title, text in changes.items():
            page += wrapped(heading(title), width)
            for hunk in hunks(base, dedent(text)):
                self.hunk_tops += [len(page)] * hunk.changed
                page += hunk.side_by_side(width) if self.side_by_side else hunk.unified(width)
        return lines(page)

    def go_to_hunk(self, direction: int) -> None:
        here = self.scroller.scroll_offset.y
        ahead = [top for top in self.hunk_tops[::direction] if (top - here) * direction > 0]
        if not ahead:
            raise Refused(f"there is no change {'below' if direction > 0 else 'above'}")
        self.scroller.scroll_to(y=ahead[0], animate=False, immediate=True)


@view
class ProposalsView(SplitView[ProposalLine, ProposalPreviewReply, ProposalFilter]):
    scope, title, key = "proposals", "Proposals", "4"
    kinds = ("proposal",)
    watches = events_about("proposal", "files", "journey")
    columns = (Column("Proposal"), Column("To", 6), Column("Status", 12))
    preview: ProposalPage

    @property
    def empty(self) -> str:  # type: ignore[override]
        if self.shell.viewer["scenarioProposalsEnabled"]:
            return "No proposals yet. Press 3, then p on a scenario to propose a change to it."
        return "No proposals. Those for scenarios are off until the service has WAYLINE_ENABLE_SCENARIO_PROPOSALS set."

    def cells(self, row: ProposalLine) -> Sequence[Content | str]:
        return row["name"], words(row["action"]), _state(row)

    def make_preview(self) -> ProposalPage:
        return ProposalPage()

    async def facets(self) -> Mapping[str, ProposalFilter]:
        states: list[ProposalStatus] = ["PENDING", "ACCEPTED", "REJECTED", "SUPERSEDED"]
        return {words(state): {"status": state} for state in states}

    async def first_page(self) -> Page[ProposalLine]:
        return await read_page(
            self.client, lambda: PROPOSAL_LIST(search=self.search, first=self.page_size, **self.filter)
        )

    async def fetch(self, kind: str, id: str) -> ProposalPreviewReply:
        return await self.client.get(PROPOSAL_PREVIEW(id=id))

    def permissions(self) -> Sequence[ActionState]:
        return self.subject["actions"]

    def links(self) -> Mapping[str, Link]:
        proposal = self.subject
        monitor_exists = proposal["subject"] == "MONITOR" and proposal["currentText"]
        direct = {
            "Its scenario": ("scenario", proposal["scenarioId"]),
            "Its monitor": ("monitor", proposal["name"] if monitor_exists else None),
            "The proposal that won": ("proposal", proposal["supersededById"]),
            "The proposal that it reverts": ("proposal", proposal["revertsId"]),
        }
        links = {label: (kind, id) for label, (kind, id) in direct.items() if id}
        journeys: list[Named] = [*proposal["waitingJourneys"], *proposal["wouldGoStale"]]
        return links | {f"Journey {journey['name']}": ("journey", journey["id"]) for journey in journeys}


async def accept(shell: "Shell", proposal: StepProposal, changed_assertions: int = 0) -> None:
    stale = names_of(proposal["wouldGoStale"])
    risk = stale and f"These journeys would go stale: {stale}."
    if changed_assertions:
        risk = f"It changes or removes {counted(changed_assertions, 'assertion')}."
    if not risk or await confirm(shell, f"Accept {proposal['name']}? {risk}"):
        await shell.client.mutate(PROPOSAL_ACCEPT(id=proposal["id"]))
        shell.say(f"Accepted {proposal['name']}. `wayline pull` brings it into your files.")


async def reject(shell: "Shell", proposal: Named) -> None:
    note = await ask(shell, f"Reject {proposal['name']}?", hint="Why, if you want to say. This cannot be undone.")
    if note is not None:
        await shell.client.mutate(PROPOSAL_REJECT(id=proposal["id"], note=note))
        shell.say(f"Rejected {proposal['name']}.")


def names_of(journeys: Sequence[Named]) -> str:
    more = f" and {len(journeys) - _MOST_NAMED:,} more" if len(journeys) > _MOST_NAMED else ""
    return ", ".join(journey["name"] for journey in journeys[:_MOST_NAMED]) + more


def _allowed(proposals: ProposalsView) -> bool:
    about_a_monitor = proposals.current is not None and proposals.current["subject"] == "MONITOR"
    return proposals.shell.viewer["scenarioProposalsEnabled"] or about_a_monitor


@action(ProposalsView, "a", "Accept the proposal", writes=True, needs="accept", offered=_allowed)
async def accept_selected(proposals: ProposalsView) -> None:
    await accept(proposals.shell, proposals.subject, len(proposals.subject["assertionChanges"]))


@action(ProposalsView, "x", "Reject the proposal", writes=True, needs="reject")
async def reject_selected(proposals: ProposalsView) -> None:
    await reject(proposals.shell, proposals.subject)


@action(ProposalsView, "v", "Side by side, or unified", label="split")
async def split(proposals: ProposalsView) -> None:
    proposals.preview.side_by_side = not proposals.preview.side_by_side
    await proposals.preview.show(proposals.subject)


action(ProposalsView, "}", "Next change", label="hunk")(lambda proposals: proposals.preview.go_to_hunk(1))
action(ProposalsView, "{", "Previous change", label="")(lambda proposals: proposals.preview.go_to_hunk(-1))


@action(ProposalsView, "", "Revert the accepted proposal, as a new one", writes=True, needs="revert", offered=_allowed)
async def revert(proposals: ProposalsView) -> None:
    id = proposals.subject["id"]
    if (reason := await ask(proposals.app, "Why revert it?", hint="Optional")) is not None:
        made = await proposals.client.mutate(PROPOSAL_REVERT(id=id, reason=reason))
        await proposals.shell.open("proposal", present(made["proposal"])["id"])
        proposals.shell.say("Proposed. Nothing changes until this is accepted.")


def _state(proposal: ProposalLine) -> Content:
    return status("conflict" if proposal["conflict"] else proposal["status"])


def _facts(proposal: ProposalDetail) -> Content:
    decision = (
        proposal["reviewedBy"]
        and f"{words(proposal['status']).capitalize()} by {proposal['reviewedBy']}. {proposal['reviewNote']}"
    )
    marks = groupby(assertion_marks(proposal), key=lambda mark: mark[1])
    stale, waiting = names_of(proposal["wouldGoStale"]), names_of(proposal["waitingJourneys"])
    conflict = "! It has changed since this was proposed, so this cannot be accepted."
    notes = [
        (proposal["reason"], ""),
        (decision, MUTED),
        *(("\n".join(text for text, _ in same), WARN if warns else GOOD) for warns, same in marks),
        (conflict if proposal["conflict"] else None, WARN),
        (stale and f"! Would go stale: {stale}", WARN),
        (waiting and f"Waiting on it: {waiting}", MUTED),
    ]
    return lines(
        [
            dotted(line(f"{words(proposal['action']).capitalize()} {proposal['name']}", "bold"), _state(proposal)),
            dotted(
                *(
                    line(fact, MUTED)
                    for fact in (proposal["path"], f"by {proposal['author']}", when(proposal["createdAt"]))
                )
            ),
            *(plain(f"\n{text}", style) for text, style in notes if text),
        ]
    )
