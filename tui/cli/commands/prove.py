"""Find the scenarios and step definitions that cannot fail."""

import sys
from pathlib import Path

import click

from wayline.tui.cli.gate_options import jobs_option
from wayline.tui.cli.output import json_option, print_json


@click.command(epilog="Example: wayline prove features/checkout.feature --since origin/main")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--suite", "suite_name", metavar="NAME", help="A [suites.NAME] of wayline.toml, or a recognised runner.")
@click.option("--since", metavar="REF", help="Only what has changed since the branch left REF.")
@jobs_option(default=1, help="Start the runner N times at once. Their scenarios must not share data or ports.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Write proof.json here.")
@click.option("--fresh", is_flag=True, help="Try every change again, even where an earlier verdict is kept.")
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "github"]),
    default="text",
    help="github prints annotations for GitHub Actions.",
)
@json_option
def command(
    paths: tuple[Path, ...],
    suite_name: str | None,
    since: str | None,
    jobs: int,
    out: Path | None,
    fresh: bool,
    style: str,
    as_json: bool,
) -> None:
    """Find the scenarios and step definitions that cannot fail. Needs no server, and changes none of your files.

    Runs your suite under its own Cucumber runner, and then runs changed copies of the scenarios that passed: without
    their When steps, or with other values. Exits with 1 if a scenario passes all the same, or fails as it stands.
    For the features that Wayline runs itself, this is `wayline test --prove --strict`.
    """
    from wayline.service.core.suites.proof import PROOF_FILE
    from wayline.tui.cli import proof_report, proving, verdicts
    from wayline.workers.suites.prove import ProofOptions
    from wayline.workers.suites.suite import suite_root

    style = "json" if as_json else style
    if out:
        out.mkdir(parents=True, exist_ok=True)
        (out / PROOF_FILE).unlink(missing_ok=True)
    root = suite_root(paths)
    if not (suites := proving.suites_with(root, paths, suite_name)):
        sys.exit(_prove_own(root, paths, since, jobs, out, fresh, style))
    proof = proving.prove_suites(suites, paths, since, ProofOptions(jobs=jobs, fresh=fresh))
    if out:
        (out / PROOF_FILE).write_text(proof.model_dump_json(indent=2), "utf-8")
    if style == "json":
        print_json(proof.model_dump())
    elif style == "github":
        proof_report.annotate_proof(proof, root)
    else:
        proof_report.print_proof(proof)
    verdicts.hand_on(root, proof.scenarios)
    sys.exit(0 if proof.holds else 1)


def _prove_own(
    root: Path, paths: tuple[Path, ...], since: str | None, jobs: int, out: Path | None, fresh: bool, style: str
) -> int:
    from wayline.service.core.results.json_forms import execution_json
    from wayline.service.core.results.verdicts import EXIT_STATUS
    from wayline.tui.cli import own_proof, verdicts
    from wayline.tui.cli.execution_report import ExecutionPrinter

    printer = ExecutionPrinter(out, to_stderr=style != "text")
    result, proof = own_proof.prove_own(root, paths, printer, since=since, jobs=jobs, fresh=fresh)
    holds = bool(proof and proof.holds_strictly)
    if style == "json":
        print_json(own_proof.proof_json(root, paths, proof) | {"execution": execution_json(result)})
    elif style == "github":
        own_proof.annotate_own(result, proof, root)
    if proof:
        verdicts.hand_on(root, own_proof.verdicts_of(root, paths, proof))
    return EXIT_STATUS[result.result] or int(not holds)
