"""What came of each probe."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Literal

from wayline.service.core.contract.definitions.model import Definition
from wayline.service.core.gherkin.model import steps_digest
from wayline.service.core.results.model import FAULTLESS, ScenarioResult
from wayline.service.core.shape import Shape
from wayline.service.core.suites.changes import Probe
from wayline.service.core.suites.usage import Usage

_DETAIL_CHARACTERS = 200


class Outcome(Shape):
    ending: Literal["noticed", "missed", "crashed"]
    position: int | None = None
    """The step that failed."""
    detail: str = ""


def outcome_of(probe: Probe, result: ScenarioResult) -> Outcome:
    """Only a failed assertion in a watched check notices. Whatever else goes wrong is a crash, and proves nothing."""
    if result.status == "passed":
        return Outcome(ending="missed")
    position, step = next(
        ((at, step) for at, step in enumerate(result.steps) if step.status not in FAULTLESS), (0, None)
    )
    if step and step.error and step.error.cause == "check" and position in probe.watched:
        return Outcome(ending="noticed", position=position)
    return crashed(result.error.message if result.error else f"it was {result.status}")


def crashed(message: str) -> Outcome:
    lines = message.strip().splitlines() or [""]
    # Python's traceback ends with the error, and other languages' start with it.
    return Outcome(ending="crashed", detail=lines[-1 if "Traceback" in lines[0] else 0][:_DETAIL_CHARACTERS])


class Outcomes:
    """The outcomes so far. `kept` holds those of earlier proofs by key, and `inputs` is all else that they rest on."""

    def __init__(self, usage: Usage, inputs: str, kept: Mapping[str, Outcome]) -> None:
        self._usage = usage
        self._inputs = inputs
        self._kept = kept
        self._keys: dict[Probe, str] = {}
        self.known: dict[str, Outcome] = {}
        self.noticing: set[Definition | str] = set()
        """The definitions that have failed an assertion."""

    def key(self, probe: Probe) -> str:
        if probe not in self._keys:
            case = probe.case
            place = [case.source.path, case.name, case.tags, case.row]
            run = json.dumps([self._inputs, place, steps_digest(case.steps), probe.watched, probe.alone])
            self._keys[probe] = hashlib.sha256(run.encode()).hexdigest()[:32]
        return self._keys[probe]

    def to_run(self, probes: Iterable[Probe]) -> list[Probe]:
        """The probes whose outcomes are neither known nor kept, each once."""
        unknown = {self.key(probe): probe for probe in probes if self.key(probe) not in self.known}
        for key in unknown.keys() & self._kept.keys():
            self.record(unknown.pop(key), self._kept[key])
        return list(unknown.values())

    def record(self, probe: Probe, outcome: Outcome) -> None:
        self.known[self.key(probe)] = outcome
        if outcome.position is not None:
            self.noticing.add(self._usage.of(probe.case)[outcome.position].key)

    def __getitem__(self, probe: Probe) -> Outcome:
        return self.known[self.key(probe)]

    def ending(self, ending: str, probes: Iterable[Probe]) -> list[Probe]:
        return [probe for probe in probes if self[probe].ending == ending]

    def is_kept(self, probe: Probe) -> bool:
        return self.key(probe) in self._kept
