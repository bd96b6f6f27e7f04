"""Reads Playwright's zip of JSON lines. Times are milliseconds on the clock of Playwright's own process."""

import io
import json
import re
import zipfile
from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from wayline.service.core.errors import BadInput
from wayline.service.core.text import storable
from wayline.service.core.traces.model import Message, Request

TRACE_FORMAT = 10
GROUP = "tracingGroup"
_OF_THE_TEST_RUNNER = "test.trace"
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
    owner: str = ""
    """The class whose method was called."""
    subtitle: str = ""
    parent: str = ""
    """The id of the enclosing call, in a trace of Playwright's test runner."""


@dataclass
class Archive:
    files: zipfile.ZipFile
    calls: dict[str, Call] = field(default_factory=dict)
    frames: list[tuple[float, str]] = field(default_factory=list)
    """When each screenshot was drawn, and its file."""
    console: list[tuple[float, Message]] = field(default_factory=list)
    network: list[tuple[float, Request]] = field(default_factory=list)


def read_archive(content: bytes, formats: Container[int] = (TRACE_FORMAT,)) -> Archive:
    archive = Archive(zipfile.ZipFile(io.BytesIO(content)))
    # The test runner's record of a call replaces the browser's.
    for name in sorted(archive.files.namelist(), key=lambda name: name == _OF_THE_TEST_RUNNER):
        if name.endswith(".trace"):
            _read_trace(archive, _events(archive, name), formats)
        elif name.endswith(".network"):
            entries = [event["snapshot"] for event in _events(archive, name)]
            archive.network += [_request(entry) for entry in entries if not _is_unheard(entry)]
    return archive


def _events(archive: Archive, name: str) -> list[Event]:
    return [json.loads(line) for line in archive.files.read(name).splitlines() if line]


def _read_trace(archive: Archive, events: list[Event], formats: Container[int]) -> None:
    header = events[0]
    if header["version"] not in formats:
        raise BadInput(
            f"Playwright {header.get('playwrightVersion', '')} wrote trace format {header['version']}, "
            f"but Wayline reads format {TRACE_FORMAT}; install the Playwright version that Wayline pins"
        )
    calls = archive.calls
    for event in events:
        match event:
            case {"type": "before", "callId": id}:
                calls[id] = _call(event)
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
                file = event.get("file") or f"resources/{event['sha1']}"
                archive.frames.append((drawn - header["wallTime"] + header["monotonicTime"], file))
            case {"type": "console", "messageType": level, "text": text}:
                archive.console.append((event["time"], Message(level=level, text=storable(text))))
            case {"type": "event", "method": "pageError", "params": {"error": thrown}}:
                text = thrown.get("error", {}).get("message") or json.dumps(thrown.get("value"))
                archive.console.append((event["time"], Message(level="uncaught", text=storable(text))))


def _call(event: Event) -> Call:
    return Call(
        event["method"],
        event.get("title", ""),
        event["params"],
        event["startTime"],
        owner=event.get("class", ""),
        subtitle=event.get("subtitle", ""),
        parent=event.get("parentId", ""),
    )


def _is_unheard(entry: Event) -> bool:
    """Whether a trace cannot know a request's fate: a shared worker's script is answered to the worker."""
    is_script = entry.get("_resourceType") == "script" and entry["request"]["method"] == "GET"
    return is_script and entry["response"]["status"] <= 0 and not entry["response"].get("_failureText")


def _request(entry: Event) -> tuple[float, Request]:
    status = entry["response"]["status"]
    return entry["_monotonicTime"], Request(
        method=entry["request"]["method"],
        url=storable(entry["request"]["url"]),
        status=status if status > 0 else None,
        duration_ms=max(round(entry["time"]), 0),
    )
