"""What the adapters share."""

import os
import shutil
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from wayline.service.core.results.model import ExecutionResult
from wayline.service.core.suites.case import Case
from wayline.service.core.suites.writing import Placed, narrowed, rewritten
from wayline.workers.suites.plugin_report import read_plugin_report
from wayline.workers.suites.programs import environment_of
from wayline.workers.suites.project_copy import ProjectCopy
from wayline.workers.suites.suite import Suite

_PLUGINS = Path(__file__).parent.with_name("plugins")


@dataclass(frozen=True, slots=True)
class Request:
    """What one invocation of a runner is to do."""

    cases: Sequence[Case]
    tags: str = ""
    """A tag expression, for a suite that has no features and so no cases."""
    wait_seconds: float | None = None
    """How long a check or an action needs to wait at most, where a runner can be told."""


class Adapter(ABC):
    """Starts one runner in one copy of the project, as often as it is asked to."""

    finish_mark = b"\n"
    """What the report holds once for each finished scenario."""

    def __init__(self, suite: Suite, copy: ProjectCopy) -> None:
        self.suite = suite
        self.copy = copy
        self.folder = copy.place_of(suite.folder)
        self.report = copy.scratch / "report.json"
        self.environment = environment_of(suite, self.folder) | {"WAYLINE_SUITE_REPORT": str(self.report)}

    def place(self, cases: Sequence[Case]) -> dict[str, list[Placed]]:
        """Makes the copy's features hold these cases and no others. Gives their places by the feature's path."""
        by_path: dict[str, list[Case]] = defaultdict(list)
        for case in cases:
            by_path[case.source.path].append(case)
        for path in self._loaded_features - by_path.keys():
            self.copy.write(path, "")
        placed = {}
        for path, here in by_path.items():
            text, feature = self.suite.source(path)
            is_a_choice = all(case.is_as_written for case in here)
            written = narrowed(feature, text, here) if is_a_choice else rewritten(feature, here)
            self.copy.write(path, written.text)
            placed[path] = written.placed
        return placed

    @cached_property
    def _loaded_features(self) -> set[str]:
        inside = [file for file in self.suite.found.features if file.is_relative_to(self.suite.root)]
        return {file.relative_to(self.suite.root).as_posix() for file in inside}

    @abstractmethod
    def commands(self, request: Request) -> list[list[str]]:
        """The commands that run the placed cases, in order. The last one writes `report`."""

    def read(self, content: bytes) -> ExecutionResult:
        return read_plugin_report(content)

    def count_finished(self) -> int:
        """How many scenarios the report holds so far."""
        return self.report.read_bytes().count(self.finish_mark) if self.report.is_file() else 0

    def command_or(self, *default: str) -> list[str]:
        return list(self.suite.settings.command or default)

    def feature_arguments(self, request: Request) -> list[str]:
        """The features that hold the cases, as seen from the runner's folder."""
        paths = dict.fromkeys(case.source.path for case in request.cases)
        return [Path(os.path.relpath(self.copy.root / path, self.folder)).as_posix() for path in paths]

    def install_plugin(self, name: str, installed_as: str = "") -> Path:
        """Puts one of Wayline's plugins where the runner can load it, and no project's settings apply to it."""
        folder = self.copy.scratch / "plugins"
        folder.mkdir(exist_ok=True)
        return Path(shutil.copy(_PLUGINS / name, folder / (installed_as or name)))


class PythonAdapter(Adapter):
    plugin: str

    def __init__(self, suite: Suite, copy: ProjectCopy) -> None:
        super().__init__(suite, copy)
        # The runner's folder is importable too, as it is under `python -m`.
        folders = [self.install_plugin(f"{self.plugin}.py").parent, self.environment.get("PYTHONPATH"), self.folder]
        self.environment["PYTHONPATH"] = os.pathsep.join(str(folder) for folder in folders if folder)
