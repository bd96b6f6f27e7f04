from datetime import datetime

import strawberry
from strawberry.scalars import JSON

from wayline.service.api.context import Info
from wayline.service.api.fields import Action, Backed, actions_from, column, field, object_type
from wayline.service.db.tables import runners as tables
from wayline.service.db.tables.runners import RunnerStatus
from wayline.service.domains.explorations.queries import open_on
from wayline.service.domains.explorations.rules import why_full, why_not_explore
from wayline.service.domains.runners.enrol import why_not_remove


@object_type
class Runner(Backed):
    """A process on any host that runs monitors on its own clock. `monitors(runner:)` lists them."""

    row: strawberry.Private[tables.Runner]
    id: strawberry.ID = column("Its id.")
    name: str = column("The handle of its token.")
    labels: JSON = column("What selectors choose it by.")
    status: RunnerStatus = column("DEGRADED: it has `problems`. SILENT: no check-in for 3 minutes.")
    problems: list[str] = column("What was wrong at its last check-in, such as its clock, disk or browser.")
    explore: bool = column("Whether it allows exploration.")
    explore_sessions: int = column("How many sessions and trial runs it holds at once.")
    paired_by: str | None = column("For a paired runner, which runs no monitors: the only one who may use it.")
    concurrency: int = column("How many monitors it runs at once.")
    monitor_count: int = column("How many monitors select it.")
    load: float = column("The sum of timeout ÷ interval over its monitors, divided by its concurrency.")
    overloaded: bool = column("Whether its load is above 1, so that it may skip runs.")
    platform: str = column("Its operating system and processor.")
    browser_version: str | None = column("Its Chromium's version.")
    browser_sandboxed: bool | None = column("Whether Chromium's own sandbox is on; null until it has started one.")
    spooled: int = column("The results that it had yet to deliver at its last check-in.")
    applied_hash: str | None = column("The configuration that it runs.")
    desired_hash: str = column("The configuration that it should run.")
    up_to_date: bool = column("Whether those two are the same.")
    seen_at: datetime = column("Its last check-in.")
    created_at: datetime = column("Its first.")

    @field
    async def open_sessions(self, info: Info) -> int:
        """The sessions and trial runs that it holds now."""
        return len(await info.context.load(open_on, self.row.id))

    @field
    async def actions(self, info: Info) -> list[Action]:
        """`explore` and `remove`."""
        actor, held = info.context.actor, await info.context.load(open_on, self.row.id)
        no_place = why_not_explore(actor, self.row) or why_full(actor, self.row, held)
        return actions_from(explore=no_place, remove=why_not_remove(actor, self.row))
