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
from wayline.service.core.suites.writing import Placed, narrowed, rewritten, without_tag
from wayline.workers.suites.plugin_report import read_plugin_report
from wayline.workers.suites.programs import environment_of
from wayline.workers.suites.project_copy import ProjectCopy
from wayline.workers.suites.suite import Suite

MESSAGE_OF_A_FINISH = b'{"testCaseFinished"'
_PLUGINS = Path(__file__).parent.with_name("plugins")


@dataclass(frozen=True, slots=True)
class Request:
    """What one invocation of a runner is to do."""

    cases: Sequence[Case]
    tags: str = ""
    """A tag expression, for a suite that has no features and so no cases."""
    wait_seconds: float | None = None
    """How long a check or an action needs to wait at most, where a runner can be told."""
    hidden_tag: str = ""
    """A tag that the runner is not to see, since its own settings may leave such scenarios out."""
    traced: bool = False
    """Whether a failure is to leave a trace, where a runner can be told."""

    @property
    def is_probing(self) -> bool:
        """Whether the suite has run as it stands, which is where the time to wait is taken from."""
        return self.wait_seconds is not None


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
        self._placed: dict[str, list[Placed]] = {}

    def place(self, request: Request) -> dict[str, list[Placed]]:
        """Makes the copy's features hold the request's cases and no others. Gives their places by the file's path."""
        by_path: dict[str, list[Case]] = defaultdict(list)
        for case in request.cases:
            by_path[case.source.path].append(case)
        emptied = self._loaded_features | self._placed.keys()
        self._placed = {}
        for path, cases in by_path.items():
            text, feature = self.suite.source(path)
            if all(case.is_as_written for case in cases):
                written = narrowed(feature, text, cases)
            else:
                written = rewritten(feature, cases)
                path = path.removesuffix(".md")
            self.copy.write(path, without_tag(written.text, request.hidden_tag))
            self._placed[path] = written.placed
        for path in emptied - self._placed.keys():
            self.copy.write(path, "")
        return self._placed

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
        """About how many scenarios the report holds so far."""
        if not self.report.is_file():
            return 0
        with self.report.open("rb") as stream:
            return sum(chunk.count(self.finish_mark) for chunk in iter(lambda: stream.read(2**20), b""))

    def command_or(self, *default: str) -> list[str]:
        return list(self.suite.settings.command or default)

    def feature_arguments(self) -> list[str]:
        """The features that hold the placed cases, as seen from the runner's folder."""
        return [Path(os.path.relpath(self.copy.root / path, self.folder)).as_posix() for path in self._placed]

    def install_plugin(self, name: str, file: Path) -> Path:
        """Puts one of Wayline's plugins where the runner can load it."""
        file.parent.mkdir(exist_ok=True)
        return Path(shutil.copy(_PLUGINS / name, file))


class PythonAdapter(Adapter):
    plugin: str

    def __init__(self, suite: Suite, copy: ProjectCopy) -> None:
        super().__init__(suite, copy)
        plugin = self.install_plugin(f"{self.plugin}.py", copy.scratch / "plugins" / f"{self.plugin}.py")
        # The runner's folder is importable too, as it is under `python -m`.
        folders = [plugin.parent, self.environment.get("PYTHONPATH"), self.folder]
        self.environment["PYTHONPATH"] = os.pathsep.join(str(folder) for folder in folders if folder)
        # Each invocation then finds what the first one compiled, and none of it lands beside the team's code.
        self.environment |= {"PYTHONPYCACHEPREFIX": str(copy.bytecode), "PYTHONDONTWRITEBYTECODE": ""}
