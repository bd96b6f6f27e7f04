"""Allure results: a file for each scenario, with the environment and the executor."""

import hashlib
import json
import os
from collections import Counter
from importlib.metadata import version
from pathlib import Path
from typing import Any
from uuid import uuid4

from wayline.service.core.contract.tags import promise_ids
from wayline.service.core.gherkin.model import Feature
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.reports.bundle import ENVIRONMENT_FILE, properties_text
from wayline.service.core.reports.rows import FeatureRows
from wayline.service.core.results.model import Attachment
from wayline.workers.testing.reporters.record import OUTSIDE, Case, Part, PassRecord, namesake_lines

Node = dict[str, Any]
_STATUSES = {"passed": "passed", "failed": "failed", "skipped": "skipped"}


def write(record: PassRecord, folder: Path) -> None:
    folder.mkdir()
    results = []
    for feature, cases in record.by_feature():
        rows = _rows_by_line(feature)
        results += [_result(record, feature, case, rows[case.pickle.line], folder) for case in cases]
    if record.errors:
        outcome = _outcome("error", "\n".join(record.errors), record.started_ms, record.started_ms)
        results.append({"name": OUTSIDE, "fullName": OUTSIDE, **outcome})
    for result in results:
        id = str(uuid4())
        (folder / f"{id}-result.json").write_text(json.dumps({"uuid": id} | result), "utf-8")
    (folder / ENVIRONMENT_FILE).write_text(_environment(record), "utf-8")
    (folder / "executor.json").write_text(json.dumps(_executor(record.origin.run_url)), "utf-8")


def _result(record: PassRecord, feature: Feature, case: Case, row: tuple[dict[str, str], int], folder: Path) -> Node:
    pickle, scenario = case.pickle, case.pickle.scenario
    # Allure takes results of one history for retries, so rows, namesakes and systems each need their own.
    # None of the names has a line in it, since lines move.
    example, repeat = row
    namesake = namesake_lines(feature, case).index(scenario.line)
    identity = [pickle.path, scenario.name, namesake, *(row if example else ())]
    full_name = f"{pickle.path}#{scenario.name}"
    if namesake:
        full_name += f" ({namesake + 1})"
    if example:
        full_name += f" {json.dumps(list(example.values()), ensure_ascii=False)}"
    if repeat:
        full_name += f" ({repeat + 1})"
    run = {"os": record.origin.os, "pass": record.name}
    labels = [("framework", "wayline"), ("feature", feature.name), ("suite", feature.name), ("story", scenario.name)]
    labels += [("tag", tag.removeprefix("@")) for tag in pickle.tags]
    labels += [("promise", id) for id in promise_ids(pickle.tags)]
    return _outcome(case.result.status, case.error, case.started_ms, case.ended_ms) | {
        "name": pickle.name,
        "fullName": full_name,
        "description": scenario.description,
        "testCaseId": _digest(identity),
        "historyId": _digest([identity, run]),
        "labels": [{"name": name, "value": value} for name, value in labels],
        "parameters": [{"name": name, "value": value} for name, value in (*example.items(), *run.items())],
        "steps": [_step(part, folder) for part in case.parts],
    }


def _rows_by_line(feature: Feature) -> dict[int, tuple[dict[str, str], int]]:
    """Each row's values, and how many earlier rows of its scenario have the same."""
    found = {}
    for rows in FeatureRows(compile_pickles(feature)).by_scenario.values():
        repeats: Counter[str] = Counter()
        for row in rows:
            found[row.pickle.line] = row.example, repeats[_digest(row.example)]
            repeats[_digest(row.example)] += 1
    return found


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
    facts = record.origin.model_dump(by_alias=False) | {"pass": record.name, "runtime": record.runtime}
    facts["wayline_version"] = version("wayline")
    return properties_text(facts)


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
