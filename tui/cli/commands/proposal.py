"""Propose changes to scenarios and monitors, and accept or reject them."""

from collections.abc import Callable
from typing import BinaryIO

import click

from wayline.service.client.operation import Call, present
from wayline.service.client.operations.proposals import (
    PROPOSAL,
    PROPOSAL_ACCEPT,
    PROPOSAL_REJECT,
    PROPOSAL_REVERT,
    PROPOSALS,
    PROPOSE_CREATE,
    PROPOSE_DELETE,
    PROPOSE_MONITOR,
    PROPOSE_UPDATE,
    ChangedProposal,
)
from wayline.service.client.operations.schema_types import ProposalStatus
from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.text import decode
from wayline.tui.cli import remote
from wayline.tui.cli.files import read_given
from wayline.tui.cli.output import F, as_enum, json_option, print_json
from wayline.tui.cli.proposals import print_proposal, status_of
from wayline.tui.cli.table import print_table
from wayline.tui.cli.transfer import say_write_summary
from wayline.tui.notation import short
from wayline.tui.printing import say


def _block_option(command: F) -> F:
    help = "One scenario in the feature's language, with its tags; - for standard input."
    return click.option("--file", type=click.File("rb"), required=True, metavar="BLOCK", help=help)(command)


def _reason_option(command: F) -> F:
    return click.option("--reason", default="", help="Why, for whoever reviews it.")(command)


@click.group(epilog="Example: wayline proposal update 3fa8 --file block.feature")
def command() -> None:
    """Propose changes, and accept or reject them. Nothing in a file changes until a person accepts.

    Scenario proposals need a service that runs with WAYLINE_ENABLE_SCENARIO_PROPOSALS=true.
    """


@command.command(epilog="Example: wayline proposal create features/cart.feature --file block.feature")
@click.argument("feature")
@_block_option
@click.option("--rule", help="The Rule to put it under.")
@_reason_option
@json_option
def create(feature: str, file: BinaryIO, rule: str | None, reason: str, as_json: bool) -> None:
    """Propose a new scenario for FEATURE: an id, path or name. It would land as @wip."""
    _propose(file, as_json, lambda text: PROPOSE_CREATE(feature=feature, text=text, rule=rule, reason=reason))


@command.command(epilog="Example: wayline proposal update 3fa8 --file block.feature")
@click.argument("scenario")
@_block_option
@_reason_option
@json_option
def update(scenario: str, file: BinaryIO, reason: str, as_json: bool) -> None:
    """Propose new text for a scenario."""
    _propose(file, as_json, lambda text: PROPOSE_UPDATE(scenario=scenario, text=text, reason=reason))


@command.command(epilog='Example: wayline proposal delete 3fa8 --reason "Gift wrap was dropped"')
@click.argument("scenario")
@_reason_option
@json_option
def delete(scenario: str, reason: str, as_json: bool) -> None:
    """Propose to delete a scenario."""
    print_proposal(present(remote.mutate(PROPOSE_DELETE(scenario=scenario, reason=reason))["proposal"]), as_json)


@command.command(epilog="Example: wayline proposal monitor monitors/checkout.toml")
@click.argument("file", type=click.File("rb"))
@_reason_option
@json_option
def monitor(file: BinaryIO, reason: str, as_json: bool) -> None:
    """Propose a monitor file: an update if a monitor has its name, or else a new one."""
    _propose(file, as_json, lambda text: PROPOSE_MONITOR(text=text, reason=reason))


@command.command("list", epilog="Example: wayline proposal list --status pending")
@click.option("--status", type=click.Choice(["pending", "accepted", "rejected", "superseded"], False), callback=as_enum)
@json_option
def list_(status: ProposalStatus | None, as_json: bool) -> None:
    """List proposals, newest first."""
    proposals = remote.get_all(PROPOSALS(status=status))
    if as_json:
        print_json(proposals)
        return
    rows = [
        (
            short(proposal["id"]),
            status_of(proposal),
            proposal["action"].lower(),
            proposal["name"],
            proposal["author"],
            proposal["path"],
        )
        for proposal in proposals
    ]
    print_table(["id", "status", "action", "name", "by", "file"], rows, empty="No proposals here.")


@command.command(epilog="Example: wayline proposal show 9c1d")
@click.argument("id")
@json_option
def show(id: str, as_json: bool) -> None:
    """Show a proposal's diff, its reason, what would go stale, and the assertions that it changes."""
    print_proposal(remote.get(PROPOSAL(id=id)), as_json)


@command.command(epilog="Example: wayline proposal accept 9c1d && wayline pull")
@click.argument("id")
@json_option
def accept(id: str, as_json: bool) -> None:
    """Accept a proposal. `wayline pull` then brings the change into your files."""
    accepted = remote.mutate(PROPOSAL_ACCEPT(id=id))
    proposal = present(accepted["proposal"])
    summary = present(accepted["report"])
    if as_json:
        print_json({**proposal, **summary})
        return
    say(f"Accepted. `wayline pull` brings the change into {proposal['path']}.", "green")
    say_write_summary(summary)


@command.command(epilog='Example: wayline proposal reject 9c1d --note "Covered by checkout.feature"')
@click.argument("id")
@click.option("--note", default="", help="Why, for its author.")
@json_option
def reject(id: str, note: str, as_json: bool) -> None:
    """Reject a proposal."""
    print_proposal(present(remote.mutate(PROPOSAL_REJECT(id=id, note=note))["proposal"]), as_json)


@command.command(epilog="Example: wayline proposal revert 9c1d")
@click.argument("id")
@_reason_option
@json_option
def revert(id: str, reason: str, as_json: bool) -> None:
    """Make a new proposal that takes an accepted one back."""
    print_proposal(present(remote.mutate(PROPOSAL_REVERT(id=id, reason=reason))["proposal"]), as_json)


def _propose(file: BinaryIO, as_json: bool, proposing: Callable[[str], Call[ChangedProposal]]) -> None:
    """Proposes the text of a file, and prints the proposal. Problems in the text are given the file's name."""
    text = decode(file.name, read_given(file))
    try:
        payload = remote.mutate(proposing(text))
    except BadFiles as error:
        raise BadFiles(
            Problem(file.name, found.message, found.line, found.column) for found in error.problems
        ) from None
    print_proposal(present(payload["proposal"]), as_json)
