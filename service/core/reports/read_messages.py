"""Reads a stream of Cucumber Messages."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from sys import intern
from typing import Any, NamedTuple

from wayline.service.core.reports.brief import Keep, whole
from wayline.service.core.reports.fields import CUT_SHORT, feature_path, known_status, scenario_status, spaced_keyword
from wayline.service.core.results.model import (
    FAULTLESS,
    Attachment,
    ExecutionResult,
    ScenarioResult,
    Status,
    StepError,
    StepResult,
    first_error,
    reported_error,
    worst_status,
)

Message = dict[str, Any]


# A stream declares everything before it runs anything, so the reader keeps only what it needs of each message.
class _Node(NamedTuple):
    """A scenario, step or row of a feature."""

    keyword: str = ""
    line: int | None = None


class _Pickle(NamedTuple):
    uri: str
    name: str
    line: int | None
    node_id: str
    tags: list[str]
    steps: dict[str, tuple[str, str]]
    """Each step's text and the id of its node, by its own id."""


class _CaseStep(NamedTuple):
    id: str
    pickle_step_id: str
    hook_id: str


class _Case(NamedTuple):
    pickle_id: str
    steps: list[_CaseStep]


class _Outcome(NamedTuple):
    status: Status = "unknown"
    duration_ms: float = 0
    error: StepError | None = None


@dataclass(slots=True)
class _StartedCase:
    """One try of a test case."""

    case: _Case
    results: dict[str, _Outcome] = field(default_factory=dict)
    attachments: dict[str, list[Attachment]] = field(default_factory=dict)
    count: int = 1
    is_finished: bool = False


class MessageReader:
    """Takes envelopes one by one. Raises `KeyError` for an id that was never declared."""

    def __init__(self, *, attachments: bool = False, keep: Keep = whole) -> None:
        self._keep = keep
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
                case "pickle":
                    self._pickles[message["id"]] = _pickle(message)
                case "hook":
                    self._hooks[message["id"]] = message
                case "testCase":
                    self._cases[message["id"]] = _case(message)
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
        self._pickles: dict[str, _Pickle] = {}
        self._hooks: dict[str, Message] = {}
        self._cases: dict[str, _Case] = {}
        self._features: dict[str, str] = {}
        self._nodes: dict[str, _Node] = {}
        self._examples: dict[str, dict[str, str]] = {}
        self._started: dict[str, _StartedCase] = {}
        self._last_started: dict[str, _StartedCase] = {}
        self._is_running = False
        self._has_failed = False

    def _end_stream(self) -> None:
        """Shards' streams may be joined into one file, and each numbers its ids afresh."""
        if self._is_running or self._has_failed:
            for id, case in self._cases.items():
                self._last_started.setdefault(id, _StartedCase(case))
        scenarios = [self._keep(self._scenario(started)) for started in self._last_started.values()]
        all_passed = all(scenario.status in FAULTLESS for scenario in scenarios)
        self._scenarios += scenarios
        if self._is_running:
            self._errors.append(CUT_SHORT)
        elif self._has_failed and not self._errors and all_passed:
            self._errors.append("the runner says that the run failed, but not why")
        self._start_stream()

    def _add_document(self, document: Message) -> None:
        feature = document.get("feature") or {}
        self._features[document.get("uri", "")] = feature.get("name", "")
        for node in _descendants(feature):
            self._nodes |= {intern(part["id"]): _node(part) for part in (node, *node.get("steps", ())) if "id" in part}
            for examples in node.get("examples", ()):
                for row in examples.get("tableBody", ()):
                    self._nodes[row["id"]] = _node(row)
                    cells = zip(examples["tableHeader"]["cells"], row["cells"], strict=False)
                    self._examples[row["id"]] = {name.get("value", ""): cell.get("value", "") for name, cell in cells}

    def _follow_case(self, kind: str, message: Message) -> None:
        if kind == "testCaseStarted":
            case_id = message["testCaseId"]
            earlier = self._last_started.get(case_id)
            started = _StartedCase(self._cases[case_id], count=earlier.count + 1 if earlier else 1)
            self._started[message["id"]] = self._last_started[case_id] = started
        elif kind == "testStepFinished":
            started = self._started[message["testCaseStartedId"]]
            started.results[intern(message["testStepId"])] = _outcome(message["testStepResult"])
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
        pickle = self._pickles[started.case.pickle_id]
        steps = [self._step(step, pickle, started) for step in started.case.steps]
        return ScenarioResult(
            path=feature_path(pickle.uri),
            feature=self._features.get(pickle.uri, ""),
            name=pickle.name,
            line=self._nodes.get(pickle.node_id, _Node(line=pickle.line)).line,
            example=self._examples.get(pickle.node_id),
            tags=pickle.tags,
            status=worst_status([scenario_status(steps), "passed" if started.is_finished else "unknown"]),
            attempts=started.count,
            duration_ms=sum(step.duration_ms for step in steps),
            error=first_error(steps),
            parts=steps,
        )

    def _step(self, step: _CaseStep, pickle: _Pickle, started: _StartedCase) -> StepResult:
        outcome = started.results.get(step.id, _Outcome())._asdict()
        outcome["attachments"] = started.attachments.get(step.id, [])
        if not step.pickle_step_id:
            hook = self._hooks.get(step.hook_id, {})
            keyword = hook.get("type", "hook").partition("_")[0].title()
            return StepResult(keyword=spaced_keyword(keyword), text=hook.get("name") or "", is_hook=True, **outcome)
        text, node_id = pickle.steps[step.pickle_step_id]
        node = self._nodes.get(node_id, _Node())
        return StepResult(keyword=spaced_keyword(node.keyword), text=text, line=node.line, **outcome)


def _node(message: Message) -> _Node:
    return _Node(intern(message.get("keyword", "")), _line(message))


def _line(message: Message) -> int | None:
    line: int | None = message.get("location", {}).get("line")
    return line


def _pickle(message: Message) -> _Pickle:
    steps = {intern(step["id"]): (intern(step["text"]), _node_ids(step)[0]) for step in message.get("steps", ())}
    tags = [intern(tag["name"]) for tag in message.get("tags", ())]
    return _Pickle(intern(message["uri"]), message.get("name", ""), _line(message), _node_ids(message)[-1], tags, steps)


def _node_ids(message: Message) -> list[str]:
    return [intern(id) for id in message.get("astNodeIds") or [""]]


def _case(message: Message) -> _Case:
    steps = [
        _CaseStep(intern(step["id"]), intern(step.get("pickleStepId") or ""), intern(step.get("hookId") or ""))
        for step in message.get("testSteps", ())
    ]
    return _Case(message["pickleId"], steps)


def _outcome(result: Message) -> _Outcome:
    message = _error(result)
    error = reported_error(message, (result.get("exception") or {}).get("type")) if message else None
    return _Outcome(known_status(result.get("status", "")), _ms(result.get("duration", {})), error)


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
