"""Runs, proves and rehearses a journey under a team's suite in this working copy, and tells the service of it."""

import asyncio
import base64
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Literal, Protocol, Self

from wayline.service.client.client import Client
from wayline.service.client.operation import present
from wayline.service.client.operations.executions import EXECUTION, ExecutionWithSteps
from wayline.service.client.operations.jobs import JobRow
from wayline.service.client.operations.suite_journeys import SUITE_EXECUTION_RECORD, SUITE_JOURNEY, SUITE_PROMOTE
from wayline.service.client.operations.tests import TEST, GeneratedTestDetail
from wayline.service.core.contract.tags import MANUAL, promise_ids
from wayline.service.core.errors import Broken, Refused
from wayline.service.core.journeys.proof import Proof
from wayline.service.core.journeys.suite_journey import (
    MAX_TEXT,
    RecordedExecution,
    RecordedStep,
    SuitePlan,
    SuitePromotion,
)
from wayline.service.core.monitors.authoring import PromotionOptions
from wayline.service.core.monitors.model import SourceStep
from wayline.service.core.monitors.protocol import MAX_EVIDENCE_BYTES
from wayline.service.core.monitors.suite import MAX_SUITE_TIMEOUT_SECONDS
from wayline.service.core.results.model import FAULTLESS, ExecutionResult, ScenarioResult, StepError, StepResult
from wayline.service.core.suites.monitor_run import failing_part, screenshot_of, step_names
from wayline.service.core.text import storable
from wayline.workers.suites.journey import SuiteJourney, check_out
from wayline.workers.suites.journey_proof import add_snippets, prove_journey
from wayline.workers.suites.prove import ProofOptions
from wayline.workers.suites.suite import find_suite, suite_root

SuiteAction = Literal["run", "generate", "promote"]


class Onlooker(Protocol):
    """The command or the screen that shows how the work goes."""

    def warn(self, text: str) -> None: ...

    def waiting(self, doing: str) -> AbstractContextManager[None]: ...

    def ran(self, result: ExecutionResult) -> None: ...


