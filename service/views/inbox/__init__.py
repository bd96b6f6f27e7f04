"""What waits for a person. Each module here has `items(project_id)`, a query made with `select_items`."""

import importlib
import pkgutil
from enum import StrEnum, auto
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Bundle

from wayline.service.db.base import AnyText
from wayline.service.db.paging import Listing
from wayline.service.domains.access.actor import Actor


class InboxKind(StrEnum):
    REPLAY_READY = auto()
    PENDING_PROPOSAL = auto()
    STALE_JOURNEY = auto()
    FAILING_MONITOR = auto()
    SILENT_RUNNER = auto()


def select_items(kind: InboxKind, **columns: sa.SQLColumnExpression[Any]) -> sa.Select[*tuple[Any, ...]]:
    """`columns` are `subject_id`, `title`, `detail` and `since`."""
    ordered: list[sa.Label[Any]] = [columns[name].label(name) for name in ("subject_id", "title", "detail", "since")]
    return sa.select(sa.literal(kind.value, AnyText).label("kind"), *ordered)


def listing(actor: Actor, search: str = "") -> Listing[Any]:
    sources = [importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
    items = sa.union_all(*(source.items(actor.project_id) for source in sources)).subquery()
    words = sa.func.concat(items.c.title, " ", items.c.detail, type_=AnyText)
    query = sa.select(Bundle[Any]("item", *items.c))
    query = query.where(*(words.icontains(word, autoescape=True) for word in search.split()))
    return Listing(query, [items.c.since, items.c.subject_id], newest_first=True)
