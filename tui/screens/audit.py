"""Who did what, and when."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from textual.content import Content

from wayline.service.client.operations.tui.activity import AUDIT
from wayline.service.client.service import Data
from wayline.tui.text import MUTED, dotted, line, lines, plain, when
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.split_view import SplitView
from wayline.tui.widgets.view import VIEWS, view


class EventPage(Document):
    async def describe(self, event: Data) -> Content:
        moment = f"{datetime.fromisoformat(event['at']).astimezone():%Y-%m-%d %H:%M:%S %z}"
        facts = dotted(line(event["kind"], "bold"), f"by {event['actor']}")
        return lines([facts, line(moment, MUTED), plain(f"\n{event['summary']}")])


@view
class AuditView(SplitView):
    scope, title, key = "audit", "Audit", "9"
    watches = ("",)
    listing, list_width = AUDIT, "65%"
    columns = (Column("When", 12), Column("Who", 12), Column("What"))
    empty = "Nobody has done anything yet. `wayline push` is the usual start."

    def cells(self, row: Data) -> Sequence[Content | str]:
        return line(when(row["at"]), MUTED), row["actor"] or "", row["summary"]

    def make_preview(self) -> EventPage:
        return EventPage()

    def links(self) -> Mapping[str, tuple[str, str]]:
        kind, id = self.current["kind"].partition(".")[0], self.current["subjectId"]
        return {f"The {kind}": (kind, id)} if id and any(it.opens(kind) for it in VIEWS.values()) else {}
