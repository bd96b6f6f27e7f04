"""The test behind a promoted monitor, through which a repair is proven and made to last."""

from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from wayline.service.core.errors import BadFiles, Refused
from wayline.service.core.monitors.model import Monitor
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.domains.proposals.monitor_edit import ScriptChange
from wayline.workers.agents.llm import Complaint
from wayline.workers.agents.steps import Scripts
from wayline.workers.tasks.rehearsal import compile_test, rehearse
from wayline.workers.tasks.tools import Tools
from wayline.workers.tasks.verification import CurrentTest, run_and_prove


@dataclass(frozen=True)
class PromotedOrigin:
    attempt: Attempt
    tools: Tools
    test: CurrentTest
    timeout: float
    scripts: Mapping[str, str]

    @classmethod
    async def of(cls, attempt: Attempt, tools: Tools, monitor: Monitor, journey_id: UUID) -> "PromotedOrigin":
        """Raises `Refused` unless the monitor is of the journey's accepted test as it stands."""
        async with attempt.database.read() as db:
            test = await CurrentTest.read(db, attempt, journey_id)
        source = monitor.metadata.source
        if not source or source.version != test.accepted.test.journey_version:
            raise Refused("its journey has a newer test, which has not been promoted")
        used = await Scripts.load(test.runnable.scripts, test.runnable.pickles)
        return cls(attempt, tools, test, monitor.spec.timeout_seconds, {path: used.texts[path] for path in used.paths})

    async def prove(self, changed: Mapping[str, str]) -> str:
        repaired = self.test.with_scripts(changed)
        target = repaired.accepted.target
        try:
            compiled = await compile_test(repaired.runnable)
            proof = await run_and_prove(self.attempt, self.tools, repaired)
            await rehearse(self.attempt, self.tools, target, compiled, self.timeout, proof)
        except (Refused, BadFiles) as refusal:
            raise Complaint(f"on {target.base_url}, {refusal.message}") from None
        return compiled.script

    def changes(self, changed: Mapping[str, str]) -> list[ScriptChange]:
        hashes = self.test.accepted.files
        return [
            ScriptChange(path=path, base_hash=hashes[path], base_text=self.scripts[path], text=text)
            for path, text in changed.items()
        ]