@dataclass(frozen=True)
class JourneyInSuite:
    client: Client
    plan: SuitePlan
    journey: SuiteJourney
    onlooker: Onlooker

    @classmethod
    async def open(cls, client: Client, id: str, suite_name: str, action: SuiteAction, onlooker: Onlooker) -> Self:
        """Nothing is run unless the service would take its result, and the working copy has its very scenarios."""
        suite = await asyncio.to_thread(find_suite, suite_root([]), suite_name)
        found = await client.get(SUITE_JOURNEY(id=id, suite=suite.name))
        for state in found["actions"]:
            if state["name"] == action and state["reason"]:
                raise Refused(state["reason"])
        plan = SuitePlan.model_validate(found["plan"])
        journey = await asyncio.to_thread(check_out, suite, plan.scenarios, plan.aligned)
        return cls(client, plan, journey, onlooker)

    async def run(self) -> ExecutionWithSteps:
        recorded = self._recorded(await self._execute())
        payload = await self.client.mutate(SUITE_EXECUTION_RECORD(id=str(self.plan.journey_id), execution=recorded))
        return await self.client.get(EXECUTION(id=present(payload["execution"])["id"]))

    async def generate(self) -> GeneratedTestDetail:
        result = await self._execute()
        proof = await self._prove() if result.result == "passed" else None
        call = SUITE_EXECUTION_RECORD(
            id=str(self.plan.journey_id), execution=self._recorded(result, proof), asTest=True
        )
        return await self.client.get(TEST(id=present((await self.client.mutate(call))["test"])["id"]))

    async def promote(self, options: PromotionOptions) -> JobRow:
        """A monitor runs again and again, so the journey must pass twice, one pass after the other."""
        if manual := self.journey.manual:
            raise Refused(f"the scenario {manual[0].name!r} is tagged {MANUAL}, and nobody attends a monitor")
        passes = []
        for ordinal in ("first", "second"):
            passes.append(result := await self._execute(MAX_SUITE_TIMEOUT_SECONDS))
            if result.result != "passed":
                raise Refused(f"the {ordinal} of its two passes went wrong: {_fault(result)}")
        rehearsal = SuitePromotion(
            suite=self.journey.suite.name,
            version=self.plan.version,
            proof=await self._prove(),
            options=options,
            steps=self._source_steps(passes[0]),
            duration_ms=max(result.duration_ms for result in passes),
        )
        call = SUITE_PROMOTE(id=str(self.plan.journey_id), rehearsal=rehearsal.model_dump(mode="json"))
        return present((await self.client.mutate(call))["job"])

    async def _execute(self, timeout: float | None = None) -> ExecutionResult:
        for name in dict.fromkeys(pickle.name for pickle in self.journey.manual):
            self.onlooker.warn(f"Left out, as it is tagged {MANUAL}: {name}")
        try:
            with self.onlooker.waiting(f"Running under the suite {self.journey.suite.name}"):
                result, _ = await self.journey.run(timeout)
        except Broken as error:
            result = ExecutionResult(outside_errors=[StepError(message=error.message, cause="runner")])
        await asyncio.to_thread(add_snippets, self.journey, result)
        self.onlooker.ran(result)
        return result

    async def _prove(self) -> Proof:
        with self.onlooker.waiting("Proving"):
            return await prove_journey(self.journey, ProofOptions())

    def _recorded(self, result: ExecutionResult, proof: Proof | None = None) -> dict[str, object]:
        steps = [
            _recorded_step(scenario, part, leg.position, number)
            for number, (leg, scenario) in enumerate(zip(self.journey.legs, result.scenarios, strict=False), 1)
            for part in kept_parts(scenario)
        ]
        recorded = RecordedExecution(
            suite=self.journey.suite.name,
            version=self.plan.version,
            aligned=self.plan.aligned,
            result=result.result,
            error=None if result.result == "passed" else _bounded(_fault(result)),
            duration_ms=result.duration_ms,
            steps=steps,
            proof=proof,
        )
        return recorded.model_dump(mode="json")

    def _source_steps(self, result: ExecutionResult) -> list[SourceStep]:
        """What each step of the monitor's runs stands for."""
        legs = zip(self.journey.legs, result.scenarios, strict=True)
        steps = [(leg, step) for leg, scenario in legs for step in scenario.steps]
        names = step_names(step.title.strip() for _, step in steps)
        return [
            SourceStep(
                name=name,
                gherkin_step=step.title,
                scenario_id=str(self.plan.scenario_ids[leg.position - 1]),
                scenario_name=storable(leg.source.name),
                promise_ids=promise_ids(leg.source.tags),
            )
            for name, (leg, step) in zip(names, steps, strict=True)
        ]


def kept_parts(scenario: ScenarioResult) -> list[StepResult]:
    return [part for part in scenario.parts if not part.is_hook or part.status not in FAULTLESS]


def _fault(result: ExecutionResult) -> str:
    for part in filter(None, map(failing_part, result.scenarios)):
        if part.status == "undefined":
            return f"no definition matches: {part.text}"
        return str(part.error or f"{part.title} is {part.status}")
    return str(result.error)


def _bounded(text: str) -> str:
    return storable(text)[:MAX_TEXT]


def _recorded_step(scenario: ScenarioResult, part: StepResult, journey_position: int, position: int) -> RecordedStep:
    screenshot = screenshot_of(scenario) if part is failing_part(scenario) else None
    return RecordedStep(
        journey_position=journey_position,
        scenario_position=position,
        scenario_name=_bounded(scenario.name),
        keyword=part.keyword,
        text=_bounded(part.text),
        path=scenario.path,
        line=part.line,
        status="failed" if part.status == "unknown" else part.status,
        duration_ms=round(part.duration_ms),
        error=_bounded(str(part.error)) if part.error else None,
        snippet=part.snippet and _bounded(part.snippet),
        screenshot=base64.b64encode(screenshot) if screenshot and len(screenshot) <= MAX_EVIDENCE_BYTES else None,
    )
