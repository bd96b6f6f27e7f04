from datetime import datetime
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated

import strawberry
from strawberry.scalars import JSON

from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, column, field, object_type
from wayline.service.api.types.jobs import Job
from wayline.service.core.journeys import critique, proof
from wayline.service.core.journeys.critique import ReviewCriterion
from wayline.service.db.tables import tests as tables
from wayline.service.db.tables.tests import Gate, JourneyTestStatus
from wayline.service.domains.executions.queries import gate_runs_of
from wayline.service.domains.tests.files import changed_files_of, texts_of

if TYPE_CHECKING:
    from wayline.service.api.types.executions import Execution


class ProofVerdict(StrEnum):
    PROVEN = auto()
    UNPROVEN = auto()
    INCONCLUSIVE = auto()
    NOT_APPLICABLE = "not applicable"


class ThenVerdict(StrEnum):
    NOTICED = auto()
    BLIND = auto()
    HOLLOW = auto()
    INCONCLUSIVE = auto()
    NOT_APPLICABLE = "not applicable"


@object_type
class ThenProof(Backed):
    """What one `Then` did when its scenario's `When` steps were left out."""

    row: strawberry.Private[proof.ThenProof]
    keyword: str = column("The step's keyword as written, with its trailing space.")
    text: str = column("The step's text, with an outline's values filled in.")
    line: int | None = column("The step's line in the aligned feature.")
    verdict: ThenVerdict = column(
        "The step in the probe. NOTICED: it failed. BLIND: it passed. HOLLOW: it checks nothing that it read."
    )
    detail: str = column("The reason for the verdict, or how the step failed.")
    warnings: list[str] = column("Warnings that the step performs actions, or judges absence without waiting.")


class ProbeVerdict(StrEnum):
    NOTICED = auto()
    MISSED = auto()
    INCONCLUSIVE = auto()
    NOT_APPLICABLE = "not applicable"


@object_type
class ProbeProof(Backed):
    """What a scenario did without its last action, or with its writes lost."""

    row: strawberry.Private[proof.ProbeProof]
    probe: str = column("How the probe changed the scenario, such as `with its writes lost`.")
    verdict: ProbeVerdict = column("The scenario in the probe. NOTICED: it failed. MISSED: it passed.")
    detail: str = column("What the probe left out or lost, or why it does not apply.")


@object_type
class Gap(Backed):
    """A fault that a scenario would not notice."""

    row: strawberry.Private[proof.Gap]
    probe: str = column("The probe that found the gap, such as `with its writes lost`.")
    missed: str = column("What the scenario missed.")
    advice: str = column("A sentence on what to check instead.")


@object_type
class ScenarioProof(Backed):
    """Whether a scenario notices when its actions do not happen."""

    row: strawberry.Private[proof.ScenarioProof]
    name: str = column("The scenario's name.")
    line: int = column("The scenario's line in the aligned feature.")
    verdict: ProofVerdict = column(
        "What the proof found. UNPROVEN and INCONCLUSIVE block acceptance unless the scenario is waived."
    )
    reason: str = column("The reason for the verdict.")
    blocks: bool = column("Whether the scenario keeps the test from being accepted, by its verdict or a gap.")
    waiver: str | None = column("A person's reason for accepting the scenario without proof.")
    waiver_lapsed: bool = column("Whether the scenario had a waiver before it or its definitions changed.")

    @field
    def thens(self) -> list[ThenProof]:
        """What the proof found for each of the scenario's `Then` steps."""
        return [ThenProof(row=row) for row in self.row.thens]

    @field
    def probes(self) -> list[ProbeProof]:
        """What came of leaving out the scenario's last action, and of losing its writes."""
        return [ProbeProof(row=row) for row in self.row.probes]

    @field
    def gaps(self) -> list[Gap]:
        """The faults that the scenario would not notice. Each blocks acceptance unless the scenario is waived."""
        return [Gap(row=row) for row in self.row.gaps]


