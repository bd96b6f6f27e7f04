import uuid
from enum import StrEnum, auto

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

    owner_id: Mapped[uuid.UUID] = mapped_column(index=True)
    """The execution, execution step or run that it belongs to."""
    kind: Mapped[EvidenceKind]
    name: Mapped[str]
    media_type: Mapped[str]
    size: Mapped[int]
