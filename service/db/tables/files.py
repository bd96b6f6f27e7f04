import uuid
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from wayline.service.core.project.working_copy import FileKind
from wayline.service.db.base import Base


class Blob(Base):
    """Every content that a file ever had, by its SHA-256."""

    __tablename__ = "blobs"
    __table_args__ = (sa.CheckConstraint("hash = encode(sha256(content), 'hex')", name="hash_is_true"),)

    hash: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[bytes]


class File(Base):
    """A file of a project.

    A trigger refuses any commit that leaves a feature file and its row in `features` at different hashes.
    """

    __tablename__ = "files"

    project_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("projects.id"), primary_key=True)
    path: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[FileKind]
    hash: Mapped[str] = mapped_column(sa.ForeignKey("blobs.hash"))
    updated_by: Mapped[str]
    updated_at: Mapped[datetime]
