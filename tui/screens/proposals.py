"""Proposed changes, as diffs to accept or reject."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from textwrap import dedent
from typing import TYPE_CHECKING

from textual.content import Content

from wayline.service.client.operations.proposals import PROPOSAL_ACCEPT, PROPOSAL_REJECT, PROPOSAL_REVERT
from wayline.service.client.operations.tui.scenarios import PROPOSAL_LIST, PROPOSAL_PREVIEW
from wayline.service.client.service import Data
from wayline.service.core.errors import Refused
from wayline.service.core.text import counted
from wayline.tui.actions import action
from wayline.tui.assertion_marks import assertion_marks
from wayline.tui.diff import hunks
from wayline.tui.text import GOOD, MUTED, WARN, dotted, heading, line, lines, plain, status, when, words, wrapped
from wayline.tui.widgets.dialogs import ask, confirm
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.split_view import Facets, SplitView
from wayline.tui.widgets.view import view

if TYPE_CHECKING:
    from wayline.tui.app import Shell

_MOST_NAMED = 3


class ProposalPage(Document):
    def __init__(self) -> None:
        super().__init__()
        self.side_by_side = False
        self.hunk_tops: list[int] = []

    async def on_resize(self) -> None:
        if self.current:
            await self.show(self.current)

    async def describe(self, proposal: Data) -> Content:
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
class ProposalsView(SplitView):
    scope, title, key = "proposals", "Proposals", "4"
    kinds, watches = ("proposal",), ("proposal.", "files.", "journey.")
    listing, detail = PROPOSAL_LIST, PROPOSAL_PREVIEW
    columns = (Column("Proposal"), Column("To", 6), Column("Status", 12))
    preview: ProposalPage

    @property
    def empty(self) -> str:  # type: ignore[override]
        if self.shell.viewer["scenarioProposalsEnabled"]:
            return "No proposals yet. Press 3, then p on a scenario to propose a change to it."
        return "No proposals. Those for scenarios are off until the service has WAYLINE_ENABLE_SCENARIO_PROPOSALS set."

    def cells(self, row: Data) -> Sequence[Content | str]:
        return row["name"], words(row["action"]), _state(row)

    def make_preview(self) -> ProposalPage:
        return ProposalPage()

    async def facets(self) -> Facets:
        return {words(it): ("status", it) for it in ("PENDING", "ACCEPTED", "REJECTED", "SUPERSEDED")}

    def links(self) -> Mapping[str, tuple[str, str]]:
        it = self.current
        direct = {
            "Its scenario": ("scenario", it["scenarioId"]),
            "Its monitor": ("monitor", it["subject"] == "MONITOR" and it["currentText"] and it["name"]),
            "The proposal that won": ("proposal", it["supersededById"]),
            "The proposal that it reverts": ("proposal", it["revertsId"]),
        }
        journeys = {f"Journey {j['name']}": ("journey", j["id"]) for j in it["waitingJourneys"] + it["wouldGoStale"]}
        return {label: link for label, link in direct.items() if link[1]} | journeys


async def accept(shell: "Shell", proposal: Data) -> None:
    stale = names_of(proposal["wouldGoStale"])
    risk = stale and f"These journeys would go stale: {stale}."
    if changes := proposal.get("assertionChanges"):
        risk = f"It changes or removes {counted(len(changes), 'assertion')}."
    if not risk or await confirm(shell, f"Accept {proposal['name']}? {risk}"):
        await shell.client.mutate(PROPOSAL_ACCEPT, id=proposal["id"])
        shell.say(f"Accepted {proposal['name']}. `wayline pull` brings it into your files.")


async def reject(shell: "Shell", proposal: Data) -> None:
    note = await ask(shell, f"Reject {proposal['name']}?", hint="Why, if you want to say. This cannot be undone.")
    if note is not None:
        await shell.client.mutate(PROPOSAL_REJECT, id=proposal["id"], note=note)
        shell.say(f"Rejected {proposal['name']}.")


def names_of(journeys: Sequence[Data]) -> str:
    more = f" and {len(journeys) - _MOST_NAMED:,} more" if len(journeys) > _MOST_NAMED else ""
    return ", ".join(it["name"] for it in journeys[:_MOST_NAMED]) + more


def _allowed(proposals: ProposalsView) -> bool:
    return bool(proposals.shell.viewer["scenarioProposalsEnabled"] or proposals.current.get("subject") == "MONITOR")


@action("proposals", "a", "Accept the proposal", writes=True, needs="accept", offered=_allowed)
async def accept_selected(proposals: ProposalsView) -> None:
    await accept(proposals.shell, proposals.current)


@action("proposals", "x", "Reject the proposal", writes=True, needs="reject")
async def reject_selected(proposals: ProposalsView) -> None:
    await reject(proposals.shell, proposals.current)


@action("proposals", "v", "Side by side, or unified", label="split")
async def split(proposals: ProposalsView) -> None:
    proposals.preview.side_by_side = not proposals.preview.side_by_side
    await proposals.preview.show(proposals.current)


action("proposals", "}", "Next change", label="hunk")(lambda it: it.preview.go_to_hunk(1))
action("proposals", "{", "Previous change", label="")(lambda it: it.preview.go_to_hunk(-1))


@action("proposals", "", "Revert the accepted proposal, as a new one", writes=True, needs="revert", offered=_allowed)
async def revert(proposals: ProposalsView) -> None:
    id = proposals.current["id"]
    if (reason := await ask(proposals.app, "Why revert it?", hint="Optional")) is not None:
        made = await proposals.client.mutate(PROPOSAL_REVERT, id=id, reason=reason)
        await proposals.shell.open("proposal", made["proposal"]["id"])
        proposals.shell.say("Proposed. Nothing changes until this is accepted.")


def _state(proposal: Data) -> Content:
    return status("conflict" if proposal["conflict"] else proposal["status"])


def _facts(it: Data) -> Content:
    review = it["reviewedBy"] and f"{words(it['status']).capitalize()} by {it['reviewedBy']}. {it['reviewNote']}"
    marks = groupby(assertion_marks(it), key=lambda mark: mark[1])
    notes = [
        (it["reason"], ""),
        (review, MUTED),
        *(("\n".join(text for text, _ in same), WARN if warns else GOOD) for warns, same in marks),
        (it["conflict"] and "! It has changed since this was proposed, so this cannot be accepted.", WARN),
        (it["wouldGoStale"] and f"! Would go stale: {names_of(it['wouldGoStale'])}", WARN),
        (it["waitingJourneys"] and f"Waiting on it: {names_of(it['waitingJourneys'])}", MUTED),
    ]
    return lines(
        [
            dotted(line(f"{words(it['action']).capitalize()} {it['name']}", "bold"), _state(it)),
            dotted(*(line(fact, MUTED) for fact in (it["path"], f"by {it['author']}", when(it["createdAt"])))),
            *(plain(f"\n{text}", style) for text, style in notes if text),
        ]
    )
