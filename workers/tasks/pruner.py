"""Keeps every project's history within its bounds."""

import asyncio
import logging

from sqlalchemy import exc

from wayline.service.core.errors import WaylineError
from wayline.service.db.database import Database
from wayline.service.storage.store import EvidenceStore
from wayline.service.workflows.retention.prune import projects_to_prune, prune_project

_ROUND_SECONDS = 300
_FAULTS = (exc.DBAPIError, exc.TimeoutError, WaylineError)
_log = logging.getLogger(__name__)


async def keep_pruning(database: Database, store: EvidenceStore) -> None:
    while True:
        try:
            await _make_round(database, store)
        except _FAULTS as error:
            _log.warning("pruning will be tried again after: %s", error.__cause__ or error)
        await asyncio.sleep(_ROUND_SECONDS)


async def _make_round(database: Database, store: EvidenceStore) -> None:
    for project_id in await projects_to_prune(database):
        try:
            await prune_project(database, store, project_id)
        except _FAULTS as error:
            _log.warning("the project %s will be pruned again after: %s", project_id, error.__cause__ or error)
