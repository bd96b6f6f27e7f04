from typing import Any
from uuid import UUID

import sqlalchemy as sa

from wayline.service.db.tables.journeys import Journey, JourneyStatus
from wayline.service.views.inbox import InboxKind, select_items


def items(project_id: UUID) -> sa.Select[*tuple[Any, ...]]:
    detail = sa.func.concat("a scenario changed after ", Journey.approved_by, " approved it")
    return select_items(
        InboxKind.STALE_JOURNEY, subject_id=Journey.id, title=Journey.name, detail=detail, since=Journey.updated_at
    ).where(Journey.project_id == project_id, Journey.status == JourneyStatus.STALE)
