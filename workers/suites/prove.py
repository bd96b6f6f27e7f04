"""Proves a suite: runs it once as it stands, and then runs changed copies of the scenarios that passed."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from wayline.service.core.errors import BadInput
from wayline.service.core.project.waivers import Waiver, waiver_for
from wayline.service.core.results.model import FAULTLESS, ScenarioResult
from wayline.service.core.suites.case import Case, by_scenario
from wayline.service.core.suites.inquiry import Inquiry, place_of
from wayline.service.core.suites.judging import ScenarioJudge
from wayline.service.core.suites.outcomes import crashed
from wayline.service.core.suites.proof import ScenarioVerdict, SuiteProof
from wayline.service.core.suites.sources import digest
from wayline.workers.suites.adapters.adapter import Request
from wayline.workers.suites.definitions import SuiteDefinitions
from wayline.workers.suites.execute import Bench, SuiteExecution
from wayline.workers.suites.kept import keep_outcomes, kept_outcomes
from wayline.workers.suites.probing import Prober
from wayline.workers.suites.suite import Suite

_RULES = 1
"""The version of the way of reading a probe's result. Raising it has kept outcomes found again."""
_PROGRESS_SECONDS = 0.25

Progress = Callable[[str, int, int], None]
"""Hears what is being done, how much of it is done, and how much there is."""


@dataclass(frozen=True, slots=True)
class ProofOptions:
    jobs: int = 1
    fresh: bool = False
    waivers: Sequence[Waiver] = ()
    progress: Progress = lambda *_: None


async def prove_suite(suite: Suite, cases: Sequence[Case], options: ProofOptions | None = None) -> SuiteProof:
    """Judges the cases, the rows of an outline as one. Raises `Broken` if the runner does not work."""
    options = options or ProofOptions()
    if not cases:
        raise BadInput(f"the suite {suite.name} has no scenario to prove")
    scenarios = by_scenario(cases)
    async with AsyncExitStack() as stack:
        benches = [await stack.enter_async_context(Bench(suite)) for _ in range(options.jobs)]
        async with _reporting(options.progress, "Running the suite", len(cases), benches[0].reported_so_far):
            plain, definitions = await _run_and_read(suite, cases, benches[0])
        passing = [rows for scenario in scenarios if (rows := _rows_to_probe(scenario, plain))]
        inputs = digest([_RULES, suite.runner, suite.settings.model_dump(), definitions.sources.whole_digest()])
        # Where no definition can be read, a change to one would not be seen.
        may_keep = not options.fresh and any(map(definitions.used_by, passing))
        inquiry = Inquiry(passing, definitions.usage, inputs, kept_outcomes(suite.root) if may_keep else {})
        await _probe(inquiry, benches, plain, suite.timeout, options.progress)
    keep_outcomes(suite.root, inquiry.worth_keeping())
    judges = {row: judge for judge in inquiry.judges for row in judge.rows}
    verdicts = []
    for rows in scenarios:
        judge = next(filter(None, map(judges.get, rows)), None)
        verdict = _judged(judge) if judge else _not_probed(rows, plain)
        hashes = {"meaning": rows[0].source.scenario.meaning, "fingerprint": definitions.fingerprint(rows)}
        verdicts.append(_with_waiver(verdict.model_copy(update=hashes), options.waivers))
    errors = [str(error) for error in plain.result.outside_errors]
    return SuiteProof(scenarios=verdicts, weak_definitions=inquiry.weak_definitions(), errors=errors)


async def _run_and_read(suite: Suite, cases: Sequence[Case], bench: Bench) -> tuple[SuiteExecution, SuiteDefinitions]:
    """Reads the definitions while the suite runs as it stands."""
    reading = asyncio.create_task(asyncio.to_thread(SuiteDefinitions, suite, cases))
    try:
        return (await bench.run(Request(cases), suite.timeout)).unless_broken(), await reading
    finally:
        reading.cancel()


def _rows_to_probe(rows: list[Case], plain: SuiteExecution) -> list[Case]:
    """The rows that passed, unless one failed."""
    if _first_failure(rows, plain):
        return []
    return [row for row in rows if row in plain.by_case and plain.by_case[row].status == "passed"]


def _first_failure(rows: list[Case], plain: SuiteExecution) -> ScenarioResult | None:
    results = (plain.by_case[row] for row in rows if row in plain.by_case)
    return next((result for result in results if result.status not in FAULTLESS), None)


async def _probe(
    inquiry: Inquiry, benches: Sequence[Bench], plain: SuiteExecution, timeout: float, progress: Progress
) -> None:
    in_scenarios = sum(scenario.duration_ms for scenario in plain.result.scenarios)
    overhead = max(plain.result.duration_ms - in_scenarios, 0) / 1000
    known = inquiry.outcomes.known
    prober = Prober(benches, plain.by_case, inquiry.outcomes.record, overhead=overhead, timeout=timeout)
    for number, probes in enumerate(inquiry.rounds(), 1):
        decided = sum(judge.verdict is not None for judge in inquiry.judges)
        doing = f"{decided:,} of {len(inquiry.judges):,} scenarios judged; changed copies, round {number}"

        def done(before: int = len(known)) -> int:
            return len(known) - before + sum(bench.reported_so_far() for bench in benches)

        async with _reporting(progress, doing, len(probes), done):
            await prober.run(probes)


@asynccontextmanager
async def _reporting(progress: Progress, doing: str, total: int, done: Callable[[], int]) -> AsyncIterator[None]:
    async def report() -> None:
        while True:
            progress(doing, min(done(), total), total)
            await asyncio.sleep(_PROGRESS_SECONDS)

    reporter = asyncio.create_task(report())
    try:
        yield
    finally:
        reporter.cancel()


def _judged(judge: ScenarioJudge) -> ScenarioVerdict:
    kept = bool(judge.tried) and all(map(judge.outcomes.is_kept, judge.tried))
    place = place_of(judge.rows[0]).model_dump()
    return ScenarioVerdict(**place, verdict=judge.verdict or "inconclusive", reason=judge.reason, kept=kept)


def _not_probed(rows: list[Case], plain: SuiteExecution) -> ScenarioVerdict:
    place = place_of(rows[0]).model_dump()
    if failure := _first_failure(rows, plain):
        step = next((f" at «{step.text}»" for step in failure.steps if step.status not in FAULTLESS), "")
        cause = crashed(failure.error.message).detail if failure.error else failure.status
        return ScenarioVerdict(
            **place, verdict="inconclusive", reason=f"it fails as it stands{step}: {cause}", failing=True
        )
    return ScenarioVerdict(**place, verdict="not applicable", reason="its runner skips it or leaves it out")


def _with_waiver(verdict: ScenarioVerdict, waivers: Sequence[Waiver]) -> ScenarioVerdict:
    if verdict.failing or verdict.verdict not in {"unproven", "inconclusive"}:
        return verdict
    reason, lapsed = waiver_for(waivers, verdict.path, verdict.name, verdict.fingerprint)
    return verdict.model_copy(update={"waiver": reason, "waiver_lapsed": lapsed})
