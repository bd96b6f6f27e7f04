"""A pass's scenarios, and its folder in a bundle."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from wayline.service.core.contract.tags import pass_of
from wayline.service.core.gherkin.model import Feature
from wayline.service.core.gherkin.read import parse_feature
from wayline.service.core.reports.bundle import INDEX_FILE, REPORT_PATHS
from wayline.service.core.text import decode
from wayline.service.host.disk import read_file
from wayline.service.host.provenance import provenance
from wayline.workers.testing.local import Batch
from wayline.workers.testing.reporters import allure, cucumber_json, html, junit, messages
from wayline.workers.testing.reporters.record import PassRecord, Source

FeatureReader = Callable[[str, bytes], tuple[str, Feature]]
"""Gives a feature's text and its parsed form, from its path and its content."""

_WRITERS = {
    "cucumber_messages": messages.write,
    "cucumber_json": cucumber_json.write,
    "junit": junit.write,
    "allure_results": allure.write,
}
_OF_ANY_RUN = (
    html.FILE_NAME,
    "result.json",
    "proof.json",
    "trace-[0-9]*.zip",
    "[0-9][0-9]*-*.png",
    "[0-9][0-9]*-*.snapshot.txt",
)


def batches_in(name: str, batches: Sequence[Batch]) -> list[Batch]:
    """The batches with only the scenarios of the pass `name`."""
    narrowed = []
    for batch in batches:
        pickles = [pickle for pickle in batch.pickles if pass_of(pickle.tags) == name]
        narrowed.append(replace(batch, pickles=pickles))
    return [batch for batch in narrowed if batch.pickles]


def clear_pass(folder: Path) -> None:
    """Removes what an earlier run wrote, and nothing else, so that old results never stand in for a run that broke."""
    (folder.parent / INDEX_FILE).unlink(missing_ok=True)
    for pattern in (*REPORT_PATHS.values(), *_OF_ANY_RUN):
        for path in list(folder.glob(pattern)):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()


def _read(path: str, content: bytes) -> tuple[str, Feature]:
    text = decode(path, content)
    return text, parse_feature(path, text)


def start_pass(
    name: str, root: Path, batches: Sequence[Batch], cli_version: str | None = None, read: FeatureReader = _read
) -> PassRecord:
    paths = dict.fromkeys(pickle.path for batch in batches for pickle in batch.pickles)
    sources = {path: Source(*read(path, read_file(root / path, path))) for path in paths}
    origin = provenance(root)
    origin.cli_version = cli_version or origin.cli_version
    return PassRecord(name, origin, sources)


def write_pass(record: PassRecord, folder: Path) -> None:
    for key, write in _WRITERS.items():
        write(record, folder / REPORT_PATHS[key])


def write_for_people(record: PassRecord, folder: Path) -> Path:
    """Writes the HTML report and gives its path. Cucumber's own formatters read the Messages beside it."""
    messages.write(record, folder / REPORT_PATHS["cucumber_messages"])
    html.write(record, folder / html.FILE_NAME)
    return folder / html.FILE_NAME
