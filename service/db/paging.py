"""Keyset pages over a query."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import pydantic_core
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import QueryableAttribute

from wayline.service.core.errors import BadInput
from wayline.service.db.base import AnyText

R = TypeVar("R")
MAX_ROWS = 200
_READERS = {
    sa.DateTime: pydantic_core.SchemaValidator({"type": "datetime"}),
    sa.Uuid: pydantic_core.SchemaValidator({"type": "uuid"}),
    sa.Integer: pydantic_core.SchemaValidator({"type": "int", "ge": 0, "lt": 2**63}),
    AnyText: pydantic_core.SchemaValidator({"type": "str"}),
}


@dataclass(frozen=True)
class Page(Generic[R]):
    rows: list[R]
    end_cursor: str | None
    has_next: bool


@dataclass(frozen=True)
class Listing(Generic[R]):
    """A query, and the columns that put its rows in one certain order."""

    query: sa.Select[R]
    keys: Sequence[QueryableAttribute[Any] | sa.ColumnElement[Any]]
    newest_first: bool = False

    async def page(self, db: AsyncSession, first: int, after: str | None = None) -> Page[R]:
        if not 0 <= first <= MAX_ROWS:
            raise BadInput(f"first is {first}, but a page holds at most {MAX_ROWS} rows", field="first")
        query = self._ordered().add_columns(*self.keys)
        if after:
            position = sa.tuple_(*self.keys)
            cursor = self._decode(after)
            query = query.where(position < cursor if self.newest_first else position > cursor)
        found = (await db.execute(query.limit(first + 1))).all()
        kept = found[:first]
        end = base64.urlsafe_b64encode(pydantic_core.to_json(kept[-1][1:])).decode() if kept else None
        return Page([row[0] for row in kept], end, len(found) > first)

    async def all(self, db: AsyncSession) -> list[R]:
        return list(await db.scalars(self._ordered()))

    async def count(self, db: AsyncSession) -> int:
        return await db.scalar(sa.select(sa.func.count()).select_from(self.query.subquery())) or 0

    def _ordered(self) -> sa.Select[R]:
        return self.query.order_by(*(key.desc() if self.newest_first else key for key in self.keys))

    def _decode(self, cursor: str) -> tuple[object, ...]:
        readers = [reader for key in self.keys for kind, reader in _READERS.items() if isinstance(key.type, kind)]
        try:
            values = pydantic_core.from_json(base64.urlsafe_b64decode(cursor))
            return tuple(reader.validate_python(value) for reader, value in zip(readers, values, strict=True))
        except (ValueError, TypeError):
            raise BadInput("after is not a cursor of this list", field="after") from None
