import uuid
from datetime import datetime
from enum import StrEnum, auto

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from wayline.service.db.base import Base, Owned, now


class QuietReason(StrEnum):
    MAINTENANCE = auto()
    PAUSE = auto()


class MaintenanceStatus(StrEnum):
    SCHEDULED = auto()
    ACTIVE = auto()
    ENDED = auto()


class MaintenanceWindow(Owned):
    """A window that a person added, or one occurrence of a recurring one."""

    __tablename__ = "maintenance_windows"
    __table_args__ = (sa.Index(None, "project_id", "ends_at"),)

    monitors: Mapped[list[str]]
    """Patterns of names."""
    starts_at: Mapped[datetime]
    ends_at: Mapped[datetime]
    """Equal to `starts_at` if it was called off before it began."""
    reason: Mapped[str]
    created_by: Mapped[str]
    recurrence: Mapped[str | None]
    """The entry of `wayline.toml` that it is an occurrence of, in words, while that entry exists."""

    @property
    def status(self) -> MaintenanceStatus:
        if self.ends_at <= max(now(), self.starts_at):
            return MaintenanceStatus.ENDED
        return MaintenanceStatus.SCHEDULED if self.starts_at > now() else MaintenanceStatus.ACTIVE


class QuietPeriod(Base):
    """A time in which a monitor pages nobody, and which its uptime leaves out. Periods may overlap, or lie ahead."""

    __tablename__ = "quiet_periods"
    __table_args__ = (sa.Index(None, "monitor_id", "ends_at"), sa.UniqueConstraint("window_id", "monitor_id"))

    id: Mapped[uuid.UUID] = mapped_column(primary_key=True, default=uuid.uuid4)
    project_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("projects.id"), index=True)
    monitor_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("monitors.id"))
    window_id: Mapped[uuid.UUID | None] = mapped_column(sa.ForeignKey("maintenance_windows.id", ondelete="CASCADE"))
    reason: Mapped[QuietReason]
    starts_at: Mapped[datetime]
    ends_at: Mapped[datetime | None]
    """None while the monitor is paused."""
