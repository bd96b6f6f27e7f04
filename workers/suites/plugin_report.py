"""Reads what Wayline's plugins write inside a Cucumber runner: one JSON object a line, as each scenario ends."""

import json
from base64 import b64decode
from typing import Any

from wayline.service.core.reports.fields import CUT_SHORT, feature_path, spaced_keyword
from wayline.service.core.results.model import (
    Attachment,
    ExecutionResult,
    ScenarioResult,
    StepError,
    StepResult,
    first_error,
    reported_error,
    worst_status,
)
from wayline.service.core.suites.results import with_cause
from wayline.service.core.text import storable, without_colour

Line = dict[str, Any]


def read_plugin_report(content: bytes) -> ExecutionResult:
    """A line is a scenario, an `error` outside any, or the mark that the runner `finished`. Half a line is left out."""
    lines = [json.loads(line) for line in content.split(b"\n")[:-1]]
    if not any("finished" in line for line in lines):
        lines.append({"error": CUT_SHORT})
    return ExecutionResult(
        scenarios=[_scenario(line) for line in lines if "parts" in line],
        outside_errors=[reported_error(without_colour(line["error"])) for line in lines if "error" in line],
    )


def _scenario(line: Line) -> ScenarioResult:
    parts = [with_cause(_part(part)) for part in line["parts"]]
    return ScenarioResult(
        path=feature_path(line["path"]),
        name=line.get("name", ""),
        line=line["line"],
        tags=line.get("tags", []),
        status=worst_status([line["status"], *(part.status for part in parts if part.status != "skipped")]),
        duration_ms=sum(part.duration_ms for part in parts),
        error=first_error(parts),
        parts=parts,
    )


def _part(part: Line) -> StepResult:
    error = None
    if message := part.get("message"):
        error = StepError(message=storable(without_colour(message)), cause="unknown", exception=part.get("exception"))
    return StepResult(
        keyword=spaced_keyword(part.get("hook", "")),
        text=part.get("text", ""),
        is_hook="hook" in part,
        status=part["status"],
        duration_ms=part.get("durationMs", 0),
        error=error,
        attachments=[_attachment(attached) for attached in part.get("attachments", ())],
    )


def _attachment(attached: Line) -> Attachment:
    return Attachment(name=attached["name"], media_type=attached["mediaType"], content=b64decode(attached["body"]))
