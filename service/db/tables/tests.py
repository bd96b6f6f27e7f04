import uuid
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from wayline.service.core.journeys.critique import Critique, StepLeft
from wayline.service.core.journeys.proof import Proof, Rehearsal
from wayline.service.db.base import Owned
from wayline.service.db.tables.jobs import Job
from wayline.service.db.tables.journeys import Journey, JourneyStatus


class JourneyTestStatus(StrEnum):
    GENERATING = auto()
    BLOCKED = auto()
    ACCEPTED = auto()


class Gate(StrEnum):
    RUN = auto()
    PROOF = auto()
    REVIEW = auto()


class JourneyTest(Owned):
    """One generation of a journey's test. It exists from the moment that its job is queued."""

    __tablename__ = "tests"
    __table_args__ = (sa.Index(None, "journey_id", "created_at"),)

    journey_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("journeys.id"))
    journey_version: Mapped[int]
    job_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("jobs.id"), unique=True)
    target: Mapped[dict[str, Any]]
    model: Mapped[str | None]
    """None when it was made by rules, and so has no review."""
    path: Mapped[str | None]
    """Of its aligned feature."""
    scenarios: Mapped[list[dict[str, Any]]] = mapped_column(default=list)
    """For each scenario of that feature: the id of its source, and its own path and line."""
    files: Mapped[dict[str, str]] = mapped_column(default=dict)
    """The hash of the feature and of each script that takes part, by path, as they met the gates."""
    drafts: Mapped[list[str]] = mapped_column(default=list)
    """The paths of the scripts that the agent wrote or changed, which acceptance writes to the project."""
    base: Mapped[dict[str, str]] = mapped_column(default=dict)
    """The hashes of the project's scripts that the drafts are known to fit."""
    passed: Mapped[bool] = mapped_column(default=False)
    proof_json: Mapped[dict[str, Any] | None] = mapped_column("proof")
    rehearsal_json: Mapped[dict[str, Any] | None] = mapped_column("rehearsal")
    """None for a test that need not be fit to become a monitor."""
    review_json: Mapped[dict[str, Any] | None] = mapped_column("review")
    steps_left_json: Mapped[list[dict[str, Any]]] = mapped_column("steps_left", default=list)
    fault: Mapped[str | None]
    accepted_at: Mapped[datetime | None]

    job: Mapped[Job] = relationship(lazy="joined", innerjoin=True, viewonly=True)
    journey: Mapped[Journey] = relationship(lazy="joined", innerjoin=True, viewonly=True)

    @property
    def suite(self) -> str | None:
        """The team's suite that the test runs under; None if its steps are Wayline's own."""
        return self.target.get("suite")

    @property
    def proof(self) -> Proof | None:
        return Proof.model_validate(self.proof_json) if self.proof_json else None

    @property
    def rehearsal(self) -> Rehearsal | None:
        return Rehearsal.model_validate(self.rehearsal_json) if self.rehearsal_json else None

    @property
    def review(self) -> Critique | None:
        return Critique.model_validate(self.review_json) if self.review_json else None

    @property
    def steps_left(self) -> list[StepLeft]:
        return [StepLeft.model_validate(step) for step in self.steps_left_json]

    @property
    def status(self) -> JourneyTestStatus:
        if self.accepted_at:
            return JourneyTestStatus.ACCEPTED
        return JourneyTestStatus.GENERATING if self.job.in_flight else JourneyTestStatus.BLOCKED

    @property
    def blocked_by(self) -> str | None:
        if self.status != JourneyTestStatus.BLOCKED:
            return None
        return self.fault or self.job.error or "its generation was cancelled"

    @property
    def gates_passed(self) -> list[Gate]:
        proof, review = self.proof, self.review
        passed = {
            Gate.RUN: self.passed,
            Gate.PROOF: proof and proof.holds_strictly,
            Gate.REVIEW: review and review.accepted,
        }
        return [gate for gate in Gate if passed[gate]]

    @property
    def outdated(self) -> bool:
        return self.journey.status == JourneyStatus.STALE or self.journey.version != self.journey_version

    @property
    def label(self) -> str:
        if not self.accepted_at:
            return self.status.value
        if self.suite:
            return f"accepted: it passes under the suite {self.suite}, and the proof holds"
        if Gate.REVIEW in self.gates_passed:
            return "accepted: it passes, the proof holds, and the review agrees"
        if self.rehearsal:
            return "accepted: it passes twice and the proof holds, but no model reviewed it"
        return "accepted on the first two gates only: it passes and the proof holds, but no model reviewed it"
