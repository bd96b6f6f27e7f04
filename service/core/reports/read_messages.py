"""Reads a stream of Cucumber Messages."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from wayline.service.core.reports.model import (
    STATUSES,
    Report,
    ScenarioResult,
    StepResult,
    feature_path,
    first_error,
    worst,
)

Message = dict[str, Any]


@dataclass
class _Attempt:
    case: Message
    results: dict[str, Message] = field(default_factory=dict)
    count: int = 1
    is_finished: bool = False


class MessageReader:
    """Takes envelopes one by one, and keeps no attachments. Raises `KeyError` for an id that was never declared."""

    def __init__(self) -> None:
        self._about: dict[str, Any] = {}
        self._scenarios: list[ScenarioResult] = []
        self._errors: list[str] = []
        self.saw_a_run = False
        self._start_stream()

    def add(self, envelope: Message) -> None:
        for kind, message in envelope.items():
            match kind:
                case "meta":
                    self._end_stream()
                    self._about |= {"runner": message.get("implementation", {}).get("name")}
                    self._about |= {"os": message.get("os", {}).get("name")}
                case "gherkinDocument":
                    self._add_document(message)
                case "pickle" | "hook" | "testCase":
                    self._declared[kind][message["id"]] = message
                case "testCaseStarted" | "testStepFinished" | "testCaseFinished":
                    self._follow_case(kind, message)
                case _:
                    self._follow_run(kind, message)

    def report(self) -> Report:
        self._end_stream()
        return Report(scenarios=self._scenarios, errors=self._errors, **self._about)

    def _start_stream(self) -> None:
        self._declared: dict[str, dict[str, Message]] = defaultdict(dict)
        self._features: dict[str, str] = {}
        self._nodes: dict[str, Message] = {}
        self._examples: dict[str, dict[str, str]] = {}
        self._attempts: dict[str, _Attempt] = {}
        self._last_attempts: dict[str, _Attempt] = {}
        self._is_running = False
        self._failure: str | None = None

    def _end_stream(self) -> None:
        """Shards' streams may be joined into one file, and each numbers its ids afresh."""
        scenarios = list(map(self._scenario, self._last_attempts.values()))
        self._scenarios += scenarios
        if self._is_running:
            self._errors.append("the report stops before the run finished")
        elif self._failure and Report(scenarios=scenarios, errors=self._errors).outcome == "passed":
            self._errors.append(self._failure)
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
            case_id, self.saw_a_run = message["testCaseId"], True
            earlier = self._last_attempts.get(case_id)
            attempt = _Attempt(self._declared["testCase"][case_id], count=earlier.count + 1 if earlier else 1)
            self._attempts[message["id"]] = self._last_attempts[case_id] = attempt
        elif kind == "testStepFinished":
            self._attempts[message["testCaseStartedId"]].results[message["testStepId"]] = message["testStepResult"]
        else:
            self._attempts[message["testCaseStartedId"]].is_finished = True

    def _follow_run(self, kind: str, message: Message) -> None:
        if kind == "testRunStarted":
            self._is_running = self.saw_a_run = True
            if "timestamp" in message:
                self._about.setdefault("started_at", datetime.fromtimestamp(_ms(message["timestamp"]) / 1000, UTC))
        elif kind == "testRunFinished":
            self._is_running = False
            if error := _error(message):
                self._errors.append(error)
            elif message.get("success") is False:
                self._failure = "the runner says that the run failed, but not why"
        elif kind == "testRunHookFinished" and message["result"]["status"] == "FAILED":
            self._errors.append(_error(message["result"]) or "a hook around the whole run failed")
        elif kind == "parseError":
            self.saw_a_run = True
            self._errors.append(f"{message.get('source', {}).get('uri', 'a feature')}: {message['message']}")

    def _scenario(self, attempt: _Attempt) -> ScenarioResult:
        pickle = self._declared["pickle"][attempt.case["pickleId"]]
        written = {step["id"]: step for step in pickle.get("steps", ())}
        steps = [self._step(step, written, attempt) for step in attempt.case.get("testSteps", ())]
        node_id = (pickle.get("astNodeIds") or [""])[-1]
        return ScenarioResult(
            path=feature_path(pickle["uri"]),
            feature=self._features.get(pickle["uri"], ""),
            name=pickle.get("name", ""),
            line=self._nodes.get(node_id, pickle).get("location", {}).get("line"),
            example=self._examples.get(node_id),
            tags=[tag["name"] for tag in pickle.get("tags", ())],
            status=worst([*(step.status for step in steps), "passed" if attempt.is_finished else "unknown"]),
            attempts=attempt.count,
            duration_ms=sum(step.duration_ms for step in steps),
            error=first_error(steps),
            steps=steps,
        )

    def _step(self, step: Message, written: dict[str, Message], attempt: _Attempt) -> StepResult:
        result = attempt.results.get(step["id"], {})
        status = next((known for known in STATUSES if known.upper() == result.get("status")), "unknown")
        outcome: Message = {"status": status, "duration_ms": _ms(result.get("duration", {})), "error": _error(result)}
        if not step.get("pickleStepId"):
            hook = self._declared["hook"].get(step.get("hookId", ""), {})
            keyword = hook.get("type", "hook").partition("_")[0].title()
            return StepResult(keyword=keyword, text=hook.get("name") or "", is_hook=True, **outcome)
        pickled = written[step["pickleStepId"]]
        node = self._nodes.get((pickled.get("astNodeIds") or [""])[0], {})
        line = node.get("location", {}).get("line")
        return StepResult(keyword=node.get("keyword", "").strip(), text=pickled["text"], line=line, **outcome)


def _descendants(parent: Message) -> Iterator[Message]:
    for child in parent.get("children", ()):
        for node in filter(None, map(child.get, ("rule", "background", "scenario"))):
            yield node
            yield from _descendants(node)


def _ms(time: Message) -> float:
    return int(time.get("seconds", 0)) * 1000 + int(time.get("nanos", 0)) / 1e6


def _error(result: Message) -> str | None:
    exception = result.get("exception") or {}
    return result.get("message") or exception.get("message") or exception.get("type") or None
