"""Alembic runs this with the connection that `service.db.migrate` hands it."""

from typing import Literal

from alembic import context

import wayline.service.db.tables  # noqa: F401
from wayline.service.db.base import AnyText, Base


def render_item(kind: str, item: object, _: object) -> str | Literal[False]:
    return "sa.Text()" if kind == "type" and isinstance(item, AnyText) else False


context.configure(context.config.attributes["connection"], target_metadata=Base.metadata, render_item=render_item)
with context.begin_transaction():
    context.run_migrations()
