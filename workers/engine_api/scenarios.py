"""The interface of an engine that executes scenarios."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.project.project_file import Target
from wayline.service.core.results.model import ExecutionResult
from wayline.workers.engine_api.attendant import Attendant
from wayline.workers.engine_api.conduct import Conduct, Probe
from wayline.workers.engine_api.events import Listener, ignore
from wayline.workers.engine_api.evidence import Trace

Sources = Sequence[tuple[str, str]]
"""The path and the text of each file of step definitions or support code, with paths as in a working copy."""


@dataclass(frozen=True, slots=True)
class Scenarios:
    """The scenarios of one execution, with the code that performs them and the target that they use."""

    pickles: Sequence[Pickle]
    sources: Sources
    target: Target
    journey: bool
    """A journey's scenarios share their state and stop at the first failure. Others are kept apart."""


@dataclass(frozen=True, slots=True)
class ExecutionOptions:
    listener: Listener = ignore
    reset_before: bool = False
    trace: bool = False
    watch: bool = False
    """Whether to note each scenario's conduct, which the proof needs of a passing execution."""
    probe: Probe | None = None
    attendant: Attendant | None = None


@dataclass(frozen=True, slots=True)
class Execution:
    result: ExecutionResult
    traces: list[Trace]
    """If traces were asked for, one for each browser context in the order of their opening."""
    clean: bool
    """Whether the target was left clean. It is not when the last reset failed."""
    conducts: Sequence[Conduct] = ()
    """What each scenario did, if the execution was watched or a probe."""


class ScenarioEngine(Protocol):
    async def execute(self, scenarios: Scenarios, options: ExecutionOptions) -> Execution:
        """Executes the scenarios in order, and resets their target afterwards."""
