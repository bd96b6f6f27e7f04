"""What the reports are written from, gathered while a pass runs."""

import platform
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from wayline.service.core.gherkin.model import Feature, Pickle
from wayline.service.core.reports.provenance import Provenance
from wayline.service.core.results.model import Attachment, ExecutionResult, ScenarioResult, StepResult
from wayline.workers.engine_api.events import Event, HookFinished, ScenarioFinished, ScenarioStarted, StepFinished
from wayline.workers.engine_api.evidence import Evidence

OUTSIDE = "Outside any scenario"


@dataclass(frozen=True, slots=True)
class Part:
    """The result of a step or a hook, with what reports add to it: its start, its evidence and its source."""

    result: StepResult
    started_ms: int
    evidence: Evidence | None = None
    step: dict[str, Any] | None = None
    """The pickle's step, as Cucumber Messages carry it. None for a hook."""

    @property
    def duration_ms(self) -> int:
        return round(self.result.duration_ms)

    @property
    def ended_ms(self) -> int:
        return self.started_ms + self.duration_ms

    @property
    def title(self) -> str:
        return self.result.title

    @property
    def error(self) -> str | None:
        return str(self.result.error) if self.result.error else None

    @property
    def is_before_hook(self) -> bool:
        return not self.step and self.result.keyword.startswith("Before")

    def attachments(self) -> Iterator[Attachment]:
        if self.result.output:
            yield _text("output.txt", self.result.output)
        if self.evidence and self.evidence.screenshot:
            yield Attachment(name="screenshot.png", media_type="image/png", content=self.evidence.screenshot)
        if self.evidence and self.evidence.snapshot:
            yield _text("snapshot.txt", self.evidence.snapshot)
        yield from self.result.attachments


def _text(name: str, text: str) -> Attachment:
    return Attachment(name=name, media_type="text/plain", content=text.encode(errors="replace"))


@dataclass(slots=True)
class Case:
    """The result of a scenario or of one row of an outline, with its pickle and its start."""

    pickle: Pickle
    result: ScenarioResult
    started_ms: int
    parts: list[Part] = field(default_factory=list)

    @property
    def ended_ms(self) -> int:
        return max([self.started_ms, *(part.ended_ms for part in self.parts)])

    @property
    def error(self) -> str | None:
        return next((part.error for part in self.parts if part.error), None)


@dataclass(frozen=True, slots=True)
class Source:
    text: str
    feature: Feature


def namesake_lines(feature: Feature, case: Case) -> list[int]:
    """The lines of the feature's scenarios that have the name of this case's, its own among them."""
    return [scenario.line for scenario in feature.scenarios if scenario.name == case.pickle.scenario.name]


def now_ms() -> int:
    return time.time_ns() // 1_000_000


@dataclass
class PassRecord:
    """The results of one pass.

    Call `begin` before each execution, give it `hear` as a listener, and call `end` with its result.
    """

    name: str
    origin: Provenance
    sources: dict[str, Source]
    started_ms: int = field(default_factory=now_ms)
    cases: list[Case] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """What went wrong outside any scenario."""
    passed: bool = True
    runtime: str = f"{platform.python_implementation()} {platform.python_version()}"
    """What executed the steps."""
    _pickles: Sequence[Pickle] = ()

    def begin(self, pickles: Sequence[Pickle]) -> None:
        self._pickles = pickles

    async def hear(self, event: Event) -> None:
        match event:
            case ScenarioStarted(scenario=position, result=result):
                self.cases.append(Case(self._pickles[position], result, now_ms()))
            case StepFinished(result=step, evidence=evidence):
                self._add(step, evidence, _steps_by_line(self.cases[-1].pickle)[step.line])
            case HookFinished(scenario=int(), result=hook, evidence=evidence):
                self._add(hook, evidence)
            case ScenarioFinished(result=result):
                self.cases[-1].result = result
                _add_shared_background(self.cases[-1])

    def end(self, result: ExecutionResult) -> None:
        self.passed &= result.result == "passed"
        if result.error in result.outside_errors:
            self.errors.append(str(result.error))

    def by_feature(self) -> Iterator[tuple[Feature, list[Case]]]:
        for path, source in self.sources.items():
            yield source.feature, [case for case in self.cases if case.pickle.path == path]

    def _add(self, result: StepResult, evidence: Evidence | None, step: dict[str, Any] | None = None) -> None:
        case = self.cases[-1]
        case.parts.append(Part(result, case.ended_ms, evidence, step))


def _steps_by_line(pickle: Pickle) -> dict[int | None, dict[str, Any]]:
    written = (step for steps in (*pickle.backgrounds, pickle.steps) for step in steps)
    return {step.line: message for step, message in zip(written, pickle.message["steps"], strict=True)}


def _add_shared_background(case: Case) -> None:
    """A journey runs a Background once, and goes on only if it passed. Readers expect it in every scenario."""
    ran = {part.result.line for part in case.parts if part.step}
    messages = _steps_by_line(case.pickle)
    status = "passed" if any(part.result.status != "skipped" for part in case.parts if part.step) else "skipped"
    for step in (step for steps in case.pickle.backgrounds for step in steps if step.line not in ran):
        fields = {"keyword": step.keyword, "text": step.text, "line": step.line, "background": True, "status": status}
        case.parts.append(Part(StepResult.model_validate(fields), case.started_ms, step=messages[step.line]))
    case.parts.sort(key=_reading_order)


def _reading_order(part: Part) -> tuple[int, int]:
    """Before hooks come first, then the steps by line, then After hooks."""
    if part.is_before_hook:
        return 0, 0
    if part.step:
        return 1, part.result.line or 0
    return 2, 0
