"""Shows that a test notices a fault, by probing each scenario without its actions and with its writes lost."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from wayline.service.core.gherkin.model import Pickle, Step
from wayline.service.core.journeys.proof import ProbeProof, Proof, ScenarioProof, ThenProof
from wayline.service.core.project.waivers import Waiver, with_waivers
from wayline.service.core.results.model import ScenarioResult, StepResult, first_error
from wayline.workers.engine_api.conduct import Conduct, Probe, Sabotage
from wayline.workers.engine_api.pauses import TRIES_OF_A_PROBE, is_blamed
from wayline.workers.engine_api.scenarios import Execution, ExecutionOptions, ScenarioEngine, Scenarios
from wayline.workers.testing import sabotage, verdicts
from wayline.workers.testing.binding import Bound, bind, digest

NO_RESET = "the target has no reset, so each replay met the data of earlier runs and its verdict may be wrong"
_RULES = 4
"""The version of the way of judging. Raising it has kept verdicts judged again."""

Judged = Callable[[ScenarioProof], Awaitable[None]]


async def prove(
    engine: ScenarioEngine,
    scenarios: Scenarios,
    passing: Execution,
    *,
    waivers: Sequence[Waiver] = (),
    kept: Mapping[str, ScenarioProof] | None = None,
    listener: Judged | None = None,
) -> Proof:
    """Judges each scenario of a watched execution that has just passed. `kept` holds earlier verdicts by `inputs`."""
    bound = (await bind(scenarios.pickles, scenarios.sources)).scenarios
    prober = _Prober(engine, scenarios, clean=passing.clean)
    judged = []
    for position, (passed, conduct) in enumerate(zip(passing.result.scenarios, passing.conducts, strict=True)):
        # A journey's scenario builds on those before it.
        first = 0 if scenarios.journey else position
        played = bound[first : position + 1]
        inputs = _inputs_digest(scenarios, played)
        earlier = (kept or {}).get(inputs)
        if earlier and not _is_conclusive(earlier):
            earlier = None
        if earlier:
            thens, probes = verdicts.recall(passed, conduct, earlier.thens), earlier.probes
        else:
            thens, probes = await prober.judge([bound.pickle for bound in played], passed, conduct)
        verdict, reason = verdicts.of_scenario(passed, thens)
        scenario = ScenarioProof(
            **passed.model_dump(include={"name", "path", "line"}),
            verdict=verdict,
            reason=reason,
            thens=thens,
            probes=probes,
            gaps=verdicts.gaps_of(thens) + sabotage.gaps_of(probes),
            fingerprint=played[-1].fingerprint,
            inputs=inputs,
            kept=earlier is not None,
        )
        judged += with_waivers(Proof(scenarios=[scenario]), waivers).scenarios
        if listener:
            await listener(judged[-1])
    return Proof(scenarios=judged, warnings=[] if scenarios.target.reset else [NO_RESET])


def _is_conclusive(scenario: ScenarioProof) -> bool:
    found = [then.verdict for then in scenario.thens] + [probe.verdict for probe in scenario.probes]
    return "inconclusive" not in found


def _inputs_digest(scenarios: Scenarios, played: Sequence[Bound]) -> str:
    """A digest of everything that a scenario's verdict depends on."""
    versions = [(bound.fingerprint, bound.pickle.tags, bound.pickle.name) for bound in played]
    return digest(_RULES, scenarios.target.model_dump(), scenarios.journey, versions)


