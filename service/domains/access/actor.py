"""Who is acting, and what each role allows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Forbidden
from wayline.service.core.kinds.events import EventKind
from wayline.service.db import events
from wayline.service.db.tables.access import Role


class Right(Enum):
    READ = "read", (Role.VIEWER, Role.AGENT, Role.EDITOR, Role.ADMIN)
    DRAFT = "draft or propose", (Role.AGENT, Role.EDITOR, Role.ADMIN)
    EDIT = "change, run, accept or approve", (Role.EDITOR, Role.ADMIN)
    ADMINISTER = "manage tokens and projects", (Role.ADMIN,)
    REPORT = "act as a runner", (Role.RUNNER,)


@dataclass(frozen=True, slots=True)
class Actor:
    """The holder of a token, inside one project."""

    project_id: UUID
    handle: str
    role: Role
    token_id: UUID | None = None
    explore: Mapping[str, str] | None = None
    opens_every_project: bool = False

    def lacks(self, right: Right) -> Forbidden | None:
        what, roles = right.value
        if self.role in roles:
            return None
        return Forbidden(
            f"{self.handle} has the role {self.role}, which may not {what}; that takes {' or '.join(roles)}"
        )

    def require(self, right: Right) -> None:
        if refusal := self.lacks(right):
            raise refusal

    def as_agent(self) -> "Actor":
        """The same holder and grant, with no more than an agent's rights."""
        return self if self.lacks(Right.DRAFT) else replace(self, role=Role.AGENT, opens_every_project=False)

    def may_explore(self, runner_labels: Mapping[str, str]) -> bool:
        return self.explore is not None and self.explore.items() <= runner_labels.items()

    def did(self, db: AsyncSession, kind: EventKind, subject_id: UUID | None, summary: str) -> None:
        """Records what the actor did, for subscribers and in the audit log."""
        events.announce(db, self.project_id, kind, subject_id, summary, self.handle)
