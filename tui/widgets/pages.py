"""What has been read of a long list. After a change, only the pages in sight are read again."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, TypeVar

from wayline.service.client.client import Client
from wayline.service.client.operation import Call, CountedConnection
from wayline.service.client.operations.common import PageCursor
from wayline.tui.replies import Identified

ListedRow = TypeVar("ListedRow", bound=Identified, covariant=True)


@dataclass(frozen=True)
class Page(Generic[ListedRow]):
    rows: Sequence[ListedRow]
    total: int
    """The length of the whole list."""
    read_next: "Callable[[], Awaitable[Page[ListedRow]]] | None" = None
    """Reads the page after this one. It is None at the end of the list."""


def next_cursor(info: PageCursor) -> str | None:
    return info["endCursor"] if info["hasNextPage"] else None


async def read_page(
    client: Client, listing: Callable[[], Call[CountedConnection[ListedRow]]], cursor: str | None = None
) -> Page[ListedRow]:
    """One page of a list. `listing` is called for each page, since the size of a page may change."""
    reply = await client.get(listing().after(cursor))
    cursor = next_cursor(reply["pageInfo"])
    read_next = partial(read_page, client, listing, cursor) if cursor else None
    return Page(reply["nodes"], reply["totalCount"], read_next)


@dataclass(frozen=True)
class Pages(Generic[ListedRow]):
    """Each page that is read again starts where the one before it ends now, so no row falls between two."""

    pages: tuple[Page[ListedRow], ...] = ()
    outdated: int = 0
    """How many of the first pages were read before the latest change."""

    def __len__(self) -> int:
        return sum(len(page.rows) for page in self.pages)

    @property
    def rows(self) -> list[ListedRow]:
        return [row for page in self.pages for row in page.rows]

    @property
    def total(self) -> int:
        return self.pages[-1].total

    @property
    def has_more(self) -> bool:
        return not self.pages or self.pages[-1].read_next is not None

    def after_a_change(self) -> "Pages[ListedRow]":
        return replace(self, outdated=len(self.pages))

    def covers(self, wanted: range) -> bool:
        return self._page_at(wanted.start) >= self.outdated and not (self.has_more and len(self) < wanted.stop)

    def holds(self, id: str | None) -> bool:
        return any(row["id"] == id for page in self.pages for row in page.rows)

    async def covering(
        self, wanted: Callable[[], range], read_first: Callable[[], Awaitable[Page[ListedRow]]]
    ) -> "Pages[ListedRow]":
        """Reads until the wanted rows are current. `wanted` is asked after each page, as the user may move on."""
        done = self
        while not done.covers(wanted()):
            if (first := done._page_at(wanted().start)) < done.outdated:
                done = Pages(done.pages[:first], first)
            done = await done.longer(read_first)
        return done

    async def longer(self, read_first: Callable[[], Awaitable[Page[ListedRow]]]) -> "Pages[ListedRow]":
        read_next = self.pages[-1].read_next if self.pages else None
        new = await (read_next or read_first)()
        ids = {row["id"] for row in new.rows}  # a row that has moved down was in an earlier page too
        before = (replace(page, rows=[row for row in page.rows if row["id"] not in ids]) for page in self.pages)
        return Pages((*before, new), self.outdated)

    def _page_at(self, index: int) -> int:
        for number, page in enumerate(self.pages[:-1]):
            if (index := index - len(page.rows)) < 0:
                return number
        return max(len(self.pages) - 1, 0)
