import uuid
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from wayline.service.db.base import Base


class JobPage(Base):
    """The page that a job saw last. It is kept apart from the log, which stays and which every viewer reads."""

    __tablename__ = "job_pages"

    job_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("jobs.id"), primary_key=True)
    seen_for: Mapped[str]
    title: Mapped[str]
    url: Mapped[str]
    snapshot: Mapped[str]
    seen_at: Mapped[datetime]
