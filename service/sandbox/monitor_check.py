"""Validates monitor files whole, fields and script, without running anything."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.monitors.read import MonitorFile, read_monitor
from wayline.service.core.project.toml_file import line_of
from wayline.service.sandbox.syntax import check_syntax


@dataclass
class MonitorCheck:
    valid: dict[str, MonitorFile] = field(default_factory=dict)
    """The files without errors, by path."""
    errors: list[Problem] = field(default_factory=list)

    @property
    def warnings(self) -> list[Problem]:
        return [warning for file in self.valid.values() for warning in file.warnings()]


def check_monitors(contents: Mapping[str, bytes]) -> MonitorCheck:
    """Checks monitor files, given by path. It waits for one child process, so call it off an event loop."""
    check = MonitorCheck()
    for path, content in contents.items():
        try:
            check.valid[path] = read_monitor(path, content)
        except BadFiles as refusal:
            check.errors += refusal.problems
    in_scripts = check_syntax((path, file.monitor.spec.script) for path, file in check.valid.items())
    check.errors += [check.valid[fault.path].problem(fault.message, fault.line) for fault in in_scripts]
    check.errors += _repeated_names(check.valid)
    for error in check.errors:
        check.valid.pop(error.path, None)
    return check


def checked_monitor(path: str, content: bytes) -> MonitorFile:
    """One file that is fit to run, or `BadFiles`."""
    check = check_monitors({path: content})
    if check.errors:
        raise BadFiles(check.errors)
    return check.valid[path]


def _repeated_names(files: Mapping[str, MonitorFile]) -> list[Problem]:
    first_paths: dict[str, str] = {}
    problems = []
    for path, file in files.items():
        if (first := first_paths.setdefault(file.monitor.name, path)) != path:
            message = f"name {file.monitor.name} is already taken by {first}"
            problems.append(Problem(path, message, line_of(file.text, ["metadata", "name"])))
    return problems
