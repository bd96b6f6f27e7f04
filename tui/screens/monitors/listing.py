"""The board's rows: the failing monitors, then the others, each by name."""

from collections.abc import Collection

from wayline.service.client.operations.tui.monitors import BOARD
from wayline.service.client.service import Data, Service

Cursor = tuple[bool, str | None]
"""Whether it is among the failing ones, and where."""
START: Cursor = (True, None)


class BoardPages:
    """A reload reads the first page and those in sight, however far the user has scrolled."""

    def __init__(self) -> None:
        self._before: dict[Cursor, tuple[list[Data], Cursor | None]] = {}
        self._now: dict[Cursor, tuple[list[Data], Cursor | None]] = {}
        self._filters: Data = {}

    async def read(
        self, service: Service, filters: Data, at: Cursor, size: int, in_sight: Collection[str]
    ) -> tuple[list[Data], Cursor | None]:
        if at == START:
            self._before, self._now = self._now if filters == self._filters else {}, {}
            self._filters = filters
        page = self._before.get(at)
        if not page or at == START or any(row["id"] in in_sight for row in page[0]):
            page = await _fetch(service, filters, at, size)
        # One that failed or recovered between two reads is in both.
        given = {row["id"] for cursor, (rows, _) in self._now.items() if cursor != at for row in rows}
        self._now[at] = page
        return list({row["id"]: row for row in page[0] if row["id"] not in given}.values()), page[1]


async def _fetch(service: Service, filters: Data, at: Cursor, size: int) -> tuple[list[Data], Cursor | None]:
    failing, after = at
    found = await service.get(BOARD, **filters | {"failing": failing}, first=size, after=after)
    if found["pageInfo"]["hasNextPage"]:
        return found["nodes"], (failing, found["pageInfo"]["endCursor"])
    if not failing or filters.get("failing"):
        return found["nodes"], None
    others, following = await _fetch(service, filters, (False, None), size)
    return found["nodes"] + others, following
