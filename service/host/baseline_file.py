"""Where a project keeps the check's baseline."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from wayline.service.core.contract.baseline import (
    BASELINE_FILE,
    Baseline,
    read_baseline,
    recorded,
    without_known,
    write_baseline,
)
from wayline.service.core.contract.findings import CheckReport
from wayline.service.core.contract.suite import Suite
from wayline.service.core.errors import BadFiles, Problem
from wayline.service.host import disk
from wayline.service.host.gather import project_around
from wayline.service.host.suites.tree import repository_of
from wayline.service.host.system import relative_path


@dataclass(frozen=True, slots=True)
class BaselineFile:
    file: Path
    base: Path
    """The folder that findings' paths start from."""

    @classmethod
    def for_paths(cls, paths: Sequence[Path], base: Path) -> "BaselineFile":
        """The nearest baseline above the paths. A new one goes to the top of their working copy or repository."""
        start = Path(os.path.commonpath([path.resolve() for path in paths or [disk.find_root(base) or base]]))
        repository = repository_of(start)
        for folder in (start, *start.parents):
            if (folder / BASELINE_FILE).is_file():
                return cls(folder / BASELINE_FILE, base)
            if folder == repository:
                break
        top = disk.find_root(start) or repository or (base if start.is_relative_to(base) else project_around(start))
        return cls(top / BASELINE_FILE, base)

    @property
    def shown(self) -> str:
        return relative_path(self.file, self.base)

    def read(self) -> Baseline:
        return read_baseline(self.shown, disk.read_file(self.file, self.shown)) if self.file.exists() else Counter()

    def apply(self, report: CheckReport) -> CheckReport:
        baseline = self.read()
        return without_known(report, baseline, self._locate) if baseline else report

    def record(self, report: CheckReport, suites: Iterable[Suite]) -> None:
        """Writes the report's findings, beside those already there for files that still exist and were not checked."""
        earlier = self.read()
        checked = {self._locate(path) for suite in suites for path, _ in (*suite.features, *suite.definitions)}
        kept = {entry.path for entry in earlier if (self.file.parent / entry.path).exists()} - checked
        try:
            self.file.write_text(write_baseline(recorded(report, self._locate, earlier, kept)), "utf-8", newline="")
        except OSError as error:
            raise BadFiles([Problem(self.shown, f"cannot be written: {error.strerror}")]) from None

    def _locate(self, path: str) -> str:
        return relative_path(self.base / path, self.file.parent)
