"""pytest-bdd. Its tests name their scenarios, so the features stay as they are and a plugin swaps the steps."""

import json
import re
from collections import defaultdict
from functools import cached_property

from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.suites.writing import Placed, rewritten, without_tag
from wayline.workers.suites.adapters.adapter import PythonAdapter, Request

_BINDS_SCENARIOS = re.compile(rb"^\s*@?(\w+\.)?scenarios?\(", re.MULTILINE)


class PytestBdd(PythonAdapter):
    plugin = "wayline_pytest"

    def place(self, request: Request) -> dict[str, list[Placed]]:
        for path in {case.source.path for case in request.cases if request.hidden_tag}:
            self.copy.write(path, without_tag(self.suite.source(path)[0], request.hidden_tag))
        placed = defaultdict(list)
        plan = []
        for number, case in enumerate(request.cases, 1):
            # The plugin reports a case's number as its line.
            placed[case.source.path].append(Placed(case, number, number))
            entry = {"number": number, "path": case.source.path, "scenario": self._key(case.source), "row": case.row}
            if not case.is_as_written:
                file = self.copy.scratch / f"case-{number}.feature"
                file.write_bytes(rewritten(self.suite.source(case.source.path)[1], [case]).text.encode())
                entry |= {"rewritten": str(file), "others": [self._key(other) for other in case.others]}
            plan.append(entry)
        (self.copy.scratch / "plan.json").write_text(json.dumps(plan), "utf-8")
        return placed

    def commands(self, request: Request) -> list[list[str]]:
        options = ["-p", self.plugin, f"--wayline-plan={self.copy.scratch / 'plan.json'}", "--tb=short"]
        return [[*self.command_or("pytest", *self._modules), *options]]

    def _key(self, pickle: Pickle) -> tuple[str, int]:
        return str((self.copy.root / pickle.path).resolve()), pickle.scenario.line

    @cached_property
    def _modules(self) -> list[str]:
        """The test modules that bind scenarios. Naming them keeps pytest from collecting every other test."""
        folder = self.suite.folder
        own = [file for file in self.suite.found.definitions if file.is_relative_to(folder) and file.stem != "conftest"]
        installed = {"site-packages", "dist-packages"}
        tests = [
            file for file in own if installed.isdisjoint(file.parts) and _BINDS_SCENARIOS.search(file.read_bytes())
        ]
        return [file.relative_to(folder).as_posix() for file in tests]
