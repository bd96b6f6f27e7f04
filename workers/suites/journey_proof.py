"""Proves a journey under a team's suite, and finds the steps that the suite does not define."""

from dataclasses import replace
from itertools import groupby

from wayline.service.core.errors import Broken
from wayline.service.core.journeys.proof import Proof, ScenarioProof
from wayline.service.core.results.model import ExecutionResult
from wayline.service.core.suites.proof import ScenarioVerdict
from wayline.service.core.suites.snippets import snippet_for
from wayline.workers.suites.definitions import SuiteDefinitions
from wayline.workers.suites.journey import Leg, SuiteJourney
from wayline.workers.suites.prove import ProofOptions, prove_suite

_BEST_FIRST = ("proven", "unproven", "inconclusive", "not applicable")


async def prove_journey(journey: SuiteJourney, options: ProofOptions) -> Proof:
    """Judges each scenario in the state that those before it leave."""
    cases = [journey.up_to(count) for count in range(1, len(journey.legs) + 1)]
    proof = await prove_suite(journey.suite, cases, options)
    faults = [*proof.errors, *(verdict.reason for verdict in proof.scenarios if verdict.failing)]
    if faults:
        raise Broken(f"the journey passed once, but not when the proof ran it again: {faults[0]}")
    judged = zip(journey.legs, proof.scenarios, strict=True)
    return Proof(scenarios=[_of_rows(list(rows)) for _, rows in groupby(judged, key=lambda pair: pair[0].position)])


def _of_rows(rows: list[tuple[Leg, ScenarioVerdict]]) -> ScenarioProof:
    """A row may rightly expect what was so already, so an outline has the verdict of its best row."""
    leg, best = min(rows, key=lambda pair: _BEST_FIRST.index(pair[1].verdict))
    return ScenarioProof(
        name=leg.source.scenario.name,
        path=leg.source.path,
        line=leg.source.scenario.line,
        verdict="inconclusive" if best.verdict == "not applicable" else best.verdict,
        reason=best.reason,
        fingerprint=best.fingerprint,
        inputs="",
    )


def add_snippets(journey: SuiteJourney, result: ExecutionResult) -> None:
    """Gives each undefined step a snippet. A runner may stop at the first, so the rest are looked for in the source."""
    reported = [step for scenario in result.scenarios for step in scenario.steps]
    if all(step.status != "undefined" for step in reported):
        return
    whole = journey.up_to(len(journey.legs))
    uses = SuiteDefinitions(journey.suite).usage.of(whole)
    is_readable = any(use.definition for use in uses)
    runner = journey.suite.found.runner if journey.suite.runner == "command" else journey.suite.runner
    for step, use in zip(reported, uses, strict=True):
        if step.status == "skipped" and is_readable and not use.definition:
            step.status = "undefined"
        if step.status == "undefined":
            step.snippet = snippet_for(replace(use.step, kind=use.kind), runner) or step.snippet
