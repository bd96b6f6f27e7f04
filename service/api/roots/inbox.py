from datetime import datetime
from typing import Any

import strawberry

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, column, field, object_type
from wayline.service.views import inbox
from wayline.service.views.inbox import InboxKind


@object_type
class InboxItem(Backed):
    """Something that waits for a person."""

    row: strawberry.Private[Any]
    subject_id: strawberry.ID = column("The id of the execution, proposal, journey, monitor or runner.")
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
        self, info: Info, search: str = "", first: int = FIRST, after: str | None = None
    ) -> Connection[InboxItem]:
        """What waits for a person, newest first. `search` reads titles and details."""
        return await connect(info, InboxItem, inbox.listing(info.context.actor, search), first, after)
