"""What all tables share: column types, constraint names, ids and the owning project."""

import enum
import uuid
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY, JSONB
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from wayline.service.core.text import storable


class AnyText(sa.TypeDecorator[str]):
    """Text from users, pages and scripts, which may hold what PostgreSQL refuses."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return None if value is None else storable(value)


def now() -> datetime:
    return datetime.now(UTC)


class Base(DeclarativeBase):
    metadata = sa.MetaData(
        naming_convention={
            "ix": "%(table_name)s_%(column_0_N_name)s_index",
            "uq": "%(table_name)s_%(column_0_N_name)s_key",
            "ck": "%(table_name)s_%(constraint_name)s",
            "fk": "%(table_name)s_%(column_0_N_name)s_fkey",
            "pk": "%(table_name)s_pkey",
        }
    )
    type_annotation_map = {
        str: AnyText,
        datetime: sa.DateTime(timezone=True),
        enum.Enum: sa.Enum(enum.Enum, native_enum=False, length=40),
        list[str]: ARRAY(AnyText),
        dict[str, str]: JSONB(none_as_null=True),
        dict[str, Any]: JSONB(none_as_null=True),
        list[dict[str, Any]]: JSONB(none_as_null=True),
    }


class Owned(Base):
    """A row that belongs to one project."""

    __abstract__ = True

    id: Mapped[uuid.UUID] = mapped_column(primary_key=True, default=uuid.uuid4, sort_order=-2)
    project_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("projects.id"), sort_order=-1)
    created_at: Mapped[datetime] = mapped_column(default=now, sort_order=1)
