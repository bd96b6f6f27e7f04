"""The commands that take a journey's test to production: the review of its replay, and its promotion."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.executions import EXECUTION
from wayline.service.client.operations.jobs import JobRow
from wayline.service.client.operations.journeys import JOURNEY
from wayline.service.client.operations.replays import JOURNEY_PROMOTE, JOURNEY_REPLAY, REPLAY_OPEN, REPLAY_REVIEW
from wayline.service.core.errors import NotFound
from wayline.tui.cli import remote
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.executions import hand_over_evidence
from wayline.tui.cli.jobs import wait_option
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.promotions import follow_promotion, promotion_options, selector_of
from wayline.tui.cli.suite_option import refuse_beside_suite, suite_option
from wayline.tui.notation import short
from wayline.tui.printing import progress, say

if TYPE_CHECKING:
    from wayline.service.client.client import Client
    from wayline.service.core.traces.model import Replay


@click.command(epilog='Example: wayline journey review "Buy a product" --out trace')
@journey_argument
@click.option("--execution", metavar="ID", help="Another traced run than the one that is up for review.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Save Playwright's traces here.")
@click.option("--mark-reviewed", is_flag=True, help="Say that the replay, which you have opened, is right.")
@json_option
def review(id: str, execution: str | None, out: Path | None, mark_reviewed: bool, as_json: bool) -> None:
    """Read a journey's replay action by action, and mark it reviewed.

    The Replay tab of `wayline tui runs` also shows each action's screenshot and page.
    """

    async def open_or_mark(client: "Client") -> None:
        execution_id = execution or await _up_for_review(client, id)
        if mark_reviewed:
            await _mark(client, execution_id, as_json)
        else:
            await _open(client, execution_id, as_json)
        if out:
            await hand_over_evidence(client, await client.get(EXECUTION(id=execution_id)), out)

    remote.with_client(open_or_mark)


async def _up_for_review(client: "Client", id: str) -> str:
    if not (replay := await client.get(JOURNEY_REPLAY(id=id))):
        journey = await client.get(JOURNEY(id=id))
        remedy = "`wayline journey generate` makes one" if journey["status"] == "APPROVED" else "approve it first"
        raise NotFound(f"{journey['name']!r} has no passing replay of an approved version; {remedy}")
    return replay["execution"]["id"]


async def _mark(client: "Client", execution_id: str, as_json: bool) -> None:
    marked = (await client.mutate(REPLAY_REVIEW(id=execution_id)))["replay"]
    if as_json:
        print_json(marked)
    else:
        say("Marked as reviewed.")


async def _open(client: "Client", execution_id: str, as_json: bool) -> None:
    from wayline.service.core.traces.model import Replay

    opened = present((await client.mutate(REPLAY_OPEN(id=execution_id)))["replay"])
    replay = Replay.model_validate_json(await client.download(opened["evidence"]["url"]))
    if as_json:
        print_json({**opened, **replay.model_dump(include={"steps", "pages"})})
        return
    _print_replay(replay)
    ending = f"Reviewed by {opened['reviewedBy']}." if opened["reviewedBy"] else "If it is right, add --mark-reviewed."
    report = f"wayline bug report {short(opened['execution']['id'])} TEXT --action NUMBER"
    progress(f"\n{ending} To report a bug: {report}")


def _print_replay(replay: "Replay") -> None:
    scenario = None
    for step in replay.steps:
        if step.scenario and step.scenario != scenario:
            scenario = step.scenario
            say(scenario)
        say(f"  {step.title}")
        for action in step.actions:
            say(f"  {action.number:4}  {action.title}", "cyan")
            for trouble in action.troubles:
                say(f"          {trouble}", "yellow")


@click.command(
    epilog='Example: wayline journey promote "Buy a product" --target live --interval 10m --selector zone=eu'
)
@journey_argument
@promotion_options
@suite_option
@click.option("--dry-run", is_flag=True, help="Rehearse it and list what it types and writes, but make no monitor.")
@wait_option
@json_option
def promote(
    id: str,
    target: str | None,
    suite: str | None,
    interval: str | None,
    timeout: str | None,
    selector: tuple[str, ...],
    name: str | None,
    owner: str | None,
    dry_run: bool,
    wait: bool,
    as_json: bool,
) -> None:
    """Compile a journey's accepted test into a monitor, and deploy it.

    The monitor must first pass twice, with no reset between, on the test's own target. Its file is also written to
    monitors/ in this working copy. Promoting again updates the monitor, and keeps the settings that are not given.
    """
    labels = selector_of(selector)
    if suite:
        refuse_beside_suite(target=target, no_wait=not wait)
        given = {"name": name, "interval": interval, "timeout": timeout, "selector": labels, "owner": owner}
        options = given | {"dry_run": dry_run}
        sys.exit(remote.with_client(lambda client: _promote_in_suite(client, id, suite, options, as_json)))
    call = JOURNEY_PROMOTE(
        id=id,
        target=target,
        interval=interval,
        timeout=timeout,
        selector=labels,
        name=name,
        owner=owner,
        dryRun=dry_run,
    )
    job = present(remote.mutate(call)["job"])
    if wait:
        sys.exit(remote.with_client(lambda client: _follow_promotion(client, job, as_json)))
    if as_json:
        print_json({"job": job})
    else:
        say(f"Queued; `wayline job log {short(job['id'])}` follows it, and `wayline pull` brings its file.")


async def _promote_in_suite(client: "Client", id: str, suite: str, options: Mapping[str, object], as_json: bool) -> int:
    from wayline.tui.cli.suite_journeys import promote_in_suite

    return _conclude(await promote_in_suite(client, id, suite, options, as_json), as_json)


async def _follow_promotion(client: "Client", job: JobRow, as_json: bool) -> int:
    return _conclude(await follow_promotion(client, job, as_json), as_json)


def _conclude(outcome: Mapping[str, object], as_json: bool) -> int:
    """Gives the exit status."""
    if as_json:
        print_json(outcome)
    return 1 if "cause" in outcome else 0