@dataclass
class _Prober:
    engine: ScenarioEngine
    scenarios: Scenarios
    clean: bool
    """Whether the last execution left the target clean."""

    async def judge(
        self, played: Sequence[Pickle], passed: ScenarioResult, conduct: Conduct
    ) -> tuple[list[ThenProof], list[ProbeProof]]:
        """Judges the last scenario in `played`."""
        if not verdicts.worth_probing(passed):
            return verdicts.of_thens(passed, conduct, None), []
        position = len(played) - 1
        texts = {step.line: step.text for step in played[-1].steps}
        planned = [
            sabotage.leaving_out_last_action(position, conduct),
            sabotage.losing_writes(position, passed.name, texts, conduct),
        ]
        # Checks that only look leave the page as it was, so the first sabotage can follow in the same execution.
        first = next((plan for plan in planned if isinstance(plan, Sabotage)), None)
        thens, shared = await self._without_whens(played, passed, conduct, first if _only_looks(passed) else None)
        probes = []
        for plan in planned:
            if isinstance(plan, ProbeProof):
                probes.append(plan)
            elif shared and plan is first:
                probes.append(shared)
            else:
                probed = await self._execute(played, played[-1].steps, {}, plan)
                probes.append(await self._conclude(played, plan, probed, probed.result.scenarios[-1].steps))
        return thens, probes

    async def _without_whens(
        self, played: Sequence[Pickle], passed: ScenarioResult, conduct: Conduct, then_try: Sabotage | None
    ) -> tuple[list[ThenProof], ProbeProof | None]:
        """Probes without the When steps. With `then_try`, the steps from the first When on follow, sabotaged."""
        own = played[-1].steps
        steps = [step for step in own if step.kind != "when"]
        count = sum(step.background for step in passed.steps) + len(steps)
        if then_try:
            steps += own[-len(verdicts.from_first_when(passed)) :]
        probed = await self._execute(played, steps, _check_timeouts(passed), then_try)
        results = probed.result.scenarios[-1].steps
        thens = verdicts.of_thens(passed, conduct, verdicts.Probed(results[:count], probed.result.error))
        if then_try and results[count].status != "skipped":
            return thens, await self._conclude(played, then_try, probed, results[count:])
        return thens, None

    async def _conclude(
        self, played: Sequence[Pickle], plan: Sabotage, probed: Execution, steps: Sequence[StepResult]
    ) -> ProbeProof:
        found = _judged(plan, probed, steps)
        if found.verdict == "noticed" and (narrower := sabotage.losing_the_last_write(plan, probed.conducts[-1])):
            again = await self._execute(played, played[-1].steps, {}, narrower)
            return _judged(narrower, again, again.result.scenarios[-1].steps)
        return found

    async def _execute(
        self, played: Sequence[Pickle], steps: Sequence[Step], check_timeouts: dict[int, float], plan: Sabotage | None
    ) -> Execution:
        *before, last = played
        # After a reset, the passing run's id is new to the target again, and fits the recorded answers exactly.
        run_id = plan.passing.run_id if plan and self.scenarios.target.reset else None
        pickles = [*before, replace(last, steps=tuple(steps))]
        for _ in range(TRIES_OF_A_PROBE):
            options = ExecutionOptions(reset_before=not self.clean, probe=Probe(check_timeouts, plan, run_id))
            probed = await self.engine.execute(replace(self.scenarios, pickles=pickles), options)
            self.clean = probed.clean
            if not _was_paused(probed):
                break
        return probed


def _was_paused(probed: Execution) -> bool:
    parts = [part for scenario in probed.result.scenarios for part in scenario.parts]
    return any(part.error and is_blamed(part.error.message) for part in parts)


def _judged(plan: Sabotage, probed: Execution, steps: Sequence[StepResult]) -> ProbeProof:
    all_passed = all(step.status == "passed" for step in steps)
    error = None if all_passed else first_error(steps) or probed.result.error
    return sabotage.judge(plan, probed.conducts[-1], error)


def _only_looks(passed: ScenarioResult) -> bool:
    others = [step for step in verdicts.from_first_when(passed) if step.kind != "when"]
    return all(step.kind == "then" and not step.activity.actions for step in others)


def _check_timeouts(passed: ScenarioResult) -> dict[int, float]:
    """How long each `Then` may wait, by its position once the When steps are left out.

    The time since the first `When` counts, not only the `Then`'s own: what was loading meanwhile had that long too.
    """
    steps = verdicts.from_first_when(passed)
    needed = accumulate(step.duration_ms / 1000 for step in steps)
    kept = [(step, seconds) for step, seconds in zip(steps, needed, strict=True) if step.kind != "when"]
    return {
        position: sabotage.check_timeout(seconds)
        for position, (step, seconds) in enumerate(kept, len(passed.steps) - len(steps))
        if step.kind == "then"
    }
