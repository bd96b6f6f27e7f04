"""Reads a stream of Cucumber Messages."""

import base64
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from wayline.service.core.reports.fields import CUT_SHORT, feature_path, known_status, scenario_status, spaced_keyword
from wayline.service.core.results.model import (
    Attachment,
    ExecutionResult,
    ScenarioResult,
    StepResult,
    first_error,
    reported_error,
    worst_status,
)

Message = dict[str, Any]


@dataclass
class _StartedCase:
    """One try of a test case."""

    case: Message
    results: dict[str, Message] = field(default_factory=dict)
    attachments: dict[str, list[Attachment]] = field(default_factory=dict)
    count: int = 1
    is_finished: bool = False


class MessageReader:
    """Takes envelopes one by one. Raises `KeyError` for an id that was never declared."""

    def __init__(self, *, attachments: bool = False) -> None:
        self._keeps_attachments = attachments
        self._about: dict[str, Any] = {}
        self._scenarios: list[ScenarioResult] = []
        self._errors: list[str] = []
        self._start_stream()

    def add(self, envelope: Message) -> None:
        for kind, message in envelope.items():
            match kind:
                case "meta":
                    self._end_stream()
                    self._about |= {"cucumber_runner": message.get("implementation", {}).get("name")}
                    self._about |= {"os": message.get("os", {}).get("name")}
                case "gherkinDocument":
                    self._add_document(message)
                case "pickle" | "hook" | "testCase":
                    self._declared[kind][message["id"]] = message
                case "testCaseStarted" | "testStepFinished" | "testCaseFinished":
                    self._follow_case(kind, message)
                case "attachment" if self._keeps_attachments and "testStepId" in message:
                    by_step = self._started[message["testCaseStartedId"]].attachments
                    by_step.setdefault(message["testStepId"], []).append(_attachment(message))
                case _:
                    self._follow_run(kind, message)

    def result(self) -> ExecutionResult:
        self._end_stream()
        errors = [reported_error(message) for message in self._errors]
        return ExecutionResult(scenarios=self._scenarios, outside_errors=errors, **self._about)

    def _start_stream(self) -> None:
        self._declared: dict[str, dict[str, Message]] = defaultdict(dict)
        self._features: dict[str, str] = {}
        self._nodes: dict[str, Message] = {}
        self._examples: dict[str, dict[str, str]] = {}
        self._started: dict[str, _StartedCase] = {}
        self._last_started: dict[str, _StartedCase] = {}
        self._is_running = False
        self._has_failed = False

    def _end_stream(self) -> None:
        """Shards' streams may be joined into one file, and each numbers its ids afresh."""
        if self._is_running or self._has_failed:
            for id, case in self._declared["testCase"].items():
                self._last_started.setdefault(id, _StartedCase(case))
        scenarios = list(map(self._scenario, self._last_started.values()))
        self._scenarios += scenarios
        if self._is_running:
            self._errors.append(CUT_SHORT)
        elif self._has_failed and not self._errors and ExecutionResult(scenarios=scenarios).result == "passed":
            self._errors.append("the runner says that the run failed, but not why")
        self._start_stream()

    def _add_document(self, document: Message) -> None:
        feature = document.get("feature") or {}
        self._features[document.get("uri", "")] = feature.get("name", "")
        for node in _descendants(feature):
            self._nodes |= {part["id"]: part for part in (node, *node.get("steps", ())) if "id" in part}
            for examples in node.get("examples", ()):
                for row in examples.get("tableBody", ()):
                    self._nodes[row["id"]] = row
                    cells = zip(examples["tableHeader"]["cells"], row["cells"], strict=False)
                    self._examples[row["id"]] = {name.get("value", ""): cell.get("value", "") for name, cell in cells}

    def _follow_case(self, kind: str, message: Message) -> None:
        if kind == "testCaseStarted":
            case_id = message["testCaseId"]
            earlier = self._last_started.get(case_id)
            started = _StartedCase(self._declared["testCase"][case_id], count=earlier.count + 1 if earlier else 1)
            self._started[message["id"]] = self._last_started[case_id] = started
        elif kind == "testStepFinished":
            self._started[message["testCaseStartedId"]].results[message["testStepId"]] = message["testStepResult"]
        else:
            self._started[message["testCaseStartedId"]].is_finished = True

    def _follow_run(self, kind: str, message: Message) -> None:
        if kind == "testRunStarted":
            self._is_running = True
            if "timestamp" in message:
                self._about.setdefault("started_at", datetime.fromtimestamp(_ms(message["timestamp"]) / 1000, UTC))
        elif kind == "testRunFinished":
            self._is_running = False
            self._has_failed = message.get("success") is False
            if error := _error(message):
                self._errors.append(error)
        elif kind == "testRunHookFinished" and message["result"]["status"] == "FAILED":
            self._errors.append(_error(message["result"]) or "a hook around the whole run failed")
        elif kind == "parseError":
            self._errors.append(f"{message.get('source', {}).get('uri', 'a feature')}: {message['message']}")

    def _scenario(self, started: _StartedCase) -> ScenarioResult:
        pickle = self._declared["pickle"][started.case["pickleId"]]
        written = {step["id"]: step for step in pickle.get("steps", ())}
        steps = [self._step(step, written, started) for step in started.case.get("testSteps", ())]
        node_id = (pickle.get("astNodeIds") or [""])[-1]
        return ScenarioResult(
            path=feature_path(pickle["uri"]),
            feature=self._features.get(pickle["uri"], ""),
            name=pickle.get("name", ""),
            line=self._nodes.get(node_id, pickle).get("location", {}).get("line"),
            example=self._examples.get(node_id),
            tags=[tag["name"] for tag in pickle.get("tags", ())],
            status=worst_status([scenario_status(steps), "passed" if started.is_finished else "unknown"]),
            attempts=started.count,
            duration_ms=sum(step.duration_ms for step in steps),
            error=first_error(steps),
            parts=steps,
        )

    def _step(self, step: Message, written: dict[str, Message], started: _StartedCase) -> StepResult:
        result = started.results.get(step["id"], {})
        message = _error(result)
        outcome: Message = {
            "status": known_status(result.get("status", "")),
            "duration_ms": _ms(result.get("duration", {})),
            "error": reported_error(message, (result.get("exception") or {}).get("type")) if message else None,
            "attachments": started.attachments.get(step["id"], []),
        }
        if not step.get("pickleStepId"):
            hook = self._declared["hook"].get(step.get("hookId", ""), {})
            keyword = hook.get("type", "hook").partition("_")[0].title()
            return StepResult(keyword=spaced_keyword(keyword), text=hook.get("name") or "", is_hook=True, **outcome)
        pickled = written[step["pickleStepId"]]
        node = self._nodes.get((pickled.get("astNodeIds") or [""])[0], {})
        line = node.get("location", {}).get("line")
        keyword = spaced_keyword(node.get("keyword", ""))
        return StepResult(keyword=keyword, text=pickled["text"], line=line, **outcome)


def _descendants(parent: Message) -> Iterator[Message]:
    for child in parent.get("children", ()):
        for node in filter(None, map(child.get, ("rule", "background", "scenario"))):
            yield node
            yield from _descendants(node)


def _attachment(message: Message) -> Attachment:
    body = message.get("body", "")
    content = base64.b64decode(body) if message.get("contentEncoding") == "BASE64" else body.encode(errors="replace")
    return Attachment(name=message.get("fileName") or "", media_type=message.get("mediaType", ""), content=content)


def _ms(time: Message) -> float:
    return int(time.get("seconds", 0)) * 1000 + int(time.get("nanos", 0)) / 1e6


def _error(result: Message) -> str | None:
    exception = result.get("exception") or {}
    return result.get("message") or exception.get("message") or exception.get("type") or None
