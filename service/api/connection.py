"""Lists, a page at a time."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import strawberry

from wayline.service.api.context import Info
from wayline.service.api.fields import described, field, object_type
from wayline.service.db.paging import Listing

N = TypeVar("N")
FIRST = 50


@object_type
class PageInfo:
    """Where a page ends."""

    has_next_page: bool = described("Whether more rows follow.")
    end_cursor: str | None = described("The cursor to pass as `after` for the next page.")


@object_type
class Connection(Generic[N]):
    """One page of a list. `first` is at most 200."""

    nodes: list[N] = described("The page's rows.")
    page_info: PageInfo = described("Where the page ends.")
    listing: strawberry.Private[Listing[Any]]

    @field
    async def total_count(self, info: Info) -> int:
        """How many rows the whole list has."""
        async with info.context.read() as db:
            return await self.listing.count(db)


async def connect(
    info: Info, node: Callable[..., N], listing: Listing[Any], first: int, after: str | None
) -> Connection[N]:
    # A query of its own costs far more than a row does.
    info.context.spend(100)
    async with info.context.read() as db:
        page = await listing.page(db, first, after)
    info.context.spend(len(page.rows))
    page_info = PageInfo(has_next_page=page.has_next, end_cursor=page.end_cursor)
    return Connection(nodes=[node(row=row) for row in page.rows], page_info=page_info, listing=listing)
