"""Finds a project's rows by what users type, and in batches by id."""

import re
from collections.abc import Collection, Iterable
from typing import Any, TypeVar
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import QueryableAttribute

from wayline.service.core.errors import BadInput, NotFound
from wayline.service.db.base import Owned

R = TypeVar("R", bound=Owned)
T = TypeVar("T")
Reference = str | UUID
"""An id, its first four or more characters, or a unique name."""


async def find(
    db: AsyncSession,
    table: type[R],
    project_id: UUID,
    reference: Reference,
    named: sa.ColumnElement[bool] | None = None,
    *,
    lock: bool = False,
) -> R:
    """The project's one row that `reference` names. `named` is the condition under which a row goes by `reference`."""
    noun = re.sub(r"(?<=.)([A-Z])", r" \1", table.__name__).lower()
    query = sa.select(table).filter_by(project_id=project_id).execution_options(populate_existing=True)
    if lock:
        query = query.with_for_update(of=table, key_share=True)
    for condition in [id_matches(table.id, reference), *([] if named is None else [named])]:
        found = (await db.scalars(query.where(condition).limit(6))).all()
        if len(found) > 1:
            ids = ", ".join(str(row.id)[:8] for row in found)
            raise BadInput(f"{str(reference)!r} fits more than one {noun} ({ids}); give an id", field="id")
        if found:
            return found[0]
    raise NotFound(f"this project has no {noun} {str(reference)[:200]!r}", field="id")


def id_matches(column: QueryableAttribute[Any], reference: Reference) -> sa.ColumnElement[bool]:
    digits = str(reference).replace("-", "")
    if not re.fullmatch("[0-9a-fA-F]{4,32}", digits):
        return sa.false()
    return column.between(UUID(digits.ljust(32, "0")), UUID(digits.ljust(32, "f")))


def among(column: QueryableAttribute[Any], values: Iterable[object]) -> sa.ColumnElement[bool]:
    """Like IN, with one parameter however many values there are."""
    return column == sa.any_(sa.literal(list(values), sa.ARRAY(column.type)))


async def by_id(db: AsyncSession, table: type[R], ids: Collection[UUID]) -> dict[UUID, R]:
    query = sa.select(table).where(among(table.id, ids)).execution_options(populate_existing=True)
    return {row.id: row for row in await db.scalars(query)}


async def grouped(
    db: AsyncSession, query: sa.Select[T], key: QueryableAttribute[Any], ids: Collection[UUID]
) -> dict[UUID, list[T]]:
    """The query's rows for each of `ids`, in the query's order."""
    groups: dict[UUID, list[T]] = {id: [] for id in ids}
    keyed = query.add_columns(key).where(among(key, ids)).execution_options(populate_existing=True)
    for row, id in await db.execute(keyed):
        groups[id].append(row)
    return groups
