"""`python -m wayline.migrations.draft NUMBER MESSAGE` drafts a migration from the declared tables."""

import sys
import tempfile
from pathlib import Path

import psycopg
import sqlalchemy as sa
from alembic import command

from wayline.service.db.migrate import alembic_config
from wayline.service.stack import parts, postgres


def draft(number: str, message: str) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        parts.running(postgres.part(Path(folder), durable=False), Path(folder)),
    ):
        engine = sa.create_engine("postgresql+psycopg://", creator=lambda: psycopg.connect(postgres.url(Path(folder))))
        with engine.begin() as connection:
            command.upgrade(alembic_config(connection), "heads")
            command.revision(alembic_config(connection), message, autogenerate=True, rev_id=number)
        engine.dispose()


if __name__ == "__main__":
    draft(*sys.argv[1:])
