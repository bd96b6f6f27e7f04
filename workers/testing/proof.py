"""Shows that a test notices when an action does not happen, by replaying each scenario without its `When` steps."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.journeys.proof import Proof, ScenarioProof, ThenProof
from wayline.service.core.results.model import ScenarioResult
from wayline.service.core.project.project_file import Target
from wayline.service.core.project.waivers import Waiver, with_waivers
from wayline.workers.browser.chromium import Browser
from wayline.workers.testing import verdicts
from wayline.workers.testing.binding import Bound, Sources, bind, digest
from wayline.workers.testing.executor import Execution, execute

NO_RESET = "the target has no reset, so each replay met the data of earlier runs and its verdict may be wrong"
_RULES = 1
"""Raise it when the way of judging changes, and kept verdicts are judged again."""
_WAIT_FACTOR = 1.5
_WAIT_MARGIN_SECONDS = 0.3

Judged = Callable[[ScenarioProof], Awaitable[None]]


async def prove(
    browser: Browser,
    pickles: Sequence[Pickle],
    sources: Sources,
    target: Target,
    passing: Execution,
    *,
    journey: bool,
    waivers: Sequence[Waiver] = (),
    kept: Mapping[str, ScenarioProof] | None = None,
    listener: Judged | None = None,
) -> Proof:
    """`passing` is a run of the same pickles that has just passed. `kept` holds earlier verdicts by their `inputs`."""
    bound = (await bind(pickles, sources)).scenarios
    replays = _Replays(browser, sources, target, journey=journey, clean=passing.clean)
    scenarios = []
    for position, passed in enumerate(passing.result.scenarios):
        played = bound[0 if journey else position : position + 1]
        inputs = digest(_RULES, target.model_dump(), journey, [(it.fingerprint, it.pickle.tags) for it in played])
        earlier = (kept or {}).get(inputs)
        if earlier and any(then.verdict == "inconclusive" for then in earlier.thens):
            earlier = None
        thens = verdicts.recall(passed, earlier.thens) if earlier else await replays.judge(played, passed)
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
        scenarios += with_waivers(Proof(scenarios=[scenario]), waivers).scenarios
        if listener:
            await listener(scenarios[-1])
    return Proof(scenarios=scenarios, warnings=[] if target.reset else [NO_RESET])


class _Replays:
    def __init__(self, browser: Browser, sources: Sources, target: Target, *, journey: bool, clean: bool) -> None:
        self._browser = browser
        self._sources = sources
        self._target = target
        self._journey = journey
        self._clean = clean

    async def judge(self, played: Sequence[Bound], passed: ScenarioResult) -> list[ThenProof]:
        """Judges the last of `played`."""
        if not verdicts.worth_replaying(passed):
            return verdicts.of_thens(passed, None)
        *before, last = (scenario.pickle for scenario in played)
        idle = replace(last, steps=tuple(step for step in last.steps if step.kind != "when"))
        replay = await execute(
            self._browser,
            [*before, idle],
            self._sources,
            self._target,
            journey=self._journey,
            reset_before=not self._clean,
            probes=_waits(passed),
        )
        self._clean = replay.clean
        return verdicts.of_thens(passed, replay.result)


def _waits(passed: ScenarioResult) -> dict[int, float]:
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
