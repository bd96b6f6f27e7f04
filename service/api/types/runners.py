from datetime import datetime

import strawberry
from strawberry.scalars import JSON

from wayline.service.api.context import Info
from wayline.service.api.fields import Action, Backed, actions_from, column, field, object_type
from wayline.service.db.tables import runners as tables
from wayline.service.db.tables.runners import RunnerStatus
from wayline.service.domains.explorations.queries import open_on
from wayline.service.domains.explorations.rules import why_full, why_not_explore
from wayline.service.domains.runners import secrets
from wayline.service.domains.runners.enrol import why_not_remove


@object_type
class MissingSecret(Backed):
    """A secret that a runner has no value of for the hosts of a monitor that names it."""

    row: strawberry.Private[secrets.MissingSecret]
    name: str = column("The secret's name, as its setting spells it after `WAYLINE_SECRET_`.")
    monitors: list[str] = column("The names of the runner's monitors that need the secret.")


@object_type
class Runner(Backed):
    """A process on any host that runs monitors on its own clock. `monitors(runner:)` lists them."""

    row: strawberry.Private[tables.Runner]
    id: strawberry.ID = column("The runner's id.")
    name: str = column("The runner's name, which is the handle of its token.")
    labels: JSON = column("The labels by which selectors choose the runner.")
    status: RunnerStatus = column(
        "The runner's health. DEGRADED: it has `problems`. SILENT: no check-in for 3 minutes."
    )
    problems: list[str] = column("What was wrong at the runner's last check-in, such as its clock, disk or browser.")
    abilities: list[str] = column(
        "What the runner can do beyond the first release, such as `retries`. It gets no setting that it lacks."
    )
    explore: bool = column("Whether the runner allows exploration.")
    explore_sessions: int = column("How many sessions and trials the runner can hold at once.")
    paired_by: str | None = column(
        "The only person who may use a paired runner, which runs no monitors; null for other runners."
    )
    concurrency: int = column("How many monitors the runner runs at once.")
    monitor_count: int = column("How many monitors select the runner.")
    load: float = column("The sum of timeout ÷ interval over the runner's monitors, divided by its concurrency.")
    overloaded: bool = column("Whether the runner's load is above 1, so that it may skip runs.")
    platform: str = column("The runner's operating system and processor.")
    browser_version: str | None = column("The version of the runner's Chromium.")
    browser_sandboxed: bool | None = column(
        "Whether Chromium's own sandbox is on; null until the runner has started a browser."
    )
    spooled: int = column("How many results the runner had yet to deliver at its last check-in.")
    applied_hash: str | None = column("The hash of the configuration that the runner has.")
    desired_hash: str = column("The hash of the configuration that the runner should have.")
    up_to_date: bool = column("Whether the runner has the configuration that it should have.")
    seen_at: datetime = column("When the runner last checked in.")
    created_at: datetime = column("When the runner first checked in.")

    @field
    async def missing_secrets(self, info: Info) -> list[MissingSecret]:
        """The secrets that the runner lacks for its monitors. A runner of the first release does not say."""
        return [MissingSecret(row=row) for row in await info.context.load(secrets.missing_secrets, self.row.id)]

    @field
    async def open_sessions(self, info: Info) -> int:
        """The sessions and trials that the runner holds now."""
        return len(await info.context.load(open_on, self.row.id))

    @field
    async def actions(self, info: Info) -> list[Action]:
        """The runner's actions: `explore` and `remove`."""
        actor = info.context.actor
        held = await info.context.load(open_on, self.row.id)
        no_place = why_not_explore(actor, self.row) or why_full(actor, self.row, held)
        return actions_from(explore=no_place, remove=why_not_remove(actor, self.row))
