"""Incidents, the unresolved ones first, each with its cause and its timeline."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from textual.content import Content
from typing_extensions import TypedDict

from wayline.service.client.operation import present
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.incidents import (
    INCIDENT,
    INCIDENT_ACKNOWLEDGE,
    INCIDENT_MUTE,
    INCIDENT_NOTE,
    INCIDENTS,
    NOTIFICATION,
    IncidentDetail,
    IncidentMomentRow,
    IncidentRow,
)
from wayline.service.client.operations.schema_types import IncidentKind
from wayline.service.core.kinds.events import events_about
from wayline.tui.actions import action
from wayline.tui.screens.monitors.health import facts
from wayline.tui.screens.runs.evidence import FOLDER, save_pieces
from wayline.tui.text import BAD, GOOD, MUTED, WARN, dotted, heading, line, lines, plain, when, words
from wayline.tui.widgets.dialogs import ask
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.paced import PacedView
from wayline.tui.widgets.pages import Page, read_page
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.view import Link, view

_KINDS: tuple[IncidentKind, ...] = ("DOWN", "SILENT", "BROKEN", "DEGRADED")
_STATUS_LOOKS = {"OPEN": ("✗", BAD), "ACKNOWLEDGED": ("●", WARN), "RESOLVED": ("✓", GOOD)}
_MOMENT_COLOURS = {"CONFIRMED": BAD, "UNDELIVERED": BAD, "WAITING": WARN, "RESOLVED": GOOD}


class IncidentFilter(TypedDict, total=False):
    resolved: bool
    kind: IncidentKind


class IncidentPage(Document[IncidentDetail]):
    async def describe(self, incident: IncidentDetail) -> Content:
        muted = incident["mutedUntil"] and line(f"muted until {when(incident['mutedUntil'])}", WARN)
        top = dotted(line(incident["monitor"]["name"], "bold"), words(incident["kind"]), _status(incident), muted)
        error = incident["cause"]["error"]
        return lines(
            [
                top,
                plain(error, BAD) if error else None,
                Content(),
                *facts(_facts(incident)),
                *_changes(incident),
                heading("Timeline"),
                *map(_moment, incident["timeline"]),
            ]
        )


@view
class IncidentsView(PacedView[IncidentRow, IncidentDetail, IncidentFilter]):
    scope, title, key = "incidents", "Incidents", "!"
    kinds = ("incident", "notification")
    watches = events_about("incident", "notification")
    shortest_rest = 0.25
    list_width = "50%"
    columns = (Column("Monitor"), Column("Kind", 8), Column("Status", 14), Column("Since", 12, 56))
    empty = "No incidents. One opens when a monitor fails twice in a row. Press 5 for the monitors."

    def cells(self, row: IncidentRow) -> Sequence[Content | str]:
        return row["monitor"]["name"], words(row["kind"]), _status(row), line(when(row["openedAt"]), MUTED)

    def make_preview(self) -> IncidentPage:
        return IncidentPage()

    async def facets(self) -> Mapping[str, IncidentFilter]:
        facets: dict[str, IncidentFilter] = {"unresolved": {"resolved": False}, "resolved": {"resolved": True}}
        for kind in _KINDS:
            facets[words(kind)] = {"kind": kind}
        return facets

    async def first_page(self) -> Page[IncidentRow]:
        return await read_page(self.client, lambda: INCIDENTS(search=self.search, first=self.page_size, **self.filter))

    async def fetch(self, kind: str, id: str) -> IncidentDetail:
        if kind == "notification":
            id = present((await self.client.get(NOTIFICATION(id=id)))["incidentId"])
        return await self.client.get(INCIDENT(id=id))

    def permissions(self) -> Sequence[ActionState]:
        return self.subject["actions"]

    def links(self) -> Mapping[str, Link]:
        links = {"The monitor": ("monitor", self.subject["monitor"]["id"])}
        if run_id := self.subject["runId"]:
            links["The first run that showed it"] = ("run", run_id)
        return links


def _status(incident: IncidentRow) -> Content:
    sign, colour = _STATUS_LOOKS[incident["status"]]
    is_muted = incident["mutedUntil"] and incident["status"] == "OPEN"
    return line(f"{sign} {words(incident['status'])}{', muted' if is_muted else ''}", colour)


def _facts(incident: IncidentDetail) -> dict[str, Content | str | None]:
    cause = incident["cause"]
    kept = ", ".join(piece["name"] for piece in incident["evidence"])
    return {
        "Step": cause["gherkinStep"] or cause["step"],
        "Scenario": cause["scenario"],
        "Promises": ", ".join(cause["promises"]),
        "Journey": cause["journey"],
        "Since": when(incident["openedAt"]),
        "Runners": ", ".join(incident["runners"]),
        "Evidence": kept and f"{kept}; o saves it",
    }


def _changes(incident: IncidentDetail) -> Iterator[Content]:
    if changes := incident["cause"]["changes"]:
        yield heading("Just before")
        yield from map(line, changes)


def _moment(moment: IncidentMomentRow) -> Content:
    who = f"{moment['actor']}: " if moment["actor"] else ""
    clock = f"{datetime.fromisoformat(moment['at']).astimezone():%b %d %H:%M:%S}"
    return line(clock, MUTED) + "  " + plain(who + moment["text"], _MOMENT_COLOURS.get(moment["kind"], ""))


@action(IncidentsView, "a", "Acknowledge the incident", writes=True, needs="acknowledge")
async def acknowledge(incidents: IncidentsView) -> None:
    await incidents.client.mutate(INCIDENT_ACKNOWLEDGE(id=incidents.subject["id"]))
    incidents.reload_now()
    incidents.shell.say("Acknowledged. Reminders and escalation have stopped.")


@action(IncidentsView, "m", "Mute the incident for a while, or unmute it", writes=True, needs="mute")
async def mute(incidents: IncidentsView) -> None:
    incident = incidents.subject
    duration = None
    if not incident["mutedUntil"]:
        duration = await ask(incidents.shell, "Page nobody for how long?", "1h", "Such as 30m, 2h or 1d")
        if not duration:
            return
    await incidents.client.mutate(INCIDENT_MUTE(id=incident["id"], duration=duration))
    incidents.reload_now()
    incidents.shell.say(f"Muted for {duration}." if duration else "Unmuted.")


@action(IncidentsView, "n", "Note something in the timeline", writes=True, needs="note")
async def note(incidents: IncidentsView) -> None:
    id = incidents.subject["id"]
    if text := await ask(incidents.shell, "Note"):
        await incidents.client.mutate(INCIDENT_NOTE(id=id, text=text))
        incidents.reload_now()


@action(
    IncidentsView,
    "o",
    f"Save the first failure's evidence in ./{FOLDER}",
    why_not=lambda incidents: None if incidents.subject["evidence"] else "this incident has no evidence",
)
async def save(incidents: IncidentsView) -> None:
    await save_pieces(incidents, incidents.subject["id"], incidents.subject["evidence"])
