"""How the commands show incidents."""

from wayline.service.client.operations.incidents import IncidentDetail, IncidentRow
from wayline.tui.cli.output import when, words
from wayline.tui.printing import say


def plain_incident(incident: IncidentRow) -> dict[str, object]:
    """An incident for `--json`, with its monitor by name, and its kind and status in lower case."""
    return {
        **incident,
        "monitor": incident["monitor"]["name"],
        "kind": words(incident["kind"]),
        "status": words(incident["status"]),
    }


def show_incident(incident: IncidentDetail) -> None:
    """Prints the message that channels get, and the timeline."""
    title, _, body = incident["message"].replace("\u200b", "").partition("\n")
    say(title, "green" if incident["resolvedAt"] else "red")
    say(body)
    say()
    for moment in incident["timeline"]:
        who = f"{moment['actor']}: " if moment["actor"] else ""
        say(f"{when(moment['at'])}  {who}{moment['text']}", "yellow" if moment["kind"] == "UNDELIVERED" else None)
