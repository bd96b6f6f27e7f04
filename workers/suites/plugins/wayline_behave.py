"""A behave formatter that writes a line for each scenario. behave's own JSON leaves out crashes' messages."""

from __future__ import annotations

import base64
import json
import mimetypes
import os
from pathlib import Path
from typing import Any

from behave import runner
from behave.contrib import scenario_autoretry
from behave.formatter.base import Formatter, StreamOpener
from behave.runner_util import FeatureListParser
from behave.step_registry import StepRegistry

_STATUSES = {
    "passed": "passed",
    "skipped": "skipped",
    "untested": "skipped",
    "undefined": "undefined",
    "pending": "pending",
    "pending_warn": "pending",
}
_FAULTLESS = {"passed", "skipped"}


class Reporter(Formatter):  # type: ignore[misc]
    def __init__(self, stream_opener: Any, config: Any) -> None:
        super().__init__(stream_opener, config)
        config.stop = False
        self._report = Path(os.environ["WAYLINE_SUITE_REPORT"]).open("w", encoding="utf-8", buffering=1)  # noqa: SIM115
        self._scenario: Any = None
        self._attached: list[tuple[int, dict[str, str]]] = []
        self._finished_steps = 0

    def scenario(self, scenario: Any) -> None:
        self.eof()
        self._scenario = scenario

    def result(self, step: Any) -> None:
        self._finished_steps += 1

    def embedding(self, mime_type: str, data: bytes) -> None:
        name = f"attachment{mimetypes.guess_extension(mime_type) or ''}"
        body = base64.b64encode(data.encode() if isinstance(data, str) else data).decode()
        self._attached.append((self._finished_steps, {"name": name, "mediaType": mime_type, "body": body}))

    def eof(self) -> None:
        if self._scenario is not None:
            self._report.write(json.dumps(self._line(self._scenario)) + "\n")
        self._scenario = None
        self._attached = []
        self._finished_steps = 0

    def close(self) -> None:
        self.eof()
        self._report.write(json.dumps({"finished": True}) + "\n")
        self._report.close()

    def _line(self, scenario: Any) -> dict[str, Any]:
        parts = [_part(step) for step in scenario.all_steps]
        for position, attachment in self._attached if parts else ():
            # What a hook attaches after the steps belongs to the last that ran.
            parts[min(position, max(self._finished_steps - 1, 0))].setdefault("attachments", []).append(attachment)
        status = "unknown" if scenario.status.name == "untested" else _STATUSES.get(scenario.status.name, "passed")
        if scenario.hook_failed or scenario.status.name == "cleanup_error":
            message = scenario.error_message or "a hook or a clean-up failed"
            parts.append({"hook": "Hook", "status": "failed", "message": message})
        elif scenario.status.name in {"failed", "error"} and all(part["status"] in _FAULTLESS for part in parts):
            # Suites with soft assertions do this after the last step.
            message = "the suite's own code marked the scenario as failed"
            parts.append({"hook": "Hook", "status": "failed", "message": message})
        return {"path": str(Path(scenario.filename).resolve()), "line": scenario.line, "status": status, "parts": parts}


def _part(step: Any) -> dict[str, Any]:
    part = {"status": _STATUSES.get(step.status.name, "failed"), "durationMs": step.duration * 1000}
    if part["status"] == "failed":
        asserted = isinstance(step.exception, AssertionError) and not step.hook_failed
        part["exception"] = "AssertionError" if asserted else type(step.exception).__name__
        part["message"] = step.error_message or part["exception"]
    return part


def _only_this_formatter(config: Any, _stream_openers: Any) -> list[Reporter]:
    """The team's formatters would overwrite its reports."""
    return [Reporter(StreamOpener(filename=os.devnull), config)]


def _add_without_comparing(registry: Any, keyword: str, *definition: Any) -> None:
    """behave compares each definition with all before it, which is most of its start. The first run has done that."""
    earlier = registry.steps[keyword.lower()]
    added: list[Any] = []
    registry.steps[keyword.lower()] = added
    try:
        _add_definition(registry, keyword, *definition)
    finally:
        registry.steps[keyword.lower()] = earlier + added


def _read_list(name: str) -> Any:
    """Wayline's list of features is in UTF-8, and behave would read it in the locale's encoding."""
    file = Path(name.lstrip("@"))
    return FeatureListParser.parse(file.read_text("utf-8"), str(file.parent))


FeatureListParser.parse_file = staticmethod(_read_list)
_add_definition = StepRegistry.add_step_definition
if os.environ.get("WAYLINE_SUITE_PROBING"):
    StepRegistry.add_step_definition = _add_without_comparing
runner.make_formatters = _only_this_formatter
scenario_autoretry.patch_scenario_with_autoretry = lambda *_, **__: None
