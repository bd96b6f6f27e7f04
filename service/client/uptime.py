"""Uptime by monitor, journey or promise, in the rows that the command and the MCP tool give."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from wayline.service.client.operations.uptime import (
    JOURNEY_UPTIMES,
    MONITOR_UPTIME,
    MONITOR_UPTIMES,
    PROMISE_UPTIMES,
    UptimeFigures,
)
from wayline.service.core.errors import NotFound

if TYPE_CHECKING:
    from wayline.service.client.client import Client

Subject = Literal["monitor", "journey", "promise"]


@dataclass(frozen=True)
class UptimeRow:
    name: str
    figures: UptimeFigures
    monitors: list[str] | None = None
    """For a journey or a promise, the monitors that count."""

    def as_json(self, by: Subject) -> dict[str, object]:
        return {by: self.name, **self.figures} | ({"monitors": self.monitors} if self.monitors else {})


async def read_uptime(client: "Client", by: Subject, name: str | None, since: str) -> list[UptimeRow]:
    """A row for every monitor, journey or promise, or for the one with that name or id."""
    if by == "monitor" and name:
        monitor = await client.get(MONITOR_UPTIME(id=name, since=since))
        return [UptimeRow(monitor["name"], monitor["uptime"])]
    if by == "monitor":
        return [UptimeRow(row["name"], row["uptime"]) for row in await client.get(MONITOR_UPTIMES(since=since))]
    groups = await client.get(JOURNEY_UPTIMES(since=since) if by == "journey" else PROMISE_UPTIMES(since=since))
    if name:
        named = [group for group in groups if group["name"] == name]
        groups = named or [group for group in groups if by == "journey" and group["id"].startswith(name)]
        if not groups:
            raise NotFound(f"no monitor watches the {by} {name!r}")
    return [UptimeRow(group["name"], group["uptime"], list(group["monitors"])) for group in groups]
