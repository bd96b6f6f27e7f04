"""Reads reports and bundles from this machine's disk, and writes a bundle's index."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from wayline.service.core.contract.tags import PASSES, WIP
from wayline.service.core.errors import BadFiles, Problem, Refused
from wayline.service.core.reports.brief import Keep, whole
from wayline.service.core.reports.bundle import (
    ENVIRONMENT_FILE,
    INDEX_FILE,
    REPORT_PATHS,
    BundleIndex,
    IndexedPass,
    index_text,
    properties_text,
    read_index,
)
from wayline.service.core.reports.provenance import Provenance
from wayline.service.core.reports.read import EmptyReport
from wayline.service.core.results.model import ExecutionResult
from wayline.service.core.text import counted
from wayline.service.host.disk import read_file
from wayline.service.host.report_stream import MAX_REPORT_BYTES, read_without_attachments
from wayline.service.host.reported_features import Missing, hold_to_features

# Messages come first: only they hold retries, rows and failures outside scenarios.
_READABLE = ("cucumber_messages", "cucumber_json")


@dataclass(frozen=True, slots=True)
class Results:
    """The results that a file or a folder holds."""

    index: BundleIndex | None
    """Only a bundle has an index."""
    passes: dict[str | None, ExecutionResult]
    """Each pass's result by its name. A lone report is under None."""


def read_results(path: Path, keep: Keep = whole) -> Results:
    """Reads a bundle, its `evidence.json`, a folder of passes, one pass's folder, or a report."""
    if path.name == INDEX_FILE or (path / INDEX_FILE).is_file():
        return _read_bundle(path if path.is_dir() else path.parent, keep)
    if not path.is_dir():
        return Results(None, {None: _read_report(path, keep)})
    folders: dict[str | None, Path] = {name: path / name for name in PASSES}
    own_pass = path.name if path.name in PASSES else None
    folders[own_pass] = path
    passes = _read_passes({name: _report_in(folder) for name, folder in folders.items()}, keep)
    if not passes:
        raise BadFiles([Problem(str(path), f"this folder holds no {INDEX_FILE}, cucumber.ndjson or cucumber.json")])
    return Results(None, passes)


def write_bundle(folder: Path, origin: Provenance, features: Path | None = None) -> tuple[BundleIndex, list[Missing]]:
    """Writes `evidence.json` for the passes in `folder`, whose results are held to the `features`."""
    lacking = f"the gating results are missing: {folder / 'gating'} holds"
    try:
        passes = _read_passes({name: _report_in(folder / name) for name in PASSES}, whole)
    except EmptyReport:
        raise Refused(f"{lacking} a report with no scenarios; run the gating pass first") from None
    if "gating" not in passes:
        raise Refused(f"{lacking} no cucumber.ndjson or cucumber.json; run the gating pass first")
    missing = hold_to_features(passes, features)
    _refuse_wip(folder / "gating", passes["gating"])
    indexed = {name: _indexed(folder, name, passes[name]) for name in map(str, passes)}
    index = BundleIndex(passes=indexed, **origin.model_dump(by_alias=False))
    (folder / INDEX_FILE).write_text(index_text(index), encoding="utf-8")
    return index, missing


def name_version_under_test(folder: Path, cli_version: str) -> None:
    """Puts the version into each pass's Allure results, so that they agree with `evidence.json`."""
    for name in PASSES:
        file = folder / name / REPORT_PATHS["allure_results"] / ENVIRONMENT_FILE
        if file.parent.is_dir():
            lines = read_file(file).splitlines() if file.exists() else []
            others = [line + b"\n" for line in lines if not line.startswith(b"cli_version=")]
            file.write_bytes(b"".join(others) + properties_text({"cli_version": cli_version}).encode())


def _refuse_wip(folder: Path, gating: ExecutionResult) -> None:
    """behave lists as skipped what its tags left out, so only a scenario that ran counts."""
    strays = [scenario for scenario in gating.scenarios if WIP in scenario.tags and scenario.status != "skipped"]
    if strays:
        first = f"{strays[0].name!r} in {strays[0].path}"
        found = f"{folder} holds {counted(len(strays), 'result')} of @wip scenarios, such as {first}"
        raise Refused(f'{found}; run the gating pass with the tags "not @wip and not @manual"')


def _read_passes(files: Mapping[str | None, Path | None], keep: Keep) -> dict[str | None, ExecutionResult]:
    """Reads the reports that there are. A suite may have no `@wip` scenario, so that pass's report may be empty."""
    passes = {}
    for name, file in files.items():
        try:
            if file:
                passes[name] = _read_report(file, keep)
        except EmptyReport:
            if name != "wip" or not files.get("gating"):
                raise
    return passes


def _indexed(folder: Path, pass_name: str, execution: ExecutionResult) -> IndexedPass:
    possible = {key: f"{pass_name}/{path}" for key, path in REPORT_PATHS.items()}
    written = {key: path for key, path in possible.items() if (folder / path).exists()}
    return IndexedPass(outcome=execution.result, scenarios=execution.counts, paths=written)


def _read_bundle(folder: Path, keep: Keep) -> Results:
    index_path = str(folder / INDEX_FILE)
    index = read_index(index_path, read_file(folder / INDEX_FILE))
    reports: dict[str | None, Path | None] = {}
    for name in dict.fromkeys([*PASSES, *index.passes]):
        listed = index.passes.get(name, IndexedPass()).paths
        files = [folder / str(listed[key]) for key in _READABLE if listed.get(key)]
        file = files[0] if files else _report_in(folder / name)
        if not file:
            continue
        if not file.resolve().is_relative_to(folder.resolve()):
            raise BadFiles([Problem(index_path, f"the {name} results lie outside the bundle, at {file}")])
        reports[name] = file
    if "gating" not in reports:
        raise BadFiles([Problem(index_path, "this bundle has no gating results")])
    return Results(index, _read_passes(reports, keep))


def _report_in(folder: Path) -> Path | None:
    files = [folder / REPORT_PATHS[key] for key in _READABLE]
    return next(filter(Path.is_file, files), None)


def _read_report(file: Path, keep: Keep) -> ExecutionResult:
    try:
        size = file.stat().st_size
        if size > MAX_REPORT_BYTES:
            limit = f"this file has {size:,} bytes, but the limit is {MAX_REPORT_BYTES >> 20} MiB"
            raise BadFiles([Problem(str(file), limit)])
        with file.open("rb") as stream:
            return read_without_attachments(str(file), stream, keep)
    except OSError as error:
        raise BadFiles([Problem(str(file), f"cannot be read: {error.strerror}")]) from None
