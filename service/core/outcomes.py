"""The former home of the results. Import from `wayline.service.core.results`."""

from wayline.service.core.results.model import (
    Activity as Activity,
    ExecutionResult as ExecutionResult,
    ScenarioResult as ScenarioResult,
    Status as Status,
    StepError as StepError,
    StepResult as StepResult,
    combine as combine,
)
from wayline.service.core.results.runs import RunError as RunError, RunResult as RunResult
from wayline.service.core.results.verdicts import EXIT_STATUS as EXIT_STATUS, Verdict as Verdict, worst as worst
