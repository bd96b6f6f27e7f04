"""Runs a compiled script as its monitor will, again and again with no reset, and says what it does to a target."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from wayline.service.core.errors import Refused
from wayline.service.core.journeys.proof import ProbeProof, ScenarioProof
from wayline.service.core.traces.effects import Effects
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.script_run import run_script
from wayline.workers.engine_api.conduct import Sabotage
from wayline.workers.testing import sabotage
from wayline.workers.testing.promotion.compile import Compiled
from wayline.workers.testing.promotion.watched_pass import WatchedPass, watched_pass

_NEW_DATA = "A monitor never resets its target, so use app.runId for data that must be new, or clean up after it"


@dataclass(frozen=True)
class Rehearsal:
    browser: Browser
    site: Site
    compiled: Compiled
    timeout: float
    say: Callable[[str], Awaitable[None]]
    reset: Callable[[], Awaitable[None]] | None = None
    """Resets the target, if it has a reset."""

    async def run(self, judged: Sequence[ScenarioProof] = ()) -> tuple[Effects, int]:
        """What the script does, and how many milliseconds it takes. `judged` is the proof of its scenarios.

        Raises `Refused` unless both passes succeed, and the second fails whenever a scenario's writes are lost.
        """
        await self.say("First pass, as a runner would make it.")
        duration_ms = await self._first_pass()
        await self.say(f"Passed in {duration_ms / 1000:.1f} s. Second pass, with no reset.")
        second = await watched_pass(self.browser, self.site, self.compiled)
        if second.error:
            raise Refused(f"the second pass failed at {second.last_step}: {second.error.message}. {_NEW_DATA}")
        proofs = dict(enumerate(judged))
        for position in range(len(self.compiled.scenarios)):
            await self._lose_writes(position, second, proofs.get(position))
        return second.effects, duration_ms

    async def _first_pass(self) -> int:
        script = self.compiled.script
        first = (await run_script(self.browser, self.site, script, timeout=self.timeout, evidence="none")).result
        if first.error:
            where = first.failed_step
            raise Refused(f"the first pass did not succeed as a monitor, at {where}: {first.error.message}")
        return first.duration_ms

    async def _lose_writes(self, position: int, second: WatchedPass, proof: ScenarioProof | None) -> None:
        name = self.compiled.scenarios[position].pickle.name
        if proof and proof.needs_waiver:
            await self.say(f"- {name}: not tried with its writes lost: it is left to a waiver")
            return
        texts = {step.line: step.text for step in self.compiled.scenarios[position].steps}
        conduct, *later = second.conducts[position:]
        plan = sabotage.losing_writes(position, name, texts, conduct, later)
        if isinstance(plan, ProbeProof):
            if proof and _notices_a_lost_write(proof):
                idle = f"{name!r} saves from a reset, but passes a second time without saving ({plan.detail})"
                raise Refused(f"{idle}. {_NEW_DATA}")
            await self.say(f"- {name}: not tried with its writes lost: {plan.detail}")
            return
        found = await self._probe(plan, None)
        if found.verdict != "noticed" and self.reset:
            # The recorded answers may lead to what the second pass made, and an earlier probe may have left litter.
            await self.reset()
            await self._first_pass()
            found = await self._probe(plan, conduct.run_id)
        if found.verdict == "missed":
            blind = f"on the data of an earlier pass, {name!r} cannot fail: {found.detail}"
            raise Refused(f"{blind}. {_NEW_DATA}, and check that data on a page that is loaded after the write")
        if found.verdict == "inconclusive":
            raise Refused(f"nothing shows that {name!r} can fail on a later pass: {found.detail}. {_NEW_DATA}")
        await self.say(f"{'✓' if found.verdict == 'noticed' else '-'} {name}: on a later pass, {found.detail}")

    async def _probe(self, plan: Sabotage, run_id: str | None) -> ProbeProof:
        probed = await watched_pass(self.browser, self.site, self.compiled, plan, run_id)
        return sabotage.judge(plan, probed.conducts[plan.scenario], probed.error)


def _notices_a_lost_write(proof: ScenarioProof) -> bool:
    return any((probe.probe, probe.verdict) == (sabotage.LOST_WRITES, "noticed") for probe in proof.probes)
