"""List, show and acknowledge incidents."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.incidents import (
    INCIDENT,
    INCIDENT_ACKNOWLEDGE,
    INCIDENT_MUTE,
    INCIDENT_NOTE,
    INCIDENTS,
    IncidentDetail,
    IncidentRow,
)
from wayline.service.client.operations.schema_types import IncidentKind, IncidentStatus
from wayline.tui.cli import remote
from wayline.tui.cli.incidents import plain_incident, show_incident
from wayline.tui.cli.monitors import save_evidence
from wayline.tui.cli.output import as_enum, json_option, print_json, when, words
from wayline.tui.cli.table import print_table
from wayline.tui.notation import short
from wayline.tui.printing import say

if TYPE_CHECKING:
    from wayline.service.client.client import Client


@click.group(epilog="Example: wayline incident list --open")
def command() -> None:
    """List, show and acknowledge incidents. An ID may also be the name of a monitor that has one unresolved."""


@command.command("list", epilog="Example: wayline incident list --monitor shop-checkout")
@click.option("--open", "unresolved", is_flag=True, help="Only those that are not resolved.")
@click.option("--status", type=click.Choice(["open", "acknowledged", "resolved"]), callback=as_enum)
@click.option("--kind", type=click.Choice(["down", "silent", "broken", "degraded"]), callback=as_enum)
@click.option("--monitor", metavar="NAME", help="Only those of this monitor.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Only the first N.")
@json_option
def list_(
    unresolved: bool,
    status: IncidentStatus | None,
    kind: IncidentKind | None,
    monitor: str | None,
    limit: int | None,
    as_json: bool,
) -> None:
    """List incidents: the unresolved ones, then the others, each newest first."""
    call = INCIDENTS(monitor=monitor, kind=kind, status=status, resolved=False if unresolved else None)
    incidents = remote.get_all(call, limit=limit)
    if as_json:
        print_json([plain_incident(incident) for incident in incidents])
        return
    header = ["id", "monitor", "kind", "status", "opened", "resolved", "error"]
    is_filtered = unresolved or status or kind or monitor
    print_table(header, map(_row, incidents), empty="No incident matches." if is_filtered else "No incidents.")


def _row(incident: IncidentRow) -> list[object]:
    return [
        short(incident["id"]),
        incident["monitor"]["name"],
        words(incident["kind"]),
        words(incident["status"]) + (", muted" if incident["mutedUntil"] else ""),
        when(incident["openedAt"]),
        when(incident["resolvedAt"]),
        incident["cause"]["error"],
    ]


@command.command(epilog="Example: wayline incident show 3fa2c1d0 --out failure")
@click.argument("id")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Save its evidence here.")
@json_option
def show(id: str, out: Path | None, as_json: bool) -> None:
    """Show an incident's cause, its timeline, and the evidence of its first failure."""

    async def read(client: "Client") -> tuple[IncidentDetail, dict[str, Path]]:
        incident = await client.get(INCIDENT(id=id))
        return incident, await save_evidence(client, incident["evidence"], out) if out else {}

    incident, saved = remote.with_client(read)
    if as_json:
        pieces = [{**piece, "path": str(saved[piece["id"]])} if out else piece for piece in incident["evidence"]]
        timeline = [{**moment, "kind": words(moment["kind"])} for moment in incident["timeline"]]
        print_json(plain_incident(incident) | {"evidence": pieces, "timeline": timeline})
        return
    show_incident(incident)
    for piece in incident["evidence"]:
        say(f"Saved {saved[piece['id']]}" if out else f"--out DIR saves {piece['name']} ({piece['size']:,} bytes)")


@command.command(epilog="Example: wayline incident ack shop-checkout")
@click.argument("id")
@json_option
def ack(id: str, as_json: bool) -> None:
    """Acknowledge an incident, which stops reminders and escalation."""
    incident = present(remote.mutate(INCIDENT_ACKNOWLEDGE(id=id))["incident"])
    _report(incident, "Acknowledged", as_json)


@command.command(epilog="Example: wayline incident mute shop-checkout --for 2h")
@click.argument("id")
@click.option("--for", "duration", default="1h", show_default=True, metavar="DURATION", help="How long.")
@click.option("--off", is_flag=True, help="End the mute.")
@json_option
def mute(id: str, duration: str, off: bool, as_json: bool) -> None:
    """Page nobody about an incident for a while, even if it ends and comes back. Uptime still counts the time."""
    incident = present(remote.mutate(INCIDENT_MUTE(id=id, duration=None if off else duration))["incident"])
    _report(incident, "Unmuted" if off else f"Muted, until {when(incident['mutedUntil'])},", as_json)


@command.command(epilog='Example: wayline incident note 3fa2c1d0 "Rolled the payment service back"')
@click.argument("id")
@click.argument("text")
@json_option
def note(id: str, text: str, as_json: bool) -> None:
    """Add a note to an incident's timeline."""
    incident = present(remote.mutate(INCIDENT_NOTE(id=id, text=text))["incident"])
    _report(incident, "Added a note to", as_json)


def _report(incident: IncidentRow, done: str, as_json: bool) -> None:
    if as_json:
        print_json(plain_incident(incident))
    else:
        say(f"{done} the incident {short(incident['id'])} of {incident['monitor']['name']}.")
