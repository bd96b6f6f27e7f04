"""What waits for a person."""

from collections.abc import Mapping, Sequence

from textual.content import Content

from wayline.service.client.operations.tui.activity import INBOX, InboxEntry
from wayline.tui.text import BAD, MUTED, WARN, line, lines, plain, when, words
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.filtering import NoFilter
from wayline.tui.widgets.paced import PacedView
from wayline.tui.widgets.pages import Page, read_page
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.view import Link, view

_KINDS = {
    "REPLAY_READY": ("execution", "◆", WARN),
    "PENDING_PROPOSAL": ("proposal", "◆", WARN),
    "STALE_JOURNEY": ("journey", "!", WARN),
    "FAILING_MONITOR": ("monitor", "✗", BAD),
    "OUTDATED_MONITOR": ("monitor", "!", WARN),
    "BLOCKED_TEST": ("journey", "✗", BAD),
    "NOT_IN_GIT": ("", "◆", WARN),
    "OPEN_INCIDENT": ("incident", "✗", BAD),
    "UNDELIVERED_NOTIFICATION": ("notification", "✗", BAD),
    "SILENT_RUNNER": ("runner", "✗", BAD),
}


class ItemPage(Document[InboxEntry]):
    async def describe(self, item: InboxEntry) -> Content:
        subject = _KINDS[item["kind"]][0]
        hint = plain(f"\nPress enter to open the {subject}." if subject else "", MUTED)
        since = _why(item) + " " + line(f"since {when(item['since'])}", MUTED)
        return lines([plain(item["title"], "bold"), since, plain(f"\n{item['detail']}"), hint])


@view
class InboxView(PacedView[InboxEntry, InboxEntry, NoFilter]):
    scope, title, key = "inbox", "Inbox", "1"
    watches_everything = True
    shortest_rest = 0.25
    list_width = "55%"
    rows_are_complete = True
    selection_outlives_row = False
    columns = (Column("Why", 18), Column("What"), Column("Since", 12))
    empty = "Nothing waits for you. Press 2 for the journeys."

    def cells(self, row: InboxEntry) -> Sequence[Content | str]:
        return _why(row), row["title"], line(when(row["since"]), MUTED)

    def make_preview(self) -> ItemPage:
        return ItemPage()

    async def first_page(self) -> Page[InboxEntry]:
        return await read_page(self.client, lambda: INBOX(search=self.search, first=self.page_size))

    async def read(self, row: InboxEntry) -> InboxEntry:
        return row

    def links(self) -> Mapping[str, Link]:
        kind = _KINDS[self.subject["kind"]][0]
        return {f"The {kind}": (kind, self.subject["id"])} if kind else {}

    async def activate(self) -> None:
        for link in self.links().values():
            await self.shell.open(*link)


def _why(item: InboxEntry) -> Content:
    _, mark, colour = _KINDS[item["kind"]]
    return line(f"{mark} {words(item['kind'])}", colour)
