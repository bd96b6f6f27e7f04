import uuid

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from wayline.service.db.base import Base


class TokenUse(Base):
    """What a job has asked of its model, over all its attempts."""

    __tablename__ = "token_uses"

    job_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("jobs.id"), primary_key=True)
    model: Mapped[str]
    budget: Mapped[int]
    requests: Mapped[int] = mapped_column(default=0)
    input_tokens: Mapped[int] = mapped_column(default=0)
    output_tokens: Mapped[int] = mapped_column(default=0)

    @property
    def left(self) -> int:
        return self.budget - self.input_tokens - self.output_tokens
