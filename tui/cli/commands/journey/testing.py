"""The commands that execute a journey, and generate and show its test."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.executions import EXECUTION, ExecutionWithSteps
from wayline.service.client.operations.tests import (
    JOURNEY_GENERATE,
    JOURNEY_TEST,
    JOURNEY_WAIVE,
    TEST,
    GeneratedTestDetail,
)
from wayline.service.core.errors import NotFound
from wayline.tui.cli import remote
from wayline.tui.cli.agent_jobs import model_option
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.executions import execution_json, exit_status, hand_over_evidence, run_journey
from wayline.tui.cli.generated_tests import print_test
from wayline.tui.cli.jobs import follow_job, require_success, wait_option
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.suite_option import refuse_beside_suite, suite_option
from wayline.tui.notation import short
from wayline.tui.printing import progress, say

if TYPE_CHECKING:
    from wayline.service.client.client import Client


@click.command(epilog='Example: wayline journey run "Buy a product" --target staging --out evidence')
@journey_argument
@click.option("--target", metavar="NAME", help="A [targets.NAME] of the pushed wayline.toml.")
@suite_option
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Save a failure's evidence here.")
@wait_option
@json_option
def run(id: str, target: str | None, suite: str | None, out: Path | None, wait: bool, as_json: bool) -> None:
    """Run an approved journey in a browser or under your own suite, and follow its steps."""
    if suite:
        refuse_beside_suite(target=target, no_wait=not wait)

    async def execute(client: "Client") -> ExecutionWithSteps:
        if suite:
            from wayline.tui.cli.suite_journeys import open_in_suite

            execution = await (await open_in_suite(client, id, suite, "run", as_json)).run()
        else:
            execution = await run_journey(client, id, target, wait=wait, as_json=as_json)
        await hand_over_evidence(client, execution, out)
        return execution

    execution = remote.with_client(execute)
    if as_json:
        print_json(execution_json(execution))
    elif not wait:
        say(f"Queued {short(execution['id'])}; `wayline job log {short(present(execution['job'])['id'])}` follows it.")
    sys.exit(exit_status(execution))


@click.command(epilog='Example: wayline journey generate "Buy a product" --model rules')
@journey_argument
@model_option
@click.option("--target", metavar="NAME", help="A [targets.NAME] of the pushed wayline.toml.")
@suite_option
@click.option(
    "--test-only", is_flag=True, help="It is not to become a monitor, so it need not pass twice with no reset."
)
@wait_option
@json_option
def generate(
    id: str, model: str | None, target: str | None, suite: str | None, test_only: bool, wait: bool, as_json: bool
) -> None:
    """Generate an approved journey's test, and prove that it can fail.

    With --suite, nothing is written: the suite's own definitions are the test, if they pass and are proven.
    """
    if suite:
        refuse_beside_suite(model=model, target=target, no_wait=not wait)
        sys.exit(remote.with_client(lambda client: _generate_in_suite(client, id, suite, as_json)))

    async def queue_and_read(client: "Client") -> GeneratedTestDetail:
        queued = await client.mutate(JOURNEY_GENERATE(id=id, model=model, target=target, testOnly=test_only))
        if wait:
            require_success(await follow_job(client, present(queued["job"]), as_json=as_json))
        return await client.get(TEST(id=present(queued["test"])["id"]))

    test = remote.with_client(queue_and_read)
    if as_json:
        print_json(test)
    elif not wait:
        say(f"Queued; `wayline job log {short(present(test['job'])['id'])}` follows it.")
    elif test["status"] == "ACCEPTED":
        progress("`wayline pull` brings its files to the working copy.")
    sys.exit(1 if wait and test["status"] != "ACCEPTED" else 0)


async def _generate_in_suite(client: "Client", id: str, suite: str, as_json: bool) -> int:
    from wayline.tui.cli.suite_journeys import open_in_suite

    journey = await open_in_suite(client, id, suite, "generate", as_json)
    test = await journey.generate()
    if as_json:
        print_json(test)
    else:
        print_test(test)
    if test["status"] == "ACCEPTED":
        return 0
    execution = await client.get(EXECUTION(id=present(test["execution"])["id"]))
    return exit_status(execution) or 1


@click.command(epilog='Example: wayline journey test "Buy a product" --files')
@journey_argument
@click.option("--files", is_flag=True, help="Also print its feature, and the definitions that the agent wrote.")
@json_option
def test(id: str, files: bool, as_json: bool) -> None:
    """Show a journey's latest generated test, and how it met the gates."""
    journey = remote.get(JOURNEY_TEST(id=id))
    if not (test := journey["test"]):
        raise NotFound(f"{journey['name']!r} has no test yet; `wayline journey generate` makes one")
    if as_json:
        print_json(test)
        return
    print_test(test)
    if files:
        for path, text in test["texts"].items():
            say(f"\n{path}", "cyan")
            say(text.rstrip())


@click.command(epilog='Example: wayline journey waive "Renew a loan" "Get a reminder" --reason "By post"')
@journey_argument
@click.argument("scenario")
@click.option("--reason", required=True, metavar="TEXT", help="Why the scenario is accepted without proof.")
@json_option
def waive(id: str, scenario: str, reason: str, as_json: bool) -> None:
    """Accept a scenario that the proof blocks in a journey's test, with a reason."""
    test = present(remote.mutate(JOURNEY_WAIVE(id=id, scenario=scenario, reason=reason))["test"])
    if as_json:
        print_json(test)
    else:
        print_test(test)
        progress("`wayline pull` brings the waiver to the working copy.")
