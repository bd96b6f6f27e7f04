"""`wayline prove` on the features that Wayline runs itself, where it is `wayline test --prove --strict`."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from wayline.service.core.gherkin.model import Scenario
from wayline.service.core.journeys.proof import Proof, ScenarioProof
from wayline.service.core.project.working_copy import PROJECT_FILE, STEP_DEFINITIONS, SUPPORT, WAIVERS
from wayline.service.core.results.model import ExecutionResult
from wayline.service.core.suites.proof import ScenarioVerdict
from wayline.service.host import git
from wayline.tui.cli.annotations import annotate
from wayline.tui.cli.execution_report import ExecutionPrinter
from wayline.tui.cli.local_run import LocalRun
from wayline.tui.printing import progress
from wayline.workers.testing import local
from wayline.workers.testing.reporters import passes


def prove_own(
    root: Path, paths: Sequence[Path], printer: ExecutionPrinter, *, since: str | None, jobs: int, fresh: bool
) -> tuple[ExecutionResult, Proof | None]:
    """There is a proof only if everything passed."""
    batches = local.read_batches(root, paths, "")
    if since is not None and not (batches := _changed(root, batches, since)):
        progress(f"No feature or definition has changed since {since}.")
        return ExecutionResult(), Proof()
    target = local.choose_target(root, None, None)
    record = passes.start_pass("wayline", root, batches)
    # A reset would wipe the data of scenarios that run at the same time.
    jobs = 1 if target.reset else jobs
    flags = {"reset_before": False, "proving": True, "fresh": fresh, "trace": False, "headed": False}
    result, proof = asyncio.run(LocalRun(root, target, printer, record, jobs, 0, **flags).run(batches))
    printer.sum_up(result)
    printer.sum_up_proof(proof, strict=True)
    return result, proof


def annotate_own(result: ExecutionResult, proof: Proof | None, root: Path) -> None:
    for failed in result.scenarios:
        if failed.verdict != "passed":
            annotate("error", root / failed.path, failed.line or 1, "FAILING", f"{failed.name}: {failed.error}")
    for scenario in proof.scenarios if proof else ():
        if scenario.blocks:
            title = scenario.verdict.upper() if scenario.lacks_proof else "GAP"
            annotate("error", root / scenario.path, scenario.line, title, scenario.fault)


def _changed(root: Path, batches: Sequence[local.Batch], ref: str) -> list[local.Batch]:
    """The features that a branch changed. After a change to any script, kept verdicts narrow the work instead."""
    changed = git.changed_since(root, git.branch_point(root, ref))
    if any(path.startswith((STEP_DEFINITIONS, SUPPORT, PROJECT_FILE, WAIVERS)) for path in changed):
        return list(batches)
    chosen = [([pickle for pickle in batch.pickles if pickle.path in changed], batch.journey) for batch in batches]
    return [local.Batch(pickles, journey) for pickles, journey in chosen if pickles]


def proof_json(root: Path, paths: Sequence[Path], proof: Proof | None) -> dict[str, object]:
    """The proof in the form that a suite's has, with one entry for an outline."""
    if not proof:
        return {"holds": False, "scenarios": [], "weakDefinitions": []}
    judged = _by_scenario(local.read_batches(root, paths, ""), proof)
    folded = proof.model_copy(update={"scenarios": [row for _, row in judged]})
    return folded.model_dump() | {"holds": proof.holds_strictly, "weakDefinitions": []}


def verdicts_of(root: Path, paths: Sequence[Path], proof: Proof) -> list[ScenarioVerdict]:
    """One verdict for each scenario outside a journey's feature."""
    batches = [batch for batch in local.read_batches(root, paths, "") if not batch.journey]
    verdicts = []
    for scenario, row in _by_scenario(batches, proof):
        place = {"path": row.path, "line": row.line, "name": row.name, "meaning": scenario.meaning}
        outcome = {"verdict": row.verdict, "reason": row.reason, "waiver": row.waiver}
        if row.gaps and not row.lacks_proof:
            outcome |= {"verdict": "unproven", "reason": f"{row.reason}, but it has a gap: {row.gaps[0]}"}
        verdicts.append(ScenarioVerdict.model_validate(place | outcome))
    return verdicts


def _by_scenario(batches: Sequence[local.Batch], proof: Proof) -> list[tuple[Scenario, ScenarioProof]]:
    """Each judged scenario with its proof. An outline has that of its worst row, under its own name and line."""
    judged = {(row.path, row.line): row for row in proof.scenarios}
    rows: dict[tuple[str, int], list[tuple[Scenario, ScenarioProof]]] = defaultdict(list)
    for pickle in (pickle for batch in batches for pickle in batch.pickles):
        if row := judged.get((pickle.path, pickle.line)):
            scenario = pickle.scenario
            named = row.model_copy(update={"name": scenario.name, "line": scenario.line})
            rows[pickle.path, scenario.line].append((scenario, named))
    return [max(pairs, key=lambda pair: (pair[1].blocks, pair[1].lacks_proof)) for pairs in rows.values()]
