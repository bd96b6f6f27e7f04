import asyncio

import sqlalchemy as sa
from alembic import command

from wayline.service.db.migrate import alembic_config, migrate


async def test_migrations_run_once_under_a_lock_match_the_tables_and_go_down_again(own_deployment):
    database = own_deployment.database()
    await asyncio.gather(migrate(database), migrate(database))
    async with database.engine.begin() as connection:
        await connection.run_sync(lambda sync: command.check(alembic_config(sync)))
        await connection.run_sync(lambda sync: command.downgrade(alembic_config(sync), "base"))
        assert await connection.run_sync(lambda sync: sa.inspect(sync).get_table_names()) == ["alembic_version"]
    await database.close()
