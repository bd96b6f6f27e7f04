"""Cucumber JSON in Cucumber-JVM's dialect, which most report tools were written for."""

import base64
import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from wayline.service.core.gherkin.model import Feature
from wayline.service.core.results.model import Attachment, StepError, StepResult
from wayline.workers.testing.reporters.record import OUTSIDE, Case, Part, PassRecord, namesake_lines

Node = dict[str, Any]


def write(record: PassRecord, file: Path) -> None:
    features = [_feature(feature, cases) for feature, cases in record.by_feature()]
    file.write_text(json.dumps(features + ([_outside(record)] if record.errors else []), indent=1), "utf-8")


def _feature(feature: Feature, cases: list[Case]) -> Node:
    node = feature.document["feature"]
    return _named(node["keyword"], feature.name, feature.line, feature.description) | {
        "id": _slug(feature.name),
        "uri": feature.path,
        "tags": [{"name": tag["name"], "type": "Tag", "location": tag["location"]} for tag in node["tags"]],
        "elements": [_scenario(feature, case) for case in cases],
    }


def _scenario(feature: Feature, case: Case) -> Node:
    pickle, scenario = case.pickle, case.pickle.scenario
    is_unique = not scenario.examples and len(namesake_lines(feature, case)) == 1
    return _named(scenario.keyword, pickle.name, pickle.line, scenario.description) | {
        "id": f"{_slug(feature.name)};{_slug(scenario.name)}" + ("" if is_unique else f";;{pickle.line}"),
        "type": "scenario",
        "start_timestamp": _timestamp(case.started_ms),
        "tags": [{"name": tag} for tag in pickle.tags],
        "before": [_outcome(part) for part in case.parts if part.is_before_hook],
        "steps": [_step(part) for part in case.parts if part.step],
        "after": [_outcome(part) for part in case.parts if not (part.step or part.is_before_hook)],
    }


def _outside(record: PassRecord) -> Node:
    """A made-up feature for errors outside any scenario, without which a pass that skipped all would look fine."""
    error = StepError(message="\n".join(record.errors), cause="runner")
    hook = Part(StepResult(keyword="Before", text="", is_hook=True, status="failed", error=error), record.started_ms)
    scenario = {"id": "run;outside", "type": "scenario", "steps": [], "before": [_outcome(hook)]}
    elements = [_named("Scenario", OUTSIDE, 1) | scenario | {"start_timestamp": _timestamp(record.started_ms)}]
    return _named("Feature", "The run", 1) | {"id": "run", "uri": "run", "elements": elements}


def _named(keyword: str, name: str, line: int, description: str = "") -> Node:
    return {"keyword": keyword, "name": name, "line": line, "description": description}


def _step(part: Part) -> Node:
    step = part.result
    argument = (part.step or {}).get("argument", {})
    node = {"keyword": step.keyword, "name": step.text, "line": step.line} | _outcome(part)
    if table := argument.get("dataTable"):
        node["rows"] = [{"cells": [cell["value"] for cell in row["cells"]]} for row in table["rows"]]
    if text := argument.get("docString"):
        node["doc_string"] = {"value": text["content"], "line": (step.line or 0) + 1}
    return node


def _outcome(part: Part) -> Node:
    # This dialect has no status of its own for an ambiguous step.
    status = part.result.status.replace("ambiguous", "failed")
    result = {"status": status, "duration": part.duration_ms * 1_000_000}
    embeddings = [_embedding(attachment) for attachment in part.attachments()]
    error = {"error_message": part.error} if part.error else {}
    return {"match": {}, "result": result | error} | ({"embeddings": embeddings} if embeddings else {})


def _embedding(attachment: Attachment) -> Node:
    data = base64.b64encode(attachment.content).decode()
    return {"name": attachment.name, "mime_type": attachment.media_type, "data": data}


def _slug(name: str) -> str:
    return "-".join(name.lower().split())


def _timestamp(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds / 1000, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
