from datetime import datetime

import strawberry
from strawberry import ID

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import (
    Action,
    Backed,
    Payload,
    actions_from,
    column,
    described,
    field,
    mutation,
    object_type,
)
from wayline.service.api.types.monitors import Monitor
from wayline.service.db.tables import maintenance as tables
from wayline.service.db.tables.maintenance import MaintenanceStatus
from wayline.service.domains.maintenance import windows
from wayline.service.workflows import quiet


@object_type
class MaintenanceWindow(Backed):
    """A time in which monitors run but page nobody, and which their uptime leaves out."""

    row: strawberry.Private[tables.MaintenanceWindow]
    id: ID = column("The window's id.")
    monitors: list[str] = column("Patterns of the names of the monitors in the window, such as `shop-*`.")
    status: MaintenanceStatus = column("Whether the window lies ahead, is in progress, or is over.")
    starts_at: datetime = column("When the window starts.")
    ends_at: datetime = column("When the window ends.")
    reason: str = column("What the maintenance is for.")
    created_by: str = column("Who added the window; `wayline.toml` for an occurrence of a recurring one.")
    recurrence: str | None = column("The recurring window that this is an occurrence of, in words.")

    @field
    def actions(self, info: Info) -> list[Action]:
        """The window's action: `end`."""
        return actions_from(end=windows.why_not_end(info.context.actor, self.row))


@object_type
class MaintenancePayload(Payload):
    """A maintenance window after a change."""

    window: MaintenanceWindow | None = described("The window after the change.", default=None)


@object_type
class MonitorPausePayload(Payload):
    """A monitor that was paused or resumed."""

    monitor: Monitor | None = described("The monitor after the change.", default=None)


@object_type
class Query:
    @field
    async def maintenance_windows(
        self, info: Info, include_ended: bool = False, first: int = FIRST, after: str | None = None
    ) -> Connection[MaintenanceWindow]:
        """The windows in progress, and the next of each recurring one, by their start; or all, newest first."""
        listing = windows.listing(info.context.actor, ended=include_ended)
        return await connect(info, MaintenanceWindow, listing, first, after)


@object_type
class Mutation:
    @mutation
    async def maintenance_add(
        self, info: Info, monitors: list[str], duration: str, reason: str = ""
    ) -> MaintenancePayload:
        """Starts a window now, for a duration such as `30m`, for the monitors whose names fit any of the patterns."""
        async with info.context.transaction() as db:
            row = await quiet.add_maintenance(db, info.context.actor, monitors, duration, reason)
        return MaintenancePayload(window=MaintenanceWindow(row=row))

    @mutation
    async def maintenance_end(self, info: Info, id: ID) -> MaintenancePayload:
        """Ends a window now, or calls off one that lies ahead. What is still down then pages."""
        async with info.context.transaction() as db:
            row = await quiet.end_maintenance(db, info.context.actor, id)
        return MaintenancePayload(window=MaintenanceWindow(row=row))

    @mutation
    async def monitor_pause(self, info: Info, id: ID) -> MonitorPausePayload:
        """Takes a monitor off its runners until it is resumed, and resolves its incidents."""
        async with info.context.transaction() as db:
            row = await quiet.pause_monitor(db, info.context.actor, id)
        return MonitorPausePayload(monitor=Monitor(row=row))

    @mutation
    async def monitor_resume(self, info: Info, id: ID) -> MonitorPausePayload:
        """Gives a paused monitor back to its runners."""
        async with info.context.transaction() as db:
            row = await quiet.resume_monitor(db, info.context.actor, id)
        return MonitorPausePayload(monitor=Monitor(row=row))
