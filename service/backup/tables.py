"""The database's rows, out of PostgreSQL and into it again.

They move by COPY, and the migrations make the schema. Unlike `pg_dump`, that needs no program of the server's version,
and lets a restore and its migrations be one transaction.
"""

import gzip
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.script import ScriptDirectory
from psycopg import sql

import wayline.service.db.tables  # noqa: F401
from wayline.service.backup.connection import Connection
from wayline.service.backup.folder import Draft, Table, table_file
from wayline.service.db.base import Base
from wayline.service.db.migrate import MIGRATION_LOCK, alembic_config

_CHUNK_BYTES = 1024 * 1024
_FOREIGN_KEYS = """
    SELECT relname, conname, pg_get_constraintdef(pg_constraint.oid)
    FROM pg_constraint JOIN pg_class ON pg_class.oid = conrelid
    WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])
"""
_COLUMNS = """
    SELECT attname, pg_get_serial_sequence(%(table)s, attname) FROM pg_attribute
    WHERE attrelid = %(table)s::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum
"""


def present(db: Connection) -> list[str]:
    """Those of Wayline's tables that the database has. One of an earlier release has fewer."""
    query = "SELECT name FROM unnest(%s::text[]) name WHERE to_regclass(name) IS NOT NULL"
    return [name for (name,) in db.execute(query, [sorted(Base.metadata.tables)])]


def columns_of(db: Connection, table: str) -> list[str]:
    return [column for column, _ in db.execute(_COLUMNS, {"table": table})]


def revision(db: Connection) -> str | None:
    """The last migration that the database has had."""
    if db.execute("SELECT to_regclass('alembic_version')").fetchone() == (None,):
        return None
    return next((name for (name,) in db.execute("SELECT version_num FROM alembic_version")), None)


def is_known(revision: str) -> bool:
    """Whether this Wayline has that migration."""
    scripts = ScriptDirectory(str(files("wayline.migrations")))
    return any(script.revision == revision for script in scripts.walk_revisions())


def lock_migrations(db: Connection) -> None:
    """Makes a replica that starts, or another restore, wait until this transaction ends."""
    db.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])


def upgrade(connection: sa.Connection, revision: str) -> None:
    command.upgrade(alembic_config(connection), revision)


def hold(db: Connection, names: list[str]) -> None:
    """Makes a migration wait until this transaction ends. Rows can be written as before."""
    db.execute(sql.SQL("LOCK {} IN ACCESS SHARE MODE").format(_listed(names)))


def dump(db: Connection, name: str, draft: Draft, without: Collection[str] = ()) -> Table:
    """Writes a table's rows, apart from those whose ids are in `without`."""
    columns = columns_of(db, name)
    query = sql.SQL("SELECT {} FROM {}").format(_listed(columns), sql.Identifier(name))
    if without:
        query += sql.SQL(" WHERE id <> ALL({}::uuid[])").format(list(without))
    with (
        draft.create(table_file(name)) as file,
        gzip.open(file, "wb", compresslevel=1) as packed,
        db.cursor() as cursor,
    ):
        with cursor.copy(sql.SQL("COPY ({}) TO STDOUT").format(query)) as copy:
            for row in copy:
                packed.write(row)
        table = Table(name=name, columns=columns, rows=cursor.rowcount)
    draft.include(table.file)
    return table


@contextmanager
def in_any_order(db: Connection, names: list[str]) -> Iterator[None]:
    """Lets tables be loaded in any order. Their foreign keys are checked when the block ends."""
    foreign_keys = db.execute(_FOREIGN_KEYS, [names]).fetchall()
    for table, key, _ in foreign_keys:
        _alter(db, table, sql.SQL("DROP CONSTRAINT {}").format(sql.Identifier(key)))
    for table in names:
        _alter(db, table, sql.SQL("DISABLE TRIGGER USER"))
    yield
    for table in names:
        _alter(db, table, sql.SQL("ENABLE TRIGGER USER"))
    for table, key, definition in foreign_keys:
        _alter(db, table, sql.SQL("ADD CONSTRAINT {} {}").format(sql.Identifier(key), sql.SQL(definition)))


def load(db: Connection, table: Table, folder: Path) -> None:
    name = sql.Identifier(table.name)
    statement = sql.SQL("COPY {} ({}) FROM STDIN").format(name, _listed(table.columns))
    with gzip.open(folder / table.file) as rows, db.cursor() as cursor, cursor.copy(statement) as copy:
        while chunk := rows.read(_CHUNK_BYTES):
            copy.write(chunk)
    for column, sequence in db.execute(_COLUMNS, {"table": table.name}).fetchall():
        if sequence:
            db.execute(sql.SQL("SELECT setval({}, max({})) FROM {}").format(sequence, sql.Identifier(column), name))
    db.execute(sql.SQL("ANALYZE {}").format(name))


def _alter(db: Connection, table: str, change: sql.Composable) -> None:
    db.execute(sql.SQL("ALTER TABLE {} {}").format(sql.Identifier(table), change))


def _listed(names: list[str]) -> sql.Composable:
    return sql.SQL(", ").join(map(sql.Identifier, names))
