"""Reads Playwright's zip of JSON lines. Times are milliseconds on the clock of Playwright's own process."""

import io
import json
import re
import zipfile
from dataclasses import dataclass, field
from typing import Any

from wayline.service.core.errors import BadInput
from wayline.service.core.text import storable
from wayline.service.core.traces.model import Message, Request, ScriptRequest

TRACE_FORMAT = 10
_SCRIPT_REQUESTS = "wayline-requests.jsonl"
_NAVIGATED = re.compile(r'\s*navigated to "(.*)"')
Event = dict[str, Any]


@dataclass
class Call:
    method: str
    title: str
    params: Event
    start: float
    end: float = float("inf")
    error: str | None = None
    url: str = ""
    tree: str | None = None
    """The file that holds the latest accessibility tree taken for the call."""


@dataclass
class Archive:
    files: zipfile.ZipFile
    calls: dict[str, Call] = field(default_factory=dict)
    frames: list[tuple[float, str]] = field(default_factory=list)
    """When each screenshot was drawn, and its file."""
    console: list[tuple[float, Message]] = field(default_factory=list)
    network: list[tuple[float, Request]] = field(default_factory=list)


def read_archive(content: bytes) -> Archive:
    archive = Archive(zipfile.ZipFile(io.BytesIO(content)))
    for name in archive.files.namelist():
        if name.endswith(".trace"):
            _read_trace(archive, _events(archive, name))
        elif name.endswith(".network"):
            archive.network += [_request(event["snapshot"]) for event in _events(archive, name)]
    return archive


def with_script_requests(content: bytes, requests: list[ScriptRequest]) -> bytes:
    """Playwright's zip with one more file, which its own viewer ignores."""
    extended = io.BytesIO(content)
    with zipfile.ZipFile(extended, "a", zipfile.ZIP_DEFLATED) as files:
        files.writestr(_SCRIPT_REQUESTS, "\n".join(request.model_dump_json() for request in requests))
    return extended.getvalue()


def _add_script_requests(archive: Archive, header: Event) -> None:
    for number, event in enumerate(_events(archive, _SCRIPT_REQUESTS)):
        sent = ScriptRequest.model_validate(event)
        start = sent.wall_time - header["wallTime"] + header["monotonicTime"]
        params = {"method": sent.method, "url": sent.url}
        archive.calls[f"request {number}"] = Call("fetch", "", params, start, start + sent.duration_ms)
        request = Request(method=sent.method, url=sent.url, status=sent.status, duration_ms=sent.duration_ms)
        archive.network.append((start, request))


def _events(archive: Archive, name: str) -> list[Event]:
    return [json.loads(line) for line in archive.files.read(name).splitlines() if line]


def _read_trace(archive: Archive, events: list[Event]) -> None:
    header = events[0]
    if header["version"] != TRACE_FORMAT:
        raise BadInput(
            f"Playwright {header.get('playwrightVersion', '')} wrote trace format {header['version']}, "
            f"but Wayline reads format {TRACE_FORMAT}; install the Playwright version that Wayline pins"
        )
    if _SCRIPT_REQUESTS in archive.files.namelist():
        _add_script_requests(archive, header)
    calls = archive.calls
    for event in events:
        match event:
            case {"type": "before", "callId": id}:
                calls[id] = Call(event["method"], event.get("title", ""), event["params"], event["startTime"])
            case {"type": "after", "callId": id} if id in calls:
                calls[id].end = event["endTime"]
                calls[id].error = event.get("error", {}).get("message")
            case {"type": "aria-snapshot", "callId": id} if id in calls:
                calls[id].tree = event["file"]
            case {"type": "frame-snapshot", "snapshot": {"callId": id, "isMainFrame": True} as shot} if id in calls:
                calls[id].url = shot["frameUrl"]
            # A page that is still arriving gets no snapshot of its frames.
            case {"type": "log", "callId": id, "message": text} if id in calls and (went := _NAVIGATED.match(text)):
                calls[id].url = went[1]
            case {"type": "screencast-frame", "frameSwapWallTime": drawn}:
                archive.frames.append((drawn - header["wallTime"] + header["monotonicTime"], event["file"]))
            case {"type": "console", "messageType": level, "text": text}:
                archive.console.append((event["time"], Message(level=level, text=storable(text))))
            case {"type": "event", "method": "pageError", "params": {"error": thrown}}:
                text = thrown.get("error", {}).get("message") or json.dumps(thrown.get("value"))
                archive.console.append((event["time"], Message(level="uncaught", text=storable(text))))


def _request(entry: Event) -> tuple[float, Request]:
    status = entry["response"]["status"]
    return entry["_monotonicTime"], Request(
        method=entry["request"]["method"],
        url=storable(entry["request"]["url"]),
        status=status if status > 0 else None,
        duration_ms=max(round(entry["time"]), 0),
    )
