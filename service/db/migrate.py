"""Brings the database to this release's schema."""

import math
from importlib.resources import files

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from wayline.service.core.errors import Broken
from wayline.service.db.database import Database

MIGRATION_LOCK = 0x5741594C


def alembic_config(connection: sa.Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("wayline.migrations")).replace("%", "%%"))
    return config


async def migrate(database: Database) -> None:
    """Brings the database up to date. Safe to call from several replicas at once."""
    try:
        async with database.engine.begin() as connection:
            driver = (await connection.get_raw_connection()).driver_connection
            assert driver
            driver.longest_seconds = math.inf  # A migration takes as long as it takes, while the server answers.
            await connection.execute(sa.select(sa.func.pg_advisory_xact_lock(MIGRATION_LOCK)))
            await connection.run_sync(lambda sync: command.upgrade(alembic_config(sync), "heads"))
    except sa.exc.OperationalError as error:
        raise Broken(f"cannot use PostgreSQL at WAYLINE_DATABASE_URL: {error.orig}") from None
    except sa.exc.ProgrammingError as error:
        raise Broken(f"cannot set up the database at WAYLINE_DATABASE_URL: {error.orig}") from None
    except CommandError as error:
        raise Broken(f"the database was written by a newer Wayline; upgrade this one ({error})") from None