@object_type
class Proof(Backed):
    """What replaying a test's scenarios without their actions, and with their writes lost, showed."""

    row: strawberry.Private[proof.Proof]
    warnings: list[str] = column("Warnings about the proof, such as that the target has no reset.")

    @field
    def holds(self) -> bool:
        """Whether no scenario blocks the test from being accepted."""
        return self.row.holds_strictly

    @field
    def scenarios(self) -> list[ScenarioProof]:
        """What the proof found for each scenario, in order. Each row of an outline counts as one."""
        return [ScenarioProof(row=row) for row in self.row.scenarios]


@object_type
class Rehearsal(Backed):
    """How a test ran twice with no reset, as its monitor would."""

    row: strawberry.Private[proof.Rehearsal]
    refusal: str | None = column("Why a promotion would refuse the test; null if it has passed this gate.")


@object_type
class Judgement(Backed):
    """The review agent's view of a test by one criterion."""

    row: strawberry.Private[critique.Judgement]
    criterion: ReviewCriterion = column("What the model's critique looked at.")
    met: bool = column("Whether the test meets the criterion. The critique accepts a test that meets all.")
    comment: str = column("What the model found.")


@object_type
class StepLeft(Backed):
    """A step that no script performs, left for a person."""

    row: strawberry.Private[critique.StepLeft]
    scenario: str = column("The name of the step's scenario.")
    step: str = column("The step's text, with its keyword.")
    reason: str = column("Why the step is left for a person.")
    blocks: bool = column(
        "Whether the step blocks the test. It does not in a scenario tagged @manual, which the test leaves out."
    )


@object_type
class JourneyTest(Backed):
    """One generation of a journey's test: its aligned feature and step definitions, and how they met the gates."""

    row: strawberry.Private[tables.JourneyTest]
    id: strawberry.ID = column("The test's id.")
    journey_version: int = column("The journey's version that the test was made from.")
    status: JourneyTestStatus = column("Where the test stands. The event `test.changed` says that it has moved on.")
    label: str = column("The test's status in words, which say so if no model has judged it.")
    blocked_by: str | None = column("Why the test's status is BLOCKED.")
    outdated: bool = column("Whether the test's journey is stale or at another version.")
    gates_passed: list[Gate] = column(
        "The gates that the test has passed. RUN: it passes from a reset. REVIEW is a model's critique."
    )
    model: str | None = column("The language model that wrote and judged the test; null for none.")
    suite: str | None = column("The team's suite that the test runs under; null if its steps are Wayline's own.")
    path: str | None = column("The path of the test's aligned feature in the working copy.")
    files: JSON = column("The hash of the test's feature and scripts, by path, as they met the gates.")
    created_at: datetime = column("When the test's generation was queued.")
    accepted_at: datetime | None = column("When the test was accepted.")

    @field
    def job(self) -> Job:
        """The job that generates the test."""
        return Job(row=self.row.job)

    @field
    def proof(self) -> Proof | None:
        """The test's proof; null until the test has passed its execution and been probed."""
        return Proof(row=row) if (row := self.row.proof) else None

    @field
    def rehearsal(self) -> Rehearsal | None:
        """The gate that a test with an agent's definitions meets after its proof; null if it does not apply."""
        return Rehearsal(row=row) if (row := self.row.rehearsal) else None

    @field
    def review(self) -> list[Judgement] | None:
        """The model's latest valid critique of the test; null when there is none."""
        return [Judgement(row=it) for it in row.judgements] if (row := self.row.review) else None

    @field
    def steps_left(self) -> list[StepLeft]:
        """The steps that are left for a person."""
        return [StepLeft(row=row) for row in self.row.steps_left]

    @field
    async def texts(self, info: Info) -> JSON:
        """The text of the test's aligned feature and of each script that the agent wrote or changed, by path."""
        return JSON(await info.context.load(texts_of, self.row.id))

    @field
    async def changed_files(self, info: Info) -> list[str]:
        """The scripts of an accepted test that have changed since its proof. Executions use them as they are now."""
        return await info.context.load(changed_files_of, self.row.id) if self.row.accepted_at else []

    @field
    async def execution(self, info: Info) -> Annotated["Execution", strawberry.lazy(".executions")] | None:
        """The test's latest execution at the first gate."""
        from wayline.service.api.types.executions import Execution

        row = await info.context.load_optional(gate_runs_of, self.row.id)
        return Execution(row=row) if row else None
