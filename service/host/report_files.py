"""Reads reports and bundles from this machine's disk, and writes a bundle's index."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from wayline.service.core.contract.tags import PASSES
from wayline.service.core.errors import BadFiles, Problem, Refused
from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import read_feature
from wayline.service.core.reports.bundle import (
    INDEX_FILE,
    REPORT_PATHS,
    BundleIndex,
    IndexedPass,
    index_text,
    read_index,
)
from wayline.service.core.reports.completeness import held_to, path_for, pickle_for, step_texts
from wayline.service.core.reports.provenance import Provenance
from wayline.service.core.reports.read import read_report
from wayline.service.core.results.model import ExecutionResult
from wayline.service.host.disk import read_file, walk

MAX_REPORT_BYTES = 512 * 1024 * 1024
# Messages come first: only they hold retries, rows and failures outside scenarios.
_READABLE = ("cucumber_messages", "cucumber_json")


@dataclass(frozen=True, slots=True)
class Results:
    """The results that a file or a folder holds."""

    index: BundleIndex | None
    """Only a bundle has an index."""
    passes: dict[str | None, ExecutionResult]
    """Each pass's result by its name. A lone report is under None."""


def read_results(path: Path) -> Results:
    """Reads a bundle, its `evidence.json`, a folder of passes, one pass's folder, or a report."""
    if path.name == INDEX_FILE or (path / INDEX_FILE).is_file():
        return _read_bundle(path if path.is_dir() else path.parent)
    if not path.is_dir():
        return Results(None, {None: _read_report(path)})
    folders: dict[str | None, Path] = {name: path / name for name in PASSES}
    own_pass = path.name if path.name in PASSES else None
    folders[own_pass] = path
    passes = {name: _read_report(file) for name, folder in folders.items() if (file := _report_in(folder))}
    if not passes:
        raise BadFiles([Problem(str(path), f"this folder holds no {INDEX_FILE}, cucumber.ndjson or cucumber.json")])
    return Results(None, passes)


def write_bundle(folder: Path, origin: Provenance, features: Path | None = None) -> BundleIndex:
    """Writes `evidence.json` for the passes in `folder`, whose results are held to the `features`."""
    passes = {name: _read_report(file) for name in PASSES if (file := _report_in(folder / name))}
    gating = passes.get("gating")
    if not gating or not (gating.scenarios or gating.outside_errors):
        cause = "holds a report with no scenarios" if gating else "holds no cucumber.ndjson or cucumber.json"
        raise Refused(f"the gating results are missing: {folder / 'gating'} {cause}; run the gating pass first")
    hold_to_features(passes.values(), features)
    indexed: dict[str, IndexedPass] = {name: _indexed(folder, name, result) for name, result in passes.items()}
    index = BundleIndex(passes=indexed, **origin.model_dump(by_alias=False))
    (folder / INDEX_FILE).write_text(index_text(index), encoding="utf-8")
    return index


def hold_to_features(executions: Collection[ExecutionResult], folder: Path | None) -> None:
    """Marks as undefined each scenario that passed with fewer steps than its feature in `folder` has.

    Without a folder, a feature counts only if it lies at the very path that the report gives.
    """

    @cache
    def pickles(path: str) -> list[Pickle]:
        return compile_pickles(read_feature(path, read_file((folder or Path()) / path)))

    paths = _feature_paths(executions, folder)
    for execution in executions:
        for position, scenario in enumerate(execution.scenarios):
            path = path_for(scenario, paths)
            if path and (pickle := pickle_for(scenario, pickles(path))):
                execution.scenarios[position] = held_to(scenario, step_texts(pickle))


def _feature_paths(executions: Collection[ExecutionResult], folder: Path | None) -> list[str]:
    if folder:
        return [path for path in walk(folder) if path.endswith(".feature")]
    reported = {scenario.path for execution in executions for scenario in execution.scenarios}
    return [path for path in reported if path.endswith(".feature") and Path(path).is_file()]


def _indexed(folder: Path, pass_name: str, execution: ExecutionResult) -> IndexedPass:
    possible = {key: f"{pass_name}/{path}" for key, path in REPORT_PATHS.items()}
    written = {key: path for key, path in possible.items() if (folder / path).exists()}
    return IndexedPass(outcome=execution.result, scenarios=execution.counts, paths=written)


def _read_bundle(folder: Path) -> Results:
    index_path = str(folder / INDEX_FILE)
    index = read_index(index_path, _read_bytes(folder / INDEX_FILE))
    passes: dict[str | None, ExecutionResult] = {}
    for name in dict.fromkeys([*PASSES, *index.passes]):
        listed = index.passes.get(name, IndexedPass()).paths
        files = [folder / str(listed[key]) for key in _READABLE if listed.get(key)]
        file = files[0] if files else _report_in(folder / name)
        if not file:
            continue
        if not file.resolve().is_relative_to(folder.resolve()):
            raise BadFiles([Problem(index_path, f"the {name} results lie outside the bundle, at {file}")])
        passes[name] = _read_report(file)
    if "gating" not in passes:
        raise BadFiles([Problem(index_path, "this bundle has no gating results")])
    return Results(index, passes)


def _report_in(folder: Path) -> Path | None:
    files = [folder / REPORT_PATHS[key] for key in _READABLE]
    return next(filter(Path.is_file, files), None)


def _read_report(file: Path) -> ExecutionResult:
    return read_report(str(file), _read_bytes(file))


def _read_bytes(file: Path) -> bytes:
    try:
        size = file.stat().st_size
        if size > MAX_REPORT_BYTES:
            limit = f"this file has {size:,} bytes, but the limit is {MAX_REPORT_BYTES >> 20} MiB"
            raise BadFiles([Problem(str(file), limit)])
        return file.read_bytes()
    except OSError as error:
        raise BadFiles([Problem(str(file), f"cannot be read: {error.strerror}")]) from None
