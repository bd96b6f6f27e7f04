"""Run features in a browser here, with no server."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.core.errors import BadInput
from wayline.service.core.project.working_copy import REPORTS
from wayline.tui.cli.gate_options import clear_junit, jobs_option, junit_option
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import progress, say

if TYPE_CHECKING:
    from wayline.workers.suites.suite import Suite

_FOR_ANY_SUITE = {"suite_name", "tags", "out", "as_json"}
_FOR_FEATURES = {"paths", "pass_name", "cli_version", "shard", "junit_file"}


@click.command(epilog="Example: wayline test features/cart.feature --base-url http://127.0.0.1:8000/ --out reports")
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--suite", "suite_name", metavar="NAME", help="Run this suite under its own Cucumber runner instead.")
@click.option("--base-url", metavar="URL", help="The application's address, in place of the target's.")
@click.option("--target", "target_name", metavar="NAME", help="A [targets.NAME] of wayline.toml.")
@click.option("--tags", default="", metavar="EXPR", help='Only scenarios that match, as in "@smoke and not @slow".')
@click.option(
    "--pass",
    "pass_name",
    type=click.Choice(["gating", "wip"]),
    help="Run the scenarios without @wip, or those with it, and write reports to a folder of that name in --out.",
)
@click.option("--cli-version", metavar="VERSION", help="With --pass, the version under test, for the reports.")
@click.option("--reset-before", is_flag=True, help="Reset the target before the first scenario too.")
@click.option("--prove", "proving", is_flag=True, help="Then show that each scenario fails without its When steps.")
@click.option("--strict", is_flag=True, help="With --prove, also exit with 1 on a gap.")
@click.option("--fresh", is_flag=True, help="With --prove, replay even where an earlier verdict is kept.")
@jobs_option(default=1, help="Run N scenarios or journeys at once, unless the target has a reset.")
@click.option("--shard", metavar="I/N", help="Run only the I-th of N parts, as in 2/4.")
@click.option("--retries", type=click.IntRange(0, 10), default=0, metavar="N", help="Try a failure up to N times more.")
@junit_option
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="Write report.html, result.json and evidence here."
)
@click.option("--trace", is_flag=True, help="Also write Playwright traces to --out.")
@click.option("--headed", is_flag=True, help="Show the browser.")
@json_option
def command(
    paths: tuple[Path, ...],
    suite_name: str | None,
    base_url: str | None,
    target_name: str | None,
    tags: str,
    pass_name: str | None,
    cli_version: str | None,
    strict: bool,
    jobs: int,
    shard: str | None,
    retries: int,
    junit_file: Path | None,
    out: Path | None,
    as_json: bool,
    **flags: bool,
) -> None:
    """Run features in a browser here, with no server.

    PATHS are feature files or folders; by default user-journey-tests/features. Scenarios tagged @manual never run.
    With --pass, --out is by default user-journey-tests/reports. The wip pass exits with 0 whatever its scenarios do.
    """
    import asyncio

    from wayline.service.core.results.json_forms import execution_json
    from wayline.service.core.results.verdicts import EXIT_STATUS
    from wayline.tui.cli import suite_run
    from wayline.tui.cli.execution_report import ExecutionPrinter
    from wayline.workers.testing import local, sharing
    from wayline.workers.testing.reporters import junit, passes

    if flags["trace"] and not (out or pass_name):
        raise BadInput("--trace needs --out DIR")
    if (flags["fresh"] or strict) and not flags["proving"]:
        raise BadInput(f"{'--strict' if strict else '--fresh'} needs --prove")
    if retries and flags["proving"]:
        raise BadInput("--prove takes no --retries: the proof of a scenario that fails by chance would mean nothing")
    clear_junit(junit_file)
    suite = _find_suite(suite_name, paths) if suite_name else None
    root = suite.root if suite else local.find_root(paths)
    if pass_name:
        out = (out or root / REPORTS) / pass_name
        passes.clear_pass(out)
    batches = suite_run.suite_batches(suite, paths, tags) if suite else local.read_batches(root, paths, tags)
    if pass_name and not (batches := passes.batches_in(pass_name, batches)):
        _nothing_to_run(pass_name, as_json)
        return
    if shard:
        batches = sharing.batches_of(sharing.read_shard(shard), batches)
    printer = ExecutionPrinter(out, to_stderr=as_json)
    if suite:
        record = passes.start_pass(pass_name or suite.name, root, batches, cli_version, suite.read)
        result = suite_run.run_to_the_end(suite_run.run_and_record(suite, batches, tags, printer, record))
        proof = None
    else:
        from wayline.tui.cli.local_run import LocalRun

        target = local.choose_target(root, target_name, base_url)
        if flags["reset_before"] and not target.reset:
            raise BadInput('--reset-before needs a reset in the target, such as reset = { path = "/reset" }')
        if jobs > 1 and target.reset:
            cause = "The target has a reset, which would wipe other scenarios' data"
            progress(f"{cause}, so they run one at a time.", "yellow")
            jobs = 1
        record = passes.start_pass(pass_name or "wayline", root, batches, cli_version)
        result, proof = asyncio.run(LocalRun(root, target, printer, record, jobs, retries, **flags).run(batches))
    printer.sum_up(result)
    if flags["proving"]:
        printer.sum_up_proof(proof, strict=strict)
    if junit_file:
        junit.write_file(record, junit_file)
    if out and (batches or not suite):
        say(f"Wrote {passes.write_for_people(record, out)}", err=as_json)
    if pass_name and out:
        passes.write_pass(record, out)
        say(f"Wrote the {pass_name} pass's reports to {out}", err=as_json)
    if as_json:
        proved = {"proof": proof and proof.model_dump()} if flags["proving"] else {}
        print_json({**execution_json(result), **proved})
    if pass_name != "wip":
        is_unproven = proof and not (proof.holds_strictly if strict else proof.holds)
        sys.exit(1 if is_unproven else EXIT_STATUS[result.result])


def _find_suite(name: str, paths: tuple[Path, ...]) -> "Suite":
    """The suite of that name. Refuses the options that only Wayline's own browser could honour."""
    from wayline.workers.suites.suite import find_suite, suite_root

    suite = find_suite(suite_root(paths), name)
    context = click.get_current_context()
    allowed = _FOR_ANY_SUITE if suite.runner == "playwright" else _FOR_ANY_SUITE | _FOR_FEATURES
    for option in context.command.params:
        is_given = context.get_parameter_source(option.name or "") == click.core.ParameterSource.COMMANDLINE
        if is_given and context.params[option.name or ""] and option.name not in allowed:
            way_on = f"; use `wayline prove --suite {name}`" if option.name == "proving" else ""
            raise BadInput(f"the suite {name} runs under {suite.runner}, and takes no {option.opts[0]}{way_on}")
    return suite


def _nothing_to_run(pass_name: str, as_json: bool) -> None:
    from wayline.service.core.results.json_forms import execution_json
    from wayline.service.core.results.model import combine

    if pass_name == "gating":
        raise BadInput("no scenario to run in the gating pass: all are @wip or @manual")
    say("No scenario is @wip, so this pass has nothing to run.", err=as_json)
    if as_json:
        print_json(execution_json(combine([])))
