"""Shows that a test notices when an action does not happen, by probing each scenario without its `When` steps."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from wayline.service.core.journeys.proof import Proof, ScenarioProof, ThenProof
from wayline.service.core.project.waivers import Waiver, with_waivers
from wayline.service.core.results.model import ScenarioResult
from wayline.workers.engine_api.scenarios import Execution, ExecutionOptions, ScenarioEngine, Scenarios
from wayline.workers.testing import verdicts
from wayline.workers.testing.binding import Bound, bind, digest

NO_RESET = "the target has no reset, so each replay met the data of earlier runs and its verdict may be wrong"
_RULES = 1
"""The version of the way of judging. Raising it has kept verdicts judged again."""
_WAIT_FACTOR = 1.5
_WAIT_MARGIN_SECONDS = 0.3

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
    """Judges each scenario of an execution that has just passed. `kept` holds earlier verdicts by their `inputs`."""
    bound = (await bind(scenarios.pickles, scenarios.sources)).scenarios
    prober = _Prober(engine, scenarios, clean=passing.clean)
    judged = []
    for position, passed in enumerate(passing.result.scenarios):
        # A journey's scenario builds on those before it.
        first = 0 if scenarios.journey else position
        played = bound[first : position + 1]
        inputs = _inputs_digest(scenarios, played)
        earlier = (kept or {}).get(inputs)
        if earlier and any(then.verdict == "inconclusive" for then in earlier.thens):
            earlier = None
        thens = verdicts.recall(passed, earlier.thens) if earlier else await prober.judge(played, passed)
        verdict, reason = verdicts.of_scenario(passed, thens)
        scenario = ScenarioProof(
            **passed.model_dump(include={"name", "path", "line"}),
            verdict=verdict,
            reason=reason,
            thens=thens,
            fingerprint=played[-1].fingerprint,
            inputs=inputs,
            kept=earlier is not None,
        )
        judged += with_waivers(Proof(scenarios=[scenario]), waivers).scenarios
        if listener:
            await listener(judged[-1])
    return Proof(scenarios=judged, warnings=[] if scenarios.target.reset else [NO_RESET])


def _inputs_digest(scenarios: Scenarios, played: Sequence[Bound]) -> str:
    """A digest of everything that a scenario's verdict depends on."""
    versions = [(bound.fingerprint, bound.pickle.tags) for bound in played]
    return digest(_RULES, scenarios.target.model_dump(), scenarios.journey, versions)


@dataclass
class _Prober:
    engine: ScenarioEngine
    scenarios: Scenarios
    clean: bool
    """Whether the last execution left the target clean."""

    async def judge(self, played: Sequence[Bound], passed: ScenarioResult) -> list[ThenProof]:
        """Judges the `Then` steps of the last scenario in `played`."""
        if not verdicts.worth_probing(passed):
            return verdicts.of_thens(passed, None)
        *before, last = (bound.pickle for bound in played)
        probe = replace(last, steps=tuple(step for step in last.steps if step.kind != "when"))
        options = ExecutionOptions(reset_before=not self.clean, check_timeouts=_check_timeouts(passed))
        probed = await self.engine.execute(replace(self.scenarios, pickles=[*before, probe]), options)
        self.clean = probed.clean
        return verdicts.of_thens(passed, probed.result)


def _check_timeouts(passed: ScenarioResult) -> dict[int, float]:
    """How long each `Then` may wait, by its line.

    The time since the first `When` counts, not only the `Then`'s own: what was loading meanwhile had that long too.
    """
    steps = verdicts.from_first_when(passed)
    needed = accumulate(step.duration_ms / 1000 for step in steps)
    return {
        step.line: round(seconds * _WAIT_FACTOR + _WAIT_MARGIN_SECONDS, 1)
        for step, seconds in zip(steps, needed, strict=True)
        if step.kind == "then" and step.line
    }
