"""The folder that `--out` fills: a run's result, and its pages step by step."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from wayline.workers.engine_api.monitors import MonitorRun

_EVIDENCE_FILE = re.compile(r"\d{2,}-.*\.(png|jpg|snapshot\.json)|trace-\d+\.zip")


class SavedPage(NamedTuple):
    number: int
    name: str
    label: str | None
    url: str
    snapshot: str | None
    tree: object
    screenshot: bytes | None = None
    suffix: str = "png"


def save_run(folder: Path, result: Mapping[str, object], pages: Iterable[SavedPage]) -> None:
    folder.mkdir(exist_ok=True)
    # An earlier run's picture of a later step would pass for this run's.
    if (folder / "result.json").exists():
        for old in folder.iterdir():
            if _EVIDENCE_FILE.fullmatch(old.name):
                old.unlink()
    (folder / "result.json").write_text(json.dumps(result, indent=2) + "\n", "utf-8")
    taken: Counter[str] = Counter()
    for page in pages:
        stem = "-".join([f"{page.number:02}", *map(_slug, filter(None, [page.name, page.label]))])
        taken[stem] += 1
        stem += f"-{taken[stem]}" if taken[stem] > 1 else ""
        if page.screenshot:
            (folder / f"{stem}.{page.suffix}").write_bytes(page.screenshot)
        if page.snapshot is not None:
            snapshot = {"version": 1, "url": page.url, "text": page.snapshot, "tree": page.tree}
            (folder / f"{stem}.snapshot.json").write_text(json.dumps(snapshot, indent=2) + "\n", "utf-8")


def save_local_run(folder: Path, run: "MonitorRun") -> None:
    """Saves a run that was made on this machine."""
    pages = []
    for step in run.evidence:
        page = step.evidence
        pages.append(SavedPage(step.number, step.name, step.label, page.url, page.snapshot, page.tree, page.screenshot))
    save_run(folder, run.result.model_dump(), pages)
    for number, trace in enumerate(run.traces, 1):
        (folder / f"trace-{number}.zip").write_bytes(trace.archive)


def _slug(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-")[:25] or "step"
