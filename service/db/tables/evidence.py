import uuid
from enum import StrEnum, auto

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from wayline.service.db.base import Owned


class EvidenceKind(StrEnum):
    SCREENSHOT = auto()
    SNAPSHOT = auto()
    TRACE = auto()
    REPORT = auto()
    REPLAY = auto()


class Evidence(Owned):
    """The record of one encrypted object in the evidence store."""

    __tablename__ = "evidence"
    __table_args__ = (sa.Index("evidence_held_index", "created_at", postgresql_where="held IS NOT NULL"),)

    owner_id: Mapped[uuid.UUID] = mapped_column(index=True)
    """The execution, execution step or run that it belongs to."""
    kind: Mapped[EvidenceKind]
    name: Mapped[str]
    media_type: Mapped[str]
    size: Mapped[int]
    held: Mapped[bytes | None] = mapped_column(deferred=True)
    """The encrypted object itself, until the store has taken it."""

    @property
    def object_name(self) -> str:
        return f"{self.project_id}/{self.id}"
