from datetime import datetime
from typing import Any

import strawberry

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, column, field, object_type
from wayline.service.views import inbox
from wayline.service.views.inbox import InboxKind

# The terminal UI of the first release opens with this query, and stops at a kind that it does not know.
_FIRST_RELEASE_QUERY = "query ($search: String!, $first: Int! = 60, $after: String) {\n  inbox(search: $search,"
_FIRST_RELEASE_KINDS = (
    InboxKind.REPLAY_READY,
    InboxKind.PENDING_PROPOSAL,
    InboxKind.STALE_JOURNEY,
    InboxKind.FAILING_MONITOR,
    InboxKind.SILENT_RUNNER,
)


@object_type
class InboxItem(Backed):
    """Something that waits for a person."""

    row: strawberry.Private[Any]
    subject_id: strawberry.ID = column("The id of the item's subject, such as an incident, a proposal or a runner.")
    title: str = column("The name of the item's subject.")
    detail: str = column("Why the item needs a person, in words.")
    since: datetime = column("Since when the item has waited.")

    @field
    def kind(self) -> InboxKind:
        """Why the item is in the inbox."""
        return InboxKind(self.row.kind)


@object_type
class Query:
    @field
    async def inbox(
        self, info: Info, search: str = "", merged: bool = False, first: int = FIRST, after: str | None = None
    ) -> Connection[InboxItem]:
        """What waits for a person: incidents, undelivered notifications, and the rest, each newest first.

        `search` reads titles and details. `merged` leaves out a failing monitor that has an unresolved incident.
        """
        listing = inbox.listing(info.context.actor, search, _kinds_known_to_caller(info), merged=merged)
        return await connect(info, InboxItem, listing, first, after)


def _kinds_known_to_caller(info: Info) -> tuple[InboxKind, ...]:
    place = info.operation.loc
    return _FIRST_RELEASE_KINDS if place and _FIRST_RELEASE_QUERY in place.source.body else tuple(InboxKind)
