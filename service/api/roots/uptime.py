from wayline.service.api.context import Info
from wayline.service.api.fields import field, object_type
from wayline.service.api.types.uptime import GroupUptime
from wayline.service.core.monitors.uptime import read_history_start
from wayline.service.db.base import now
from wayline.service.views import uptime


@object_type
class Query:
    @field
    async def uptime_by_monitor(self, info: Info, since: str = "30d") -> list[GroupUptime]:
        """The uptime of every monitor, by name. For a large fleet it is quicker than `Monitor.uptime` page by page."""
        async with info.context.read() as db:
            groups = await uptime.by_monitor(db, info.context.actor, read_history_start(since, now()))
        return [GroupUptime(row=group) for group in groups]

    @field
    async def uptime_by_journey(self, info: Info, since: str = "30d") -> list[GroupUptime]:
        """The uptime of each journey that has a monitor. `since` is as for `Monitor.uptime`."""
        async with info.context.read() as db:
            groups = await uptime.by_journey(db, info.context.actor, read_history_start(since, now()))
        return [GroupUptime(row=group) for group in groups]

    @field
    async def uptime_by_promise(self, info: Info, since: str = "30d") -> list[GroupUptime]:
        """The uptime of each promise that a monitor checks. A run that fails after the promise's steps counts as up."""
        async with info.context.read() as db:
            groups = await uptime.by_promise(db, info.context.actor, read_history_start(since, now()))
        return [GroupUptime(row=group) for group in groups]
