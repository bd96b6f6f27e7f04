"""The proof's rules: what a passing execution and a probe without the `When` steps say of each `Then`."""

from collections.abc import Sequence
from itertools import dropwhile

from wayline.service.core.journeys.proof import ProofVerdict, ThenProof, ThenVerdict
from wayline.service.core.results.model import ExecutionResult, ScenarioResult, StepResult

ACTS = "performs actions; a Then should only look, so move them to a When"
GLANCES = "judges absence with find or count, which do not wait; use waitFor with state: 'hidden' or count: 0"


def from_first_when(scenario: ScenarioResult) -> list[StepResult]:
    return list(dropwhile(lambda step: step.background or step.kind != "when", scenario.steps))


def worth_probing(passed: ScenarioResult) -> bool:
    return any(step.kind == "then" and not hollowness(step) for step in from_first_when(passed))


def of_thens(passed: ScenarioResult, probe: ExecutionResult | None) -> list[ThenProof]:
    return [_proof(step, *_judge(step, passed, probe)) for step in _thens(passed)]


def recall(passed: ScenarioResult, earlier: Sequence[ThenProof]) -> list[ThenProof]:
    """Kept verdicts, at the lines where their steps now stand."""
    return [_proof(step, then.verdict, then.detail) for step, then in zip(_thens(passed), earlier, strict=True)]


def of_scenario(passed: ScenarioResult, thens: Sequence[ThenProof]) -> tuple[ProofVerdict, str]:
    found = {then.verdict for then in thens}
    if "hollow" in found:
        return "unproven", "a Then checks nothing that it read from the page or a response"
    if not thens:
        return "unproven", "it has no Then"
    if not from_first_when(passed):
        return "not applicable", "there is no When to leave out"
    if "noticed" in found:
        return "proven", "it fails without its When steps"
    if "inconclusive" in found:
        return "inconclusive", "without its When steps it broke before a check could fail"
    if "blind" in found:
        return "unproven", "it passes without its When steps"
    return "unproven", "no Then follows its When steps"


def _thens(scenario: ScenarioResult) -> list[StepResult]:
    return [step for step in scenario.steps if step.kind == "then"]


def _proof(step: StepResult, verdict: ThenVerdict, detail: str) -> ThenProof:
    warnings = [text for text, count in ((ACTS, step.activity.actions), (GLANCES, step.activity.glances)) if count]
    return ThenProof(
        keyword=step.keyword, text=step.text, line=step.line, verdict=verdict, detail=detail, warnings=warnings
    )


def hollowness(step: StepResult) -> str | None:
    """Why a `Then` checks nothing, if that is so."""
    if not step.activity.checks:
        return "calls neither app.assert nor app.waitFor"
    return None if step.activity.reads else "asserts without reading the page or a response"


def _judge(step: StepResult, passed: ScenarioResult, probe: ExecutionResult | None) -> tuple[ThenVerdict, str]:
    if lack := hollowness(step):
        return "hollow", lack
    if probe is None or step not in from_first_when(passed):
        return "not applicable", "no When comes before it"
    again = next(probed for probed in probe.scenarios[-1].steps if probed.line == step.line)
    if again.status == "passed":
        return "blind", "passes without the When steps"
    if again.error is None:
        return "inconclusive", f"the replay ended before it: {_ending(probe)}"
    if again.error.cause != "check" or again.status != "failed":
        return "inconclusive", f"broke, but not at app.assert or app.waitFor: {again.error}"
    if not again.activity.reads:
        return "inconclusive", f"failed before it read the page or a response: {again.error}"
    return "noticed", again.error.message


def _ending(probe: ExecutionResult) -> str:
    errors = [step.error for step in probe.scenarios[-1].steps if step.error]
    return str(errors[-1] if errors else probe.error)
