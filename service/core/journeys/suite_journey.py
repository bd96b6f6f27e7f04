"""A journey under a team's own suite: what the service says to run, and what it is told came of that.

The service only names scenarios. Their text, the command and the environment are the checkout's.
"""

from typing import Annotated, Literal, Self
from uuid import UUID

from pydantic import Base64Bytes, Field, model_validator

from wayline.service.core.journeys.proof import Proof
from wayline.service.core.monitors.authoring import PromotionOptions
from wayline.service.core.monitors.model import SourceStep
from wayline.service.core.monitors.protocol import MAX_EVIDENCE_BYTES, Count
from wayline.service.core.monitors.suite import PinnedFile, PinnedScenario, SuiteName
from wayline.service.core.results.verdicts import Verdict
from wayline.service.core.shape import Shape

MAX_STEPS = 10_000
MAX_TEXT = 20_000
Bounded = Annotated[str, Field(max_length=MAX_TEXT)]


class SuitePlan(Shape):
    """What a suite is to run for one version of a journey."""

    journey_id: UUID
    name: str
    version: int
    scenarios: list[PinnedScenario]
    scenario_ids: list[UUID]
    aligned: PinnedFile | None
    """The aligned feature, if a model made it. What rules make of the scenarios, a checkout makes for itself."""


class RecordedStep(Shape):
    """A step or a failed hook of an execution."""

    journey_position: Annotated[int, Field(ge=1)]
    """Which of the plan's scenarios the step came from."""
    scenario_position: Count
    scenario_name: Bounded
    keyword: Bounded
    text: Bounded
    path: Bounded
    line: Count | None
    status: Literal["passed", "failed", "skipped", "pending", "undefined", "ambiguous"]
    duration_ms: Count
    error: Bounded | None = None
    snippet: Bounded | None = None
    screenshot: Annotated[Base64Bytes, Field(max_length=MAX_EVIDENCE_BYTES)] | None = None


class OfSuite(Shape):
    suite: SuiteName
    version: Count
    """The version of the journey that the checkout ran."""
    aligned: PinnedFile | None = None


class RecordedExecution(OfSuite):
    result: Verdict
    error: Bounded | None
    duration_ms: Count
    steps: list[RecordedStep] = Field(max_length=MAX_STEPS)
    proof: Proof | None = None
    """For a test: what the proof found. There is none unless the execution passed."""

    @model_validator(mode="after")
    def _reads_no_better_than_its_steps(self) -> Self:
        if self.result == "passed" and {step.status for step in self.steps} != {"passed"}:
            raise ValueError("an execution passes only if it has steps, and all of them passed")
        if self.proof and (self.result != "passed" or not self.proof.scenarios):
            raise ValueError("a proof needs an execution that passed, and a verdict for its scenarios")
        return self


class SuitePromotion(OfSuite):
    """Two passes of a journey, one after the other, and the monitor that is asked for."""

    proof: Proof
    """What the proof finds with the definitions as they are now."""
    options: PromotionOptions
    steps: list[SourceStep]
    duration_ms: Count
    """How long the slower pass took."""
