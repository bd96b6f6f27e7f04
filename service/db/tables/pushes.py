from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from wayline.service.db.base import Owned

REMOVAL = ""
"""What stands in a list of hashes for a file's removal."""


class Push(Owned):
    """A push that changed files, named a commit or was a mirror."""

    __tablename__ = "pushes"
    __table_args__ = (sa.Index(None, "project_id", "created_at", "id"),)

    commit: Mapped[str | None]
    branch: Mapped[str | None]
    subject: Mapped[str | None]
    committed_at: Mapped[datetime | None]
    ancestors: Mapped[list[str]]
    """The commits known to come before this one. Only the latest push of a branch keeps them."""
    has_uncommitted: Mapped[bool]
    is_mirror: Mapped[bool]
    files_changed: Mapped[int]
    pushed_by: Mapped[str]


class FileNotInGit(Owned):
    """A file that the service wrote or removed. The row lasts until a mirror shows that git has had the change."""

    __tablename__ = "files_not_in_git"
    __table_args__ = (sa.UniqueConstraint("project_id", "path"),)

    path: Mapped[str]
    base_hash: Mapped[str | None] = mapped_column(sa.ForeignKey("blobs.hash"))
    """The file as git last had it; None if git had no such file."""
    versions: Mapped[list[str]]
    """The hash of each version since, the oldest first. It is empty for a file from before this table."""
    in_conflict: Mapped[bool] = mapped_column(default=False)
    """Whether git has a change of its own to the file, which the latest mirror could not deploy."""
    written_by: Mapped[str]
