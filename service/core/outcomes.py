"""The former home of the results. Import from `wayline.service.core.results`."""

from wayline.service.core.results.model import Activity as Activity
from wayline.service.core.results.model import ExecutionResult as ExecutionResult
from wayline.service.core.results.model import ScenarioResult as ScenarioResult
from wayline.service.core.results.model import Status as Status
from wayline.service.core.results.model import StepError as StepError
from wayline.service.core.results.model import StepResult as StepResult
from wayline.service.core.results.model import combine as combine
from wayline.service.core.results.runs import RunError as RunError
from wayline.service.core.results.runs import RunResult as RunResult
from wayline.service.core.results.verdicts import EXIT_STATUS as EXIT_STATUS
from wayline.service.core.results.verdicts import Verdict as Verdict
from wayline.service.core.results.verdicts import worst as worst
