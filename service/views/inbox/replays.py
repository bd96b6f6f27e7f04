from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from wayline.service.db.tables.executions import Execution, Purpose
from wayline.service.db.tables.journeys import Journey
from wayline.service.db.tables.replays import Bug, ReplayReview
from wayline.service.domains.replays.queries import standing_replay
from wayline.service.views.inbox import InboxKind, select_items

_DETAILS = {Purpose.GENERATION: "its new test passed", Purpose.FULL: "its test passed after a bug was fixed"}


def items(project_id: UUID) -> sa.Select[*tuple[Any, ...]]:
    run = aliased(Execution)
    detail = sa.case(*((run.purpose == purpose, text) for purpose, text in _DETAILS.items()), else_="its test passed")
    return (
        select_items(InboxKind.REPLAY_READY, subject_id=run.id, title=Journey.name, detail=detail, since=run.created_at)
        .select_from(Journey)
        .join(run, run.id == standing_replay())
        .where(
            Journey.project_id == project_id,
            ~sa.exists().where(ReplayReview.execution_id == run.id),
            ~sa.exists().where(Bug.journey_id == Journey.id, Bug.closed_at.is_(None)),
        )
    )
