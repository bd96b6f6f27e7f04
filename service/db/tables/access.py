import uuid
from datetime import datetime
from enum import StrEnum, auto

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from wayline.service.db.base import Base, now


class Role(StrEnum):
    VIEWER = auto()
    EDITOR = auto()
    ADMIN = auto()
    AGENT = auto()
    RUNNER = auto()


class Project(Base):
    __tablename__ = "projects"

    id: Mapped[uuid.UUID] = mapped_column(primary_key=True, default=uuid.uuid4)
    name: Mapped[str] = mapped_column(unique=True)
    data_key: Mapped[bytes | None]
    """Encrypts the project's evidence, and is itself wrapped by the master key."""
    kept_before: Mapped[datetime | None]
    """When an upgrade brought retention. What is older stays, unless `wayline.toml` has `[retention]`."""
    created_at: Mapped[datetime] = mapped_column(default=now)


class Token(Base):
    __tablename__ = "tokens"

    id: Mapped[uuid.UUID] = mapped_column(primary_key=True, default=uuid.uuid4)
    project_id: Mapped[uuid.UUID | None] = mapped_column(sa.ForeignKey("projects.id"))
    """The token's project. The tokens that the service writes on its own host have none, and open every project."""
    handle: Mapped[str]
    role: Mapped[Role]
    explore: Mapped[dict[str, str] | None]
    """The labels of the runners that the holder may run things on. Empty means all runners, None none."""
    hash: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[datetime] = mapped_column(default=now)
    revoked_at: Mapped[datetime | None]
