"""Whether the database could store a result, tried without storing one."""

import psycopg
from psycopg import errors

from wayline.service.db.connections import NoAnswer

_ROOM_TRIAL = (
    # A small write may fit into a page that exists, even on a full disk. These rows spill into a new file of 280 kB.
    "SET LOCAL work_mem = '64kB'",
    "SET LOCAL temp_tablespaces = ''",
    "SELECT count(*) FROM generate_series(1, 20000)",
)
_WRITE_TRIAL = (
    "INSERT INTO runs (id) SELECT NULL WHERE false",
    # The lock that a result takes on its project is logged, so the commit has to reach the disk and any standby.
    "SELECT FROM projects LIMIT 1 FOR KEY SHARE SKIP LOCKED",
)
TRIAL = (*_ROOM_TRIAL, *_WRITE_TRIAL)
"""Statements for one transaction."""


def why_unusable(error: BaseException) -> str:
    """What is wrong with the database, in words that anyone may read. PostgreSQL's own name hosts, roles and files."""
    match error if isinstance(error, psycopg.Error) else error.__cause__:
        case errors.DiskFull():
            return "the service cannot write to its database, whose disk is full"
        case errors.ReadOnlySqlTransaction():
            return "the service cannot write to its database, which is read-only"
        case errors.InsufficientPrivilege():
            return "the service cannot write to its database, as its role lacks a privilege"
        case NoAnswer() as silence:
            return f"the service cannot reach its database: {silence}; try again"
    return "the service cannot reach its database; try again"
