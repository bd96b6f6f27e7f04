"""Who did what, and when."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from textual.content import Content

from wayline.service.client.operations.tui.activity import AUDIT, AuditEntry
from wayline.tui.text import MUTED, dotted, line, lines, plain, when
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.filtering import NoFilter
from wayline.tui.widgets.pages import Page, read_page
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.split_view import SplitView
from wayline.tui.widgets.view import VIEWS, Link, view


class EventPage(Document[AuditEntry]):
    async def describe(self, event: AuditEntry) -> Content:
        moment = f"{datetime.fromisoformat(event['at']).astimezone():%Y-%m-%d %H:%M:%S %z}"
        facts = dotted(line(event["kind"], "bold"), f"by {event['actor']}")
        return lines([facts, line(moment, MUTED), plain(f"\n{event['summary']}")])


@view
class AuditView(SplitView[AuditEntry, AuditEntry, NoFilter]):
    scope, title, key = "audit", "Audit", "9"
    watches_everything = True
    list_width = "65%"
    rows_are_complete = True
    columns = (Column("When", 12), Column("Who", 12), Column("What"))
    empty = "Nobody has done anything yet. `wayline push` is the usual start."

    async def first_page(self) -> Page[AuditEntry]:
        return await read_page(self.client, lambda: AUDIT(search=self.search, first=self.page_size))

    async def read(self, row: AuditEntry) -> AuditEntry:
        return row

    def cells(self, row: AuditEntry) -> Sequence[Content | str]:
        return line(when(row["at"]), MUTED), row["actor"] or "", row["summary"]

    def make_preview(self) -> EventPage:
        return EventPage()

    def links(self) -> Mapping[str, Link]:
        kind = self.subject["kind"].partition(".")[0]
        id = self.subject["subjectId"]
        has_view = any(view_class.opens(kind) for view_class in VIEWS.values())
        return {f"The {kind}": (kind, id)} if id and has_view else {}
