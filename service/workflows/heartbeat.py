"""Whether Wayline could page now. An outside service hears a heartbeat only while it could."""

import sqlalchemy as sa

from wayline.service.db import storing
from wayline.service.db.database import Database
from wayline.service.domains.alerts.outbox import stuck_channels


async def why_no_heartbeat(database: Database) -> str | None:
    try:
        async with database.transaction() as db:
            for statement in storing.TRIAL:
                await db.execute(sa.text(statement))
            stuck = await stuck_channels(db)
    except sa.exc.SQLAlchemyError as error:
        return storing.why_unusable(error)
    return f"an incident has reached nobody through {', '.join(stuck)}" if stuck else None
