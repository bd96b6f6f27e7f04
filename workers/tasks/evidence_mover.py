"""Moves the evidence that waits in the database to its store, once that is back."""

import asyncio
import logging
from contextlib import suppress

from wayline.service.core.errors import Broken
from wayline.service.db.database import OUT_OF_REACH, Database
from wayline.service.domains.evidence import held
from wayline.service.storage.store import EvidenceStore

_ROUND_SECONDS = 5


async def keep_moving_evidence(database: Database, store: EvidenceStore) -> None:
    is_logged = False
    while True:
        try:
            with suppress(*OUT_OF_REACH):
                await held.move_to_store(database, store)
                is_logged = False
        except Broken as error:
            if not is_logged:
                logging.getLogger(__name__).warning("evidence waits in the database, as %s", error.message)
            is_logged = True
        await asyncio.sleep(_ROUND_SECONDS)
