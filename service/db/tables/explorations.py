import uuid
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from wayline.service.db.base import Owned, now


class Exploration(Owned):
    """A session or a trial. While it is open, it takes one of its runner's slots."""

    __tablename__ = "explorations"
    __table_args__ = (sa.Index(None, "runner_id", "ends_at"),)

    runner_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("runners.id"))
    opened_by: Mapped[str]
    trial: Mapped[bool]
    browser: Mapped[dict[str, Any]]
    """A monitor's `BrowserSettings`."""
    ends_at: Mapped[datetime]
    """When the exploration ended, or will unless it is used again."""
    ending: Mapped[str]
    """Why the exploration ends at `ends_at`, in words that follow "it ended"."""

    @property
    def open(self) -> bool:
        return now() < self.ends_at


class Pairing(Owned):
    """A code that enrols one temporary runner."""

    __tablename__ = "pairings"

    code_hash: Mapped[str] = mapped_column(unique=True)
    paired_by: Mapped[str]
    expires_at: Mapped[datetime]
    used_at: Mapped[datetime | None]
