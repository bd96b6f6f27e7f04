"""Run features in a browser here, with no server."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.core.errors import BadInput
from wayline.tui.cli.output import json_option, print_json

if TYPE_CHECKING:
    from wayline.service.core.outcomes import ExecutionResult
    from wayline.service.core.proof import Proof


@click.command(epilog="Example: wayline test features/cart.feature --base-url http://127.0.0.1:8000/ --out reports")
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--base-url", metavar="URL", help="The application's address, in place of the target's.")
@click.option("--target", "target_name", metavar="NAME", help="A [targets.NAME] of wayline.toml.")
@click.option("--tags", default="", metavar="EXPR", help='Only scenarios that match, as in "@smoke and not @slow".')
@click.option("--reset-before", is_flag=True, help="Reset the target before the first scenario too.")
@click.option("--prove", "proving", is_flag=True, help="Then show that each scenario fails without its When steps.")
@click.option("--fresh", is_flag=True, help="With --prove, replay even where an earlier verdict is kept.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Write result.json and evidence here.")
@click.option("--trace", is_flag=True, help="Also write Playwright traces to --out.")
@click.option("--headed", is_flag=True, help="Show the browser.")
@json_option
def command(
    paths: tuple[Path, ...],
    base_url: str | None,
    target_name: str | None,
    tags: str,
    reset_before: bool,
    proving: bool,
    fresh: bool,
    out: Path | None,
    trace: bool,
    headed: bool,
    as_json: bool,
) -> None:
    """Run features in a browser here, with no server.

    PATHS are feature files or folders; by default user-journey-tests/features. Scenarios tagged @manual never run.
    """
    import asyncio

    from wayline.service.core.outcomes import EXIT_STATUS, combine
    from wayline.service.core.proof import join
    from wayline.service.core.waivers import read_waivers
    from wayline.service.core.working_copy import WAIVERS
    from wayline.tui.cli.execution_report import Report
    from wayline.workers.browser.chromium import Browser
    from wayline.workers.testing import local, local_proof
    from wayline.workers.testing.executor import execute
    from wayline.workers.testing.proof import prove

    if trace and not out:
        raise BadInput("--trace needs --out DIR")
    if fresh and not proving:
        raise BadInput("--fresh needs --prove")
    root = local.find_root(paths)
    batches = local.read_batches(root, paths, tags)
    scripts = local.read_scripts(root)
    target = local.choose_target(root, target_name, base_url)
    if reset_before and not target.reset:
        raise BadInput('--reset-before needs a reset in the target, such as reset = { path = "/reset" }')
    report = Report(out, to_stderr=as_json)
    waivers = read_waivers(WAIVERS, local_proof.waivers_content(root)) if proving else []
    kept = local_proof.kept_verdicts(root) if proving and not fresh else {}
    proofs: list[Proof] = []

    async def run() -> "list[ExecutionResult]":
        results: list[ExecutionResult] = []
        async with Browser(headed=headed) as browser:
            for batch in batches:
                execution = await execute(
                    browser,
                    batch.pickles,
                    scripts,
                    target,
                    journey=batch.journey,
                    listener=report.hear,
                    reset_before=(reset_before or proving) and not results,
                    trace=trace,
                )
                report.ended(execution.result, execution.traces)
                results.append(execution.result)
                if proving and execution.result.result == "passed":
                    run = (browser, batch.pickles, scripts, target, execution)
                    proofs.append(
                        await prove(*run, journey=batch.journey, waivers=waivers, kept=kept, listener=report.judged)
                    )
                    local_proof.keep_verdicts(root, proofs[-1])
        return results

    result = combine(asyncio.run(run()))
    report.sum_up(result)
    proof = join(proofs) if proving and result.result == "passed" else None
    if proving:
        report.sum_up_proof(proof)
    if as_json:
        print_json(result.model_dump() | ({"proof": proof and proof.model_dump()} if proving else {}))
    sys.exit(1 if proof and not proof.holds else EXIT_STATUS[result.result])
