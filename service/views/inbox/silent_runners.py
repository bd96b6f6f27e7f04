from typing import Any
from uuid import UUID

import sqlalchemy as sa

from wayline.service.db.base import now
from wayline.service.db.tables.runners import SILENT_AFTER, Runner
from wayline.service.views.inbox import InboxKind, select_items


def items(project_id: UUID) -> sa.Select[*tuple[Any, ...]]:
    detail = sa.func.concat("no longer checks in; monitors on it: ", Runner.monitor_count)
    return select_items(
        InboxKind.SILENT_RUNNER, subject_id=Runner.id, title=Runner.name, detail=detail, since=Runner.seen_at
    ).where(
        Runner.project_id == project_id,
        Runner.removed_at.is_(None),
        Runner.paired_by.is_(None),
        Runner.seen_at < now() - SILENT_AFTER,
    )
