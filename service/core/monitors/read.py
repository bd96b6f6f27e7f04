"""Reads a monitor file, and finds the lines of its script in it."""

import re
from dataclasses import dataclass
from functools import cached_property

from wayline.service.core.errors import Problem
from wayline.service.core.monitors.model import Monitor
from wayline.service.core.project.toml_file import line_of, read_toml
from wayline.service.core.text import decode, split_lines

_OPENING = re.compile(r"""script["']?\s*=\s*(?P<quote>["'])(?:(?P=quote){2}(?P<newline>\r?\n)?)?""")
_LITERAL_BREAKS = re.compile(r"(?P<ends_line>\n)")
_BASIC_BREAKS = re.compile(r"(?P<ends_line>\n|\\n|\\u000[Aa]|\\U0000000[Aa])|\\\s+|\\.")
_COMMENT_LINES = re.compile(r"^[ \t]*(?://.*|/\*(?s:.*?)(?:\*/|\Z))", re.MULTILINE)
# Comments and strings are matched only so that the search steps over them.
_TELLING_CALLS = re.compile(
    r"""//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|(?P<call>\.\s*clickAt\b)"""
    r"|(?P<check>\b(?:waitFor\w*|assert|eventually|expect\w*|download|throw)\b)"
)


@dataclass(frozen=True)
class MonitorFile:
    path: str
    text: str
    monitor: Monitor

    def file_line(self, script_line: int) -> int:
        """The file's line for a line of the script, both counted from 1."""
        return self._file_lines[min(max(script_line, 1), len(self._file_lines)) - 1]

    def problem(self, message: str, script_line: int | None = None) -> Problem:
        return Problem(self.path, message, self.file_line(script_line) if script_line else None)

    def warnings(self) -> list[Problem]:
        advice = "clickAt clicks coordinates, which break when the layout moves; click a role and name instead"
        script = self.monitor.spec.script
        is_run = bool(self.monitor.spec.browser) or has_code(script)
        warnings = [self.problem(advice, line) for line in _click_at_lines(script)]
        if is_run and not any(found["check"] for found in _TELLING_CALLS.finditer(script)):
            remedy = "on any answer; add app.assert" if self.monitor.spec.http else "on a broken page; add app.waitFor"
            warnings.append(self.problem(f"the script checks nothing, so it passes {remedy}", 1))
        if self.monitor.spec.http and is_run and not re.search(r"\brequest\b", _COMMENT_LINES.sub("", script)):
            warnings.append(self.problem("the script sends nothing, so it passes in an outage; add app.request", 1))
        return warnings

    def _line_of_script(self) -> int:
        """The line that sets the script. Every failed run asks, so the file is parsed only if several lines could."""
        found = [number for number, line in enumerate(split_lines(self.text), 1) if _OPENING.search(line)]
        if len(found) == 1 and self.monitor.spec.script:
            return found[0]
        return line_of(self.text, ["spec", "script"]) or 1

    @cached_property
    def _file_lines(self) -> list[int]:
        line = self._line_of_script()
        rest = "".join(split_lines(self.text)[line - 1 :])
        opening = _OPENING.search(rest)
        if opening is None:
            return [line]
        line += opening[0].count("\n")
        lines = [line]
        # In double quotes, `\n` starts a script line but no file line, and a final backslash does the reverse.
        breaks = _LITERAL_BREAKS if opening["quote"] == "'" else _BASIC_BREAKS
        for found in breaks.finditer(rest, opening.end()):
            line += found[0].count("\n")
            if found["ends_line"]:
                lines.append(line)
        return lines[: self.monitor.spec.script.count("\n") + 1]


def read_monitor(path: str, content: bytes) -> MonitorFile:
    """Reads a monitor's file, and checks its fields and limits. `sandbox.monitor_check` adds the script's syntax."""
    return MonitorFile(path, decode(path, content), read_toml(Monitor, path, content))


def has_code(script: str) -> bool:
    """Whether a script is more than comments."""
    return bool(_COMMENT_LINES.sub("", script).strip())


def _click_at_lines(script: str) -> list[int]:
    calls = (found.end() for found in _TELLING_CALLS.finditer(script) if found["call"])
    return sorted({script.count("\n", 0, position) + 1 for position in calls})
