"""What waits for a person."""

from collections.abc import Mapping, Sequence
from typing import Any

from textual.content import Content

from wayline.service.client.operations.tui.activity import INBOX
from wayline.service.client.service import Data
from wayline.tui.text import BAD, MUTED, WARN, line, lines, plain, when, words
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.paced import PacedView
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.split_view import Page
from wayline.tui.widgets.view import view

_KINDS = {
    "REPLAY_READY": ("execution", "◆", WARN),
    "PENDING_PROPOSAL": ("proposal", "◆", WARN),
    "STALE_JOURNEY": ("journey", "!", WARN),
    "FAILING_MONITOR": ("monitor", "✗", BAD),
    "SILENT_RUNNER": ("runner", "✗", BAD),
}


class ItemPage(Document):
    async def describe(self, item: Data) -> Content:
        hint = plain(f"\nPress enter to open the {_KINDS[item['kind']][0]}.", MUTED)
        since = _why(item) + " " + line(f"since {when(item['since'])}", MUTED)
        return lines([plain(item["title"], "bold"), since, plain(f"\n{item['detail']}"), hint])


@view
class InboxView(PacedView):
    scope, title, key = "inbox", "Inbox", "1"
    watches, shortest_rest = ("",), 0.25
    listing, list_width, selection_outlives_row = INBOX, "55%", False
    columns = (Column("Why", 18), Column("What"), Column("Since", 12))
    empty = "Nothing waits for you. Press 2 for the journeys."

    def cells(self, row: Data) -> Sequence[Content | str]:
        return _why(row), row["title"], line(when(row["since"]), MUTED)

    def make_preview(self) -> ItemPage:
        return ItemPage()

    async def page(self, after: Any) -> Page:
        page = await super().page(after)
        return Page([row | {"id": row["subjectId"]} for row in page.rows], page.total, page.next)

    def links(self) -> Mapping[str, tuple[str, str]]:
        kind = _KINDS[self.current["kind"]][0]
        return {f"The {kind}": (kind, self.current["id"])}

    async def activate(self) -> None:
        await self.shell.open(*next(iter(self.links().values())))


def _why(item: Data) -> Content:
    _, mark, colour = _KINDS[item["kind"]]
    return line(f"{mark} {words(item['kind'])}", colour)
