"""Cucumber Messages: one envelope a line."""

import base64
import json
import platform
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

from wayline.workers.testing.reporters.record import Case, Part, PassRecord, now_ms

Message = dict[str, Any]
PROTOCOL_VERSION = "35.0.0"
_RUN = "run"


def write(record: PassRecord, file: Path) -> None:
    with file.open("w", encoding="utf-8") as stream:
        stream.writelines(json.dumps(envelope) + "\n" for envelope in _envelopes(record))


def _envelopes(record: PassRecord) -> Iterator[Message]:
    yield {"meta": _meta(record)}
    features = {path: f"feature-{number}-" for number, path in enumerate(record.sources)}
    for path, source in record.sources.items():
        yield {"source": {"uri": path, "data": source.text, "mediaType": "text/x.cucumber.gherkin+plain"}}
        yield {"gherkinDocument": _with_ids_in(features[path], source.feature.document) | {"uri": path}}
    cases = {f"case-{number}": case for number, case in enumerate(record.cases)}
    for id, case in cases.items():
        yield {"pickle": _pickle(id, case, features[case.pickle.path])}
        yield from ({"hook": _hook(part_id, part)} for part_id, part in _parts(id, case) if not part.step)
    yield {"testRunStarted": {"id": _RUN, "timestamp": _time(record.started_ms)}}
    for id, case in cases.items():
        steps = [{"id": part_id, _definer(part): f"{part_id}-source"} for part_id, part in _parts(id, case)]
        yield {"testCase": {"id": id, "pickleId": f"{id}-pickle", "testSteps": steps, "testRunStartedId": _RUN}}
    for id, case in cases.items():
        yield from _case_envelopes(id, case)
    finished = {"testRunStartedId": _RUN, "timestamp": _time(now_ms()), "success": record.passed}
    yield {"testRunFinished": finished | _failure("\n".join(record.errors))}


def _meta(record: PassRecord) -> Message:
    return {
        "protocolVersion": PROTOCOL_VERSION,
        "implementation": {"name": "wayline", "version": version("wayline")},
        "runtime": {"name": platform.python_implementation(), "version": platform.python_version()},
        "os": {"name": record.origin.os, "version": platform.release()},
        "cpu": {"name": platform.machine()},
    }


def _with_ids_in(prefix: str, node: Any, key: str = "") -> Any:
    """Each feature was parsed alone and numbers its ids from 0, but a stream needs them distinct."""
    if isinstance(node, dict):
        return {name: _with_ids_in(prefix, value, name) for name, value in node.items()}
    if isinstance(node, list):
        return [_with_ids_in(prefix, value, key) for value in node]
    return prefix + node if key in {"id", "astNodeId", "astNodeIds"} else node


def _parts(id: str, case: Case) -> Iterator[tuple[str, Part]]:
    return ((f"{id}-step-{number}", part) for number, part in enumerate(case.parts))


def _definer(part: Part) -> str:
    return "pickleStepId" if part.step else "hookId"


def _pickle(id: str, case: Case, prefix: str) -> Message:
    steps = [
        _with_ids_in(prefix, part.step) | {"id": f"{part_id}-source"} for part_id, part in _parts(id, case) if part.step
    ]
    return {**_with_ids_in(prefix, case.pickle.message), "id": f"{id}-pickle", "steps": steps}


def _hook(part_id: str, part: Part) -> Message:
    kind = "BEFORE_TEST_CASE" if part.is_before_hook else "AFTER_TEST_CASE"
    return {"id": f"{part_id}-source", "name": part.result.text, "type": kind, "sourceReference": {}}


def _case_envelopes(id: str, case: Case) -> Iterator[Message]:
    started = {"testCaseStartedId": f"{id}-attempt"}
    yield {"testCaseStarted": {"id": f"{id}-attempt", "testCaseId": id, "attempt": 0, **_at(case.started_ms)}}
    for part_id, part in _parts(id, case):
        step = started | {"testStepId": part_id}
        yield {"testStepStarted": step | _at(part.started_ms)}
        for attachment in part.attachments():
            body = {"body": base64.b64encode(attachment.content).decode(), "contentEncoding": "BASE64"}
            yield {"attachment": step | body | {"mediaType": attachment.media_type, "fileName": attachment.name}}
        result = {"status": part.result.status.upper(), "duration": _time(part.duration_ms)}
        yield {"testStepFinished": step | _at(part.ended_ms) | {"testStepResult": result | _failure(part.error)}}
    yield {"testCaseFinished": started | _at(case.ended_ms) | {"willBeRetried": False}}


def _failure(error: str | None) -> Message:
    return {"message": error, "exception": {"type": "Error", "message": error}} if error else {}


def _at(milliseconds: int) -> Message:
    return {"timestamp": _time(milliseconds)}


def _time(milliseconds: int) -> Message:
    return {"seconds": milliseconds // 1000, "nanos": milliseconds % 1000 * 1_000_000}
