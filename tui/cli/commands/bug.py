"""Report bugs against replays, and fix them."""

import sys
from typing import TYPE_CHECKING

import click

from wayline.service.client.operation import Call, present
from wayline.service.client.operations.jobs import QueuedJob
from wayline.service.client.operations.replays import (
    BUG,
    BUG_DISMISS,
    BUG_FIX,
    BUG_MARK_FIXED,
    BUG_REPORT,
    BUGS,
    BugDetail,
)
from wayline.tui.cli import remote
from wayline.tui.cli.agent_jobs import model_option
from wayline.tui.cli.jobs import follow_job, require_success, wait_option
from wayline.tui.cli.output import json_option, print_json, when, words
from wayline.tui.cli.table import print_table
from wayline.tui.notation import short
from wayline.tui.printing import say

if TYPE_CHECKING:
    from wayline.service.client.client import Client


@click.group(help=__doc__, epilog="Example: wayline bug list")
def command() -> None:
    pass


@command.command("list", epilog='Example: wayline bug list --journey "Buy a product" --all')
@click.option("--journey", metavar="ID", help="Only this journey's.")
@click.option("--all", "closed_too", is_flag=True, help="Also the fixed and the dismissed.")
@json_option
def list_(journey: str | None, closed_too: bool, as_json: bool) -> None:
    """List open bugs, newest first."""
    bugs = remote.get_all(BUGS(journeyId=journey, closed=None if closed_too else False))
    if as_json:
        print_json(bugs)
        return
    rows = [(short(bug["id"]), _status(bug), bug["journey"]["name"], bug["description"][:200]) for bug in bugs]
    print_table(["id", "status", "journey", "description"], rows, empty="No bugs. `wayline bug report` files one.")


@command.command(epilog="Example: wayline bug show 3fa8")
@click.argument("id")
@json_option
def show(id: str, as_json: bool) -> None:
    """Show a bug, with where it was seen."""
    _print(remote.get(BUG(id=id)), as_json)


@command.command(epilog='Example: wayline bug report 9c1e "The total lacks delivery" --action 12')
@click.argument("execution")
@click.argument("description")
@click.option("--action", type=click.IntRange(1, 2**31 - 1), metavar="N", help="As `journey review` numbers them.")
@click.option("--locator", metavar="SELECTOR", help="The element that is wrong.")
@json_option
def report(execution: str, description: str, action: int | None, locator: str | None, as_json: bool) -> None:
    """File a bug against an execution's replay. It starts nothing."""
    filed = remote.mutate(BUG_REPORT(executionId=execution, description=description, action=action, locator=locator))
    _print(present(filed["bug"]), as_json)


@command.command(epilog="Example: wayline bug fix 3fa8")
@click.argument("id")
@model_option
@wait_option
@json_option
def fix(id: str, model: str | None, wait: bool, as_json: bool) -> None:
    """Have the agent fix it in the step definitions. It needs a model; `wayline pull` brings its changes."""
    _verify(BUG_FIX(id=id, model=model), id, wait, as_json)


@command.command("mark-fixed", epilog='Example: wayline bug mark-fixed 3fa8 --note "Deployed in 4.2"')
@click.argument("id")
@click.option("--note", default="", help="What was done.")
@wait_option
@json_option
def mark_fixed(id: str, note: str, wait: bool, as_json: bool) -> None:
    """Say that you fixed the application, or pushed better definitions. The test then verifies it."""
    _verify(BUG_MARK_FIXED(id=id, note=note), id, wait, as_json)


@command.command(epilog='Example: wayline bug dismiss 3fa8 --note "Works as meant"')
@click.argument("id")
@click.option("--note", default="", help="Why.")
@json_option
def dismiss(id: str, note: str, as_json: bool) -> None:
    """Close a bug with no fix."""
    _print(present(remote.mutate(BUG_DISMISS(id=id, note=note))["bug"]), as_json)


def _verify(call: Call[QueuedJob], id: str, wait: bool, as_json: bool) -> None:
    """Queues a job that tests a fix, and exits with 1 if the bug is then not fixed."""

    async def run(client: "Client") -> BugDetail:
        job = present((await client.mutate(call))["job"])
        if wait:
            require_success(await follow_job(client, job, as_json=as_json))
        return await client.get(BUG(id=id))

    bug = remote.with_client(run)
    if as_json:
        print_json(bug)
    elif not wait:
        say(f"Queued; `wayline job log {short(present(bug['job'])['id'])}` follows it.")
    sys.exit(1 if wait and bug["status"] != "FIXED" else 0)


def _status(bug: BugDetail) -> str:
    return words(bug["status"])


def _print(bug: BugDetail, as_json: bool) -> None:
    if as_json:
        print_json(bug)
        return
    say(f"Bug {short(bug['id'])} in {bug['journey']['name']}: {_status(bug)}")
    say(f"Reported by {bug['reportedBy']}, {when(bug['createdAt'])}\n\n{bug['description']}\n")
    facts = {
        "Scenario": bug["scenarioName"],
        "Step": bug["step"],
        "Action": bug["action"],
        "Element": bug["locator"],
        "Page": bug["pageUrl"],
        "Execution": bug["executionId"],
        "Fix failed": bug["fixFailure"],
        "Closed by": bug["closedBy"],
        "Note": bug["note"],
        "New replay": bug["replayId"],
    }
    for label, fact in facts.items():
        if fact:
            say(f"{label:11}{fact}")
