from datetime import datetime

import strawberry
from strawberry.scalars import JSON

from wayline.service.api.context import Info
from wayline.service.api.fields import Action, Backed, actions_from, column, field, object_type
from wayline.service.db.tables import access as tables
from wayline.service.db.tables.access import Role
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.proposals.propose import why_not_propose
from wayline.service.host.settings import proposals_are_on


@object_type
class Project(Backed):
    """The tenant. It owns everything else."""

    row: strawberry.Private[tables.Project]
    id: strawberry.ID = column("The project's id.")
    name: str = column("The project's name, which `WAYLINE_PROJECT` and the header `X-Wayline-Project` take.")
    created_at: datetime = column("When the project was made.")


@object_type
class Token(Backed):
    """A named actor's way in. The secret is shown once, when it is made."""

    row: strawberry.Private[tables.Token]
    id: strawberry.ID = column("The token's id.")
    handle: str = column("The person, agent or runner that holds the token.")
    role: Role = column("What the token allows.")
    explore: JSON | None = column(
        "The labels of the runners that the token may run things on: `{}` for all, null for none."
    )
    created_at: datetime = column("When the token was made.")
    revoked_at: datetime | None = column("When the token was revoked.")


@object_type
class Viewer(Backed):
    """The caller."""

    row: strawberry.Private[Actor]
    handle: str = column("The name on the caller's token.")
    role: Role = column("What the caller's token allows.")
    opens_every_project: bool = column(
        "Whether the caller's token is the one that the service keeps on its own host, which opens every project."
    )

    @field
    async def project(self, info: Info) -> Project:
        """The project that this request works in."""
        async with info.context.resources.database.read() as db:
            return Project(row=await db.get_one(tables.Project, self.row.project_id))

    @field
    def scenario_proposals_enabled(self) -> bool:
        """Whether the service runs with `WAYLINE_ENABLE_SCENARIO_PROPOSALS`."""
        return proposals_are_on()

    @field
    def actions(self) -> list[Action]:
        """The actions that need no object: `draft`, `propose`, `push` and `administer`."""
        return actions_from(
            draft=self.row.lacks(Right.DRAFT),
            propose=why_not_propose(self.row),
            push=self.row.lacks(Right.EDIT),
            administer=self.row.lacks(Right.ADMINISTER),
        )
