"""Allure results: a file for each scenario, with the environment and the executor."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any
from uuid import uuid4

from wayline.service.core.contract.tags import promise_ids
from wayline.service.core.gherkin.model import Feature
from wayline.workers.testing.reporters.record import OUTSIDE, Attachment, Case, Part, PassRecord

Node = dict[str, Any]
_STATUSES = {"passed": "passed", "failed": "failed", "skipped": "skipped"}


def write(record: PassRecord, folder: Path) -> None:
    folder.mkdir()
    results = [_result(record, feature, case, folder) for feature, cases in record.by_feature() for case in cases]
    if record.errors:
        outcome = _outcome("error", "\n".join(record.errors), record.started_ms, record.started_ms)
        results.append({"name": OUTSIDE, "fullName": OUTSIDE, **outcome})
    for result in results:
        id = str(uuid4())
        (folder / f"{id}-result.json").write_text(json.dumps({"uuid": id} | result), "utf-8")
    (folder / "environment.properties").write_text(_environment(record), "utf-8")
    (folder / "executor.json").write_text(json.dumps(_executor(record.origin.run_url)), "utf-8")


def _result(record: PassRecord, feature: Feature, case: Case, folder: Path) -> Node:
    pickle, scenario = case.pickle, case.pickle.scenario
    # Allure takes results of one history for retries, so rows, namesakes and systems each need their own.
    namesakes = [other.line for other in feature.scenarios if other.name == scenario.name]
    identity = [pickle.path, scenario.name, namesakes.index(scenario.line)]
    parameters = {**_row(feature, case), "os": record.origin.os, "pass": record.name}
    labels = [("framework", "wayline"), ("feature", feature.name), ("suite", feature.name), ("story", scenario.name)]
    labels += [("tag", tag.removeprefix("@")) for tag in pickle.tags]
    labels += [("promise", id) for id in promise_ids(pickle.tags)]
    return _outcome(case.result.status, case.error, case.started_ms, case.ended_ms) | {
        "name": pickle.name,
        "fullName": f"{pickle.path}#{scenario.name}",
        "description": scenario.description,
        "testCaseId": _digest(identity),
        "historyId": _digest([identity, parameters]),
        "labels": [{"name": name, "value": value} for name, value in labels],
        "parameters": [{"name": name, "value": value} for name, value in parameters.items()],
        "steps": [_step(part, folder) for part in case.parts],
    }


def _row(feature: Feature, case: Case) -> dict[str, str]:
    children = [child.get("rule", {}).get("children", [child]) for child in feature.document["feature"]["children"]]
    nodes = (child["scenario"] for group in children for child in group if "scenario" in child)
    return {
        name["value"]: cell["value"]
        for node in nodes
        for block in node["examples"]
        for row in block["tableBody"]
        if row["location"]["line"] == case.pickle.line
        for name, cell in zip(block["tableHeader"]["cells"], row["cells"], strict=True)
    }


def _step(part: Part, folder: Path) -> Node:
    attachments = [_attach(attachment, folder) for attachment in part.attachments()]
    outcome = _outcome(part.result.status, part.error, part.started_ms, part.ended_ms)
    return outcome | {"name": part.title, "attachments": attachments}


def _attach(attachment: Attachment, folder: Path) -> Node:
    source = f"{uuid4()}-attachment{Path(attachment.name).suffix}"
    (folder / source).write_bytes(attachment.content)
    return {"name": attachment.name, "source": source, "type": attachment.media_type}


def _outcome(status: str, error: str | None, start: int, stop: int) -> Node:
    details = {"statusDetails": {"message": error}} if error else {}
    return {"status": _STATUSES.get(status, "broken"), "stage": "finished", "start": start, "stop": stop} | details


def _environment(record: PassRecord) -> str:
    """JSON's escapes are also those of a properties file."""
    facts = record.origin.model_dump(by_alias=False) | {"pass": record.name}
    return "".join(f"{name}={json.dumps(value)[1:-1]}\n" for name, value in facts.items() if value)


def _executor(run_url: str | None) -> Node:
    for name, kind, variable in (
        ("GitHub Actions", "github", "GITHUB_RUN_NUMBER"),
        ("GitLab CI", "gitlab", "CI_PIPELINE_IID"),
    ):
        if (number := os.environ.get(variable, "")).isdecimal():
            return {
                "name": name,
                "type": kind,
                "buildOrder": int(number),
                "buildName": f"#{number}",
                "buildUrl": run_url,
            }
    return {"name": "wayline test"}


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]
