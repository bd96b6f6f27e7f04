"""Run features in a browser here, with no server."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.core.errors import BadInput
from wayline.tui.cli.output import json_option, print_json

if TYPE_CHECKING:
    from wayline.service.core.outcomes import ExecutionResult


@click.command(epilog="Example: wayline test features/cart.feature --base-url http://127.0.0.1:8000/ --out reports")
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--base-url", metavar="URL", help="The application's address, in place of the target's.")
@click.option("--target", "target_name", metavar="NAME", help="A [targets.NAME] of wayline.toml.")
@click.option("--tags", default="", metavar="EXPR", help='Only scenarios that match, as in "@smoke and not @slow".')
@click.option("--reset-before", is_flag=True, help="Reset the target before the first scenario too.")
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
    from wayline.tui.cli.execution_report import Report
    from wayline.workers.browser.chromium import Browser
    from wayline.workers.testing import local
    from wayline.workers.testing.executor import execute

    if trace and not out:
        raise BadInput("--trace needs --out DIR")
    root = local.find_root(paths)
    batches = local.read_batches(root, paths, tags)
    scripts = local.read_scripts(root)
    target = local.choose_target(root, target_name, base_url)
    if reset_before and not target.reset:
        raise BadInput('--reset-before needs a reset in the target, such as reset = { path = "/reset" }')
    report = Report(out, to_stderr=as_json)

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
                    reset_before=reset_before and not results,
                    trace=trace,
                )
                report.ended(execution.result, execution.traces)
                results.append(execution.result)
        return results

    result = combine(asyncio.run(run()))
    report.sum_up(result)
    if as_json:
        print_json(result.model_dump())
    sys.exit(EXIT_STATUS[result.result])
