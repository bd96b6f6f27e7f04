import uuid
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from wayline.service.db.base import Owned


class ProposalSubject(StrEnum):
    SCENARIO = auto()
    MONITOR = auto()


class ProposalAction(StrEnum):
    CREATE = auto()
    UPDATE = auto()
    DELETE = auto()


class ProposalStatus(StrEnum):
    PENDING = auto()
    ACCEPTED = auto()
    REJECTED = auto()
    SUPERSEDED = auto()


class Proposal(Owned):
    __tablename__ = "proposals"
    __table_args__ = (sa.Index(None, "project_id", "status", "created_at"),)

    subject: Mapped[ProposalSubject]
    action: Mapped[ProposalAction]
    status: Mapped[ProposalStatus] = mapped_column(default=ProposalStatus.PENDING)
    path: Mapped[str]
    """The file that the proposal was made for."""
    name: Mapped[str]
    feature_id: Mapped[uuid.UUID | None] = mapped_column(sa.ForeignKey("features.id"))
    scenario_id: Mapped[uuid.UUID | None] = mapped_column(sa.ForeignKey("scenarios.id"), index=True)
    """The proposal's scenario. A creation has one once accepted, or from the start if it restores a deleted one."""
    base_text: Mapped[str]
    """The subject when the proposal was made; empty for a creation."""
    text: Mapped[str]
    """The subject as it is proposed; empty for a deletion."""
    details: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """What only one kind of subject needs, such as a scenario's place in its file."""
    reason: Mapped[str]
    author: Mapped[str]
    reviewed_by: Mapped[str | None]
    reviewed_at: Mapped[datetime | None]
    review_note: Mapped[str] = mapped_column(default="")
    superseded_by_id: Mapped[uuid.UUID | None] = mapped_column(sa.ForeignKey("proposals.id"))
    reverts_id: Mapped[uuid.UUID | None] = mapped_column(sa.ForeignKey("proposals.id"))
