"""A proposal, as commands print it."""

from wayline.service.client.operations.proposals import ProposalDetail, ProposalRow
from wayline.tui.assertion_marks import assertion_marks
from wayline.tui.cli.output import print_diff, print_json, when
from wayline.tui.notation import short
from wayline.tui.printing import say

_CONTEXT = 8


def status_of(proposal: ProposalRow) -> str:
    return "conflict" if proposal["conflict"] else proposal["status"].lower()


def print_proposal(proposal: ProposalDetail, as_json: bool) -> None:
    if as_json:
        print_json(proposal)
        return
    change = f"{proposal['action'].lower()} {proposal['name']}"
    say(" · ".join([short(proposal["id"]), status_of(proposal), change, proposal["path"]]))
    say(f"By {proposal['author']}, {when(proposal['createdAt'])}" + (proposal["reason"] and f": {proposal['reason']}"))
    if proposal["reviewedBy"]:
        note = proposal["reviewNote"] and f": {proposal['reviewNote']}"
        say(f"{proposal['status'].capitalize()} by {proposal['reviewedBy']}, {when(proposal['reviewedAt'])}{note}")
    if proposal["supersededById"]:
        say(f"Superseded by {short(proposal['supersededById'])}")
    shown = {"context": _CONTEXT} if proposal["subject"] == "MONITOR" else {}
    print_diff(proposal["baseText"], proposal["text"], "", **shown)
    for text, warns in assertion_marks(proposal):
        say(text, "yellow" if warns else "green")
    if proposal["conflict"]:
        say("Changed meanwhile, so it cannot be accepted:", "red")
        print_diff(proposal["baseText"], proposal["currentText"], "", **shown)
    for journey in proposal["wouldGoStale"]:
        say(f"Would go stale: {journey['name']}", "yellow")
    for journey in proposal["waitingJourneys"]:
        say(f"Waiting on it: {journey['name']}")
