from typing import Any
from uuid import UUID

import sqlalchemy as sa

from wayline.service.db.tables.monitors import Monitor, MonitorState
from wayline.service.db.tables.runners import Runner
from wayline.service.views.inbox import InboxKind, select_items


def items(project_id: UUID) -> sa.Select[*tuple[Any, ...]]:
    detail = sa.func.concat("failing on ", sa.func.aggregate_strings(Runner.name, ", ").aggregate_order_by(Runner.name))
    since = sa.func.min(MonitorState.failing_since)
    return (
        select_items(InboxKind.FAILING_MONITOR, subject_id=Monitor.id, title=Monitor.name, detail=detail, since=since)
        .select_from(sa.join(Monitor, MonitorState).join(Runner))
        .where(Monitor.project_id == project_id, MonitorState.failing_since.is_not(None))
        .group_by(Monitor.id)
    )
