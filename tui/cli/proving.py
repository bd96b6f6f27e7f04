"""What `wayline prove` proves, and how: a team's suites under their own runners, or Wayline's own features."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wayline.service.core.errors import BadInput
from wayline.service.core.project.waivers import read_waivers
from wayline.service.core.project.working_copy import STEP_DEFINITIONS, WAIVERS
from wayline.service.core.suites.case import Case
from wayline.service.core.suites.proof import SuiteProof, join
from wayline.service.host import disk
from wayline.tui.cli.progress_bar import progress_bar
from wayline.tui.cli.suite_run import run_to_the_end
from wayline.tui.printing import progress
from wayline.workers.suites.prove import ProofOptions, prove_suite
from wayline.workers.suites.since import changed_since
from wayline.workers.suites.suite import Suite, find_suites, no_suite
from wayline.workers.testing.local_proof import waivers_content


def suites_with(root: Path, paths: Sequence[Path], name: str | None) -> list[Suite]:
    """The suites that have features in `paths`. There are none where the features are Wayline's own to run."""
    suites = [suite for suite in find_suites(root, name) if suite.features_in(paths)]
    if name and not suites:
        where = f" in {', '.join(map(str, paths))}" if paths else ""
        raise BadInput(f"the suite {name} has no feature{where}, and only scenarios can be proven")
    settings = disk.project_file(root)
    if not (suites or settings.target or settings.targets or (root / STEP_DEFINITIONS).is_dir()):
        raise no_suite(root, paths)
    return suites


def prove_suites(
    suites: Sequence[Suite], paths: Sequence[Path], since: str | None, options: ProofOptions
) -> SuiteProof:
    proofs = []
    for suite in suites:
        # A branch that changed only what the runner's settings leave out has nothing to prove.
        tags = suite.found.tags if since is not None and not suite.settings.command else ""
        cases = [Case.of(pickle) for pickle in suite.pickles(paths, tags)]
        if since is not None and not (cases := changed_since(suite, cases, since)):
            progress(f"No scenario or definition of the suite {suite.name} has changed since {since}.")
            continue
        waivers = read_waivers(WAIVERS, waivers_content(suite.root))
        with progress_bar() as show:
            proofs.append(run_to_the_end(prove_suite(suite, cases, replace(options, waivers=waivers, progress=show))))
    return join(proofs)
