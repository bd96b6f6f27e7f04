"""An evidence bundle: a folder of results for each pass, and `evidence.json`, which says where they came from."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wayline.service.core.contract.tags import PASSES
from wayline.service.core.errors import BadFiles, Problem, Refused
from wayline.service.core.reports.model import Report, Text
from wayline.service.core.reports.on_disk import hold_to_features
from wayline.service.core.reports.provenance import Provenance
from wayline.service.core.reports.read import read_report, refusing, report_bytes
from wayline.service.core.shape import Shape
from wayline.service.core.text import decode

EVIDENCE = "evidence.json"
SCHEMA_VERSION = 1
RESULT_PATHS = {
    "cucumber_messages": "cucumber.ndjson",
    "cucumber_json": "cucumber.json",
    "junit": "junit",
    "allure_results": "allure-results",
}
# Messages come first: only they hold retries, rows and failures outside scenarios.
_READABLE = ("cucumber_messages", "cucumber_json")


class PassEvidence(Shape):
    outcome: Text = "unknown"
    scenarios: dict[Text, Any] = {}
    """Counts: `total`, and one for each status."""
    paths: dict[Text, Any] = {}
    """Relative to the bundle, by the keys of `RESULT_PATHS`."""


class Evidence(Provenance):
    """In its file, keys are snake_case."""

    schema_version: int = SCHEMA_VERSION
    passes: dict[Text, PassEvidence] = {}


@dataclass(frozen=True, slots=True)
class Results:
    """What a path holds. A lone report has no evidence, and None for its pass."""

    evidence: Evidence | None
    reports: dict[str | None, Report]


def read_results(path: Path) -> Results:
    """Reads a bundle, its `evidence.json`, a folder of passes, one pass's folder, or a report."""
    if path.name == EVIDENCE or (path / EVIDENCE).is_file():
        return _read_bundle(path if path.is_dir() else path.parent)
    if not path.is_dir():
        return Results(None, {None: _read(path)})
    folders: dict[str | None, Path] = {name: path / name for name in PASSES}
    folders[path.name if path.name in PASSES else None] = path
    if reports := {name: _read(file) for name, folder in folders.items() if (file := _report_in(folder))}:
        return Results(None, reports)
    raise BadFiles([Problem(str(path), f"this folder holds no {EVIDENCE}, cucumber.ndjson or cucumber.json")])


def read_evidence(path: str, content: bytes) -> Evidence:
    """Fields that this version does not know are ignored; a `schema_version` that it does not know is refused."""
    with refusing(path, f"a bundle's {EVIDENCE}"):
        fields = json.loads(decode(path, content))
        if (found := fields["schema_version"]) != SCHEMA_VERSION or isinstance(found, bool):
            cause = f"schema_version is {json.dumps(found)}, but this Wayline reads only {SCHEMA_VERSION}"
            raise BadFiles([Problem(path, f"{cause}; upgrade Wayline")])
        return Evidence.model_validate(fields)


def write_bundle(folder: Path, origin: Provenance, features: Path | None = None) -> Evidence:
    """Writes `evidence.json` for the passes in `folder`, whose results are held to the `features`."""
    reports = {name: _read(file) for name in PASSES if (file := _report_in(folder / name))}
    gating = reports.get("gating")
    if not gating or not (gating.scenarios or gating.errors):
        cause = "holds a report with no scenarios" if gating else "holds no cucumber.ndjson or cucumber.json"
        raise Refused(f"the gating results are missing: {folder / 'gating'} {cause}; run the gating pass first")
    hold_to_features(reports.values(), features)
    passes: dict[str, PassEvidence] = {
        name: PassEvidence(
            outcome=report.outcome,
            scenarios=report.counts,
            paths={key: f"{name}/{path}" for key, path in RESULT_PATHS.items() if (folder / name / path).exists()},
        )
        for name, report in reports.items()
    }
    evidence = Evidence(passes=passes, **origin.model_dump(by_alias=False))
    fields = {"schema_version": SCHEMA_VERSION} | evidence.model_dump(by_alias=False)
    (folder / EVIDENCE).write_text(json.dumps(fields, indent=2) + "\n", encoding="utf-8")
    return evidence


def _read_bundle(folder: Path) -> Results:
    path = str(folder / EVIDENCE)
    evidence = read_evidence(path, report_bytes(folder / EVIDENCE))
    reports: dict[str | None, Report] = {}
    for name in dict.fromkeys([*PASSES, *evidence.passes]):
        listed = evidence.passes.get(name, PassEvidence()).paths
        files = [folder / str(listed[key]) for key in _READABLE if listed.get(key)]
        file = next(iter(files), None) or _report_in(folder / name)
        if file and not file.resolve().is_relative_to(folder.resolve()):
            raise BadFiles([Problem(path, f"the {name} results lie outside the bundle, at {file}")])
        if file:
            reports[name] = _read(file)
    if "gating" not in reports:
        raise BadFiles([Problem(path, "this bundle has no gating results")])
    return Results(evidence, reports)


def _report_in(folder: Path) -> Path | None:
    return next((file for key in _READABLE if (file := folder / RESULT_PATHS[key]).is_file()), None)


def _read(file: Path) -> Report:
    return read_report(str(file), report_bytes(file))
