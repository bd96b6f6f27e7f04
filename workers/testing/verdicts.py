"""The proof's rules: what a passing execution and a probe without the `When` steps say of each `Then`."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile

from wayline.service.core.journeys.proof import Gap, ProofVerdict, ThenProof, ThenVerdict
from wayline.service.core.results.model import ScenarioResult, StepError, StepResult
from wayline.workers.engine_api.conduct import Conduct
from wayline.workers.testing.sabotage import only_loads

ACTS = "does more than load a page; a Then should only look, so move its actions to a When"
GLANCES = "judges absence with find or count, which do not wait; use waitFor with state: 'hidden' or count: 0"
LOADS = "loads the page that a later Then checks"
_BLIND = Gap(
    probe="without its When steps",
    missed="it still passes without its When steps",
    advice="Check something that is only true once those steps have happened.",
)


@dataclass(frozen=True)
class Probed:
    """A scenario's steps as they went without its When steps, and the execution's first error."""

    steps: Sequence[StepResult]
    error: StepError | None


def from_first_when(scenario: ScenarioResult) -> list[StepResult]:
    return list(dropwhile(lambda step: step.background or step.kind != "when", scenario.steps))


def worth_probing(passed: ScenarioResult) -> bool:
    return any(step.kind == "then" and not hollowness(step) for step in from_first_when(passed))


def of_thens(passed: ScenarioResult, conduct: Conduct, probed: Probed | None) -> list[ThenProof]:
    return [_proof(step, conduct, *_judge(step, passed, conduct, probed)) for step in _thens(passed)]


def recall(passed: ScenarioResult, conduct: Conduct, earlier: Sequence[ThenProof]) -> list[ThenProof]:
    """Kept verdicts, at the lines where their steps now stand."""
    pairs = zip(_thens(passed), earlier, strict=True)
    return [_proof(step, conduct, then.verdict, then.detail) for step, then in pairs]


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


def gaps_of(thens: Sequence[ThenProof]) -> list[Gap]:
    found = {then.verdict for then in thens}
    return [_BLIND] if "blind" in found and found.isdisjoint({"noticed", "inconclusive"}) else []


def hollowness(step: StepResult) -> str | None:
    """Why a `Then` checks nothing, if that is so."""
    if not step.activity.checks:
        return "calls neither app.assert nor app.waitFor"
    return None if step.activity.reads else "asserts without reading the page or a response"


def _thens(scenario: ScenarioResult) -> list[StepResult]:
    return [step for step in scenario.steps if step.kind == "then"]


def _loads_a_page(step: StepResult, conduct: Conduct) -> bool:
    actions = [action for action in conduct.actions if action.step.line == step.line]
    return bool(actions) and all(only_loads(action, conduct) for action in actions)


def _proof(step: StepResult, conduct: Conduct, verdict: ThenVerdict, detail: str) -> ThenProof:
    warnings = [ACTS] if step.activity.actions and not _loads_a_page(step, conduct) else []
    if step.activity.glances:
        warnings.append(GLANCES)
    return ThenProof(
        keyword=step.keyword, text=step.text, line=step.line, verdict=verdict, detail=detail, warnings=warnings
    )


def _judge(
    step: StepResult, passed: ScenarioResult, conduct: Conduct, probed: Probed | None
) -> tuple[ThenVerdict, str]:
    loads = _loads_a_page(step, conduct)
    later = _thens(passed)[_thens(passed).index(step) + 1 :]
    leads_on = loads and not step.activity.checks and any(not hollowness(then) for then in later)
    if (lack := hollowness(step)) and not leads_on:
        return "hollow", lack
    if probed is None or step not in from_first_when(passed):
        return "not applicable", "no When comes before it"
    again = next(result for result in probed.steps if result.line == step.line)
    if again.status == "passed":
        return ("not applicable", LOADS) if leads_on else ("blind", "passes without the When steps")
    if again.error is None:
        errors = [result.error for result in probed.steps if result.error]
        return "inconclusive", f"the replay ended before it: {errors[-1] if errors else probed.error}"
    # The link to what was saved is not there.
    if loads and again.error.cause == "action":
        return "noticed", again.error.message
    if again.error.cause != "check" or again.status != "failed":
        return "inconclusive", f"broke, but not at app.assert or app.waitFor: {again.error}"
    if not again.activity.reads:
        return "inconclusive", f"failed before it read the page or a response: {again.error}"
    return "noticed", again.error.message
