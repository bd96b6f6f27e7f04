"""What has been read of a long list. After a change, only the pages in sight are read again."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any

from wayline.service.client.service import Data


@dataclass(frozen=True)
class Page:
    rows: list[Data]
    total: int
    next: Any = None
    """What `page` takes to give the page after this one; None at the end."""

    @classmethod
    def of(cls, connection: Data) -> "Page":
        info = connection["pageInfo"]
        return cls(connection["nodes"], connection["totalCount"], info["endCursor"] if info["hasNextPage"] else None)


@dataclass(frozen=True)
class Pages:
    """Each page that is read again starts where the one before it ends now, so no row falls between two."""

    pages: tuple[Page, ...] = ()
    outdated: int = 0
    """How many of the first pages were read before the latest change."""

    def __len__(self) -> int:
        return sum(len(page.rows) for page in self.pages)

    @property
    def rows(self) -> list[Data]:
        return [row for page in self.pages for row in page.rows]

    @property
    def total(self) -> int:
        return self.pages[-1].total

    @property
    def has_more(self) -> bool:
        return not self.pages or bool(self.pages[-1].next)

    def after_a_change(self) -> "Pages":
        return replace(self, outdated=len(self.pages))

    def covers(self, wanted: range) -> bool:
        return self._page_at(wanted.start) >= self.outdated and not (self.has_more and len(self) < wanted.stop)

    def holds(self, id: str) -> bool:
        return any(row["id"] == id for page in self.pages for row in page.rows)

    async def covering(self, wanted: Callable[[], range], read: Callable[[Any], Awaitable[Page]]) -> "Pages":
        """`wanted` is asked after each page, since the user may have moved on."""
        done = self
        while not done.covers(wanted()):
            if (first := done._page_at(wanted().start)) < done.outdated:
                done = Pages(done.pages[:first], first)
            done = await done.longer(read)
        return done

    async def longer(self, read: Callable[[Any], Awaitable[Page]]) -> "Pages":
        new = await read(self.pages[-1].next if self.pages else None)
        ids = {row["id"] for row in new.rows}  # a row that has moved down was in an earlier page too
        before = (replace(page, rows=[row for row in page.rows if row["id"] not in ids]) for page in self.pages)
        return Pages((*before, new), self.outdated)

    def _page_at(self, index: int) -> int:
        for number, page in enumerate(self.pages[:-1]):
            if (index := index - len(page.rows)) < 0:
                return number
        return max(len(self.pages) - 1, 0)
