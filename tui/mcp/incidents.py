"""Tools for incidents. A docstring is what the agent reads."""

import json
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from wayline.service.client.operations.incidents import INCIDENT, INCIDENTS, IncidentMomentRow, IncidentRow
from wayline.tui.mcp.calls import Result, get, result

# With these, no result reaches 25,000 characters.
_PAGE = 20
_RUNNERS = 3
_ROW_ERROR = 100
_NOTE = 1000
_TIMELINE_CHARACTERS = 12_000


async def list_incidents(monitor: str | None = None, resolved: bool | None = None, after: str | None = None) -> Result:
    """Incidents: the unresolved ones, then the others, each newest first. For more, pass `next` as `after`.

    DOWN: runs fail. SILENT: none arrive. BROKEN: the monitor's script errs. DEGRADED: it passes slowly.
    """
    page = await get(INCIDENTS(monitor=monitor, resolved=resolved, first=_PAGE, after=after))
    following = page["pageInfo"]["endCursor"] if page["pageInfo"]["hasNextPage"] else None
    rows = [_summary(row) | {"error": (row["cause"]["error"] or "")[:_ROW_ERROR]} for row in page["nodes"]]
    return result({"rows": rows, "total": page["totalCount"], "next": following})


async def read_incident(incident: str, start: Annotated[int, Field(ge=0)] = 0) -> Result:
    """An incident's failing step, error, what changed just before, and timeline. For more, pass `next` as `start`.

    read_failure shows the page of its `runId`, until retention deletes that run.
    """
    found = await get(INCIDENT(id=incident))
    moments = _that_fit(found["timeline"][start:])
    end = start + len(moments)
    facts = {"runId": found["runId"], "timeline": moments, "next": end if end < len(found["timeline"]) else None}
    return result(_summary(found) | facts, found["message"])


def _summary(incident: IncidentRow) -> dict[str, object]:
    return {
        "id": incident["id"],
        "monitor": incident["monitor"]["name"],
        "kind": incident["kind"],
        "status": incident["status"],
        "openedAt": incident["openedAt"],
        "resolvedAt": incident["resolvedAt"],
        "runners": incident["runners"][:_RUNNERS],
    }


def _that_fit(timeline: Sequence[IncidentMomentRow]) -> list[dict[str, object]]:
    moments: list[dict[str, object]] = []
    room = _TIMELINE_CHARACTERS
    for moment in timeline:
        text = moment["text"]
        shown = {**moment, "text": text if len(text) <= _NOTE else f"{text[:_NOTE]}… (cut short)"}
        room -= len(json.dumps(shown, ensure_ascii=False))
        if room < 0:
            break
        moments.append(shown)
    return moments


READING = (list_incidents, read_incident)
