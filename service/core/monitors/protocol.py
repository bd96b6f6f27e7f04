"""What runners and the service tell each other. Either may be the newer, so unknown keys are ignored."""

from datetime import timedelta
from typing import Annotated, Any, Literal, Self, TypeVar
from uuid import UUID

from pydantic import AfterValidator, AwareDatetime, Base64Bytes, Field, ValidationError, model_validator

from wayline.service.core.errors import BadInput
from wayline.service.core.monitors.selector import Labels
from wayline.service.core.results.runs import RunResult
from wayline.service.core.shape import Shape
from wayline.service.core.text import storable

CHECK_IN_SECONDS = 60
CLOCK_TOLERANCE = timedelta(seconds=30)
MAX_EVIDENCE_BYTES = 2 * 1024 * 1024
MAX_REPLAY_CHARACTERS = 3 * 1024 * 1024
MAX_CONCURRENCY = 64

_MAX_RESULT_CHARACTERS = 512 * 1024
S = TypeVar("S", bound=Shape)
Count = Annotated[int, Field(ge=0, lt=2**31)]
Remark = Annotated[str, Field(max_length=2000)]
Word = Annotated[str, AfterValidator(storable)]


class CheckIn(Shape):
    labels: Labels = Field(default={}, max_length=64)
    concurrency: int = Field(default=2, ge=1, le=MAX_CONCURRENCY)
    explore: bool = False
    explore_sessions: int = Field(default=2, ge=1, le=MAX_CONCURRENCY)
    abilities: list[Remark] = Field(default=[], max_length=1000)
    """What the runner can do beyond the first release. See `abilities.py`."""
    secrets: dict[Word, list[Word]] | None = Field(default=None, max_length=10_000)
    """The name of each secret that the runner has, with its hosts and never its value."""
    instance: Remark | None = None
    """The id of the runner's process. Another one than before means that the runner has restarted."""
    applied_hash: Remark | None = None
    browser_version: Remark | None = None
    browser_sandboxed: bool | None = None
    platform: Remark = ""
    spooled: Count = 0
    problems: list[Remark] = Field(default=[], max_length=50)
    sent_at: AwareDatetime


class DeployedMonitor(Shape):
    id: UUID
    version: int
    definition: dict[str, Any]
    """A `Monitor`. The runner reads each by itself, so that one which it cannot read stops no other."""


class Configuration(Shape):
    format: Literal[1] = 1
    hash: str
    monitors: list[DeployedMonitor]


class PageEvidence(Shape):
    """The page at the failing step."""

    url: str = ""
    screenshot: Base64Bytes | None = None
    screenshot_type: Literal["image/png", "image/jpeg"] = "image/png"
    snapshot: str | None = None
    replay: Annotated[str, Field(max_length=MAX_REPLAY_CHARACTERS)] | None = None
    """The JSON of a `Replay` of the last retry. It has a limit of its own, and is no part of `size`."""

    @property
    def size(self) -> int:
        return len(self.screenshot or b"") + len((self.snapshot or "").encode(errors="replace"))


class Sending(Shape):
    """What a runner adds to a delivery as it sends it. A runner of the first release adds nothing."""

    instance: str = Field(max_length=64)
    """The id of the process that sends it, as in its check-ins."""
    number: int = Field(ge=0, lt=2**53)
    """Its place among the deliveries that this process sends, in the order of their runs."""
    inherited: bool = False
    """Whether an earlier process left it in the spool."""
    clock_ahead_seconds: float | None = Field(default=None, ge=-1e11, le=1e11)
    """How far the runner's clock is ahead of the service's, by the service's last answer and the time since."""


class RunReport(Shape):
    """A delivery: what a runner sends for one run. The mutation that takes it is named `runReport`."""

    format: Literal[1] = 1
    id: UUID
    monitor_id: UUID
    monitor_version: Count
    started_at: AwareDatetime
    result: RunResult
    skipped: Count = 0
    """The slots that passed while this run was waiting or running."""
    request_id: UUID | None = None
    evidence: PageEvidence | None = None
    sending: Sending | None = None

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        result = self.result
        numbers = [result.duration_ms, *(step.duration_ms for step in result.steps)]
        numbers += [attempt.duration_ms for attempt in result.earlier_attempts]
        if not all(0 <= number < 2**31 for number in [*numbers, (result.error and result.error.line) or 0]):
            raise ValueError("a duration or a line is out of range")
        texts = [result.output, *result.blocked, *(step.name for step in result.steps)]
        texts += [result.degraded or "", *(str(attempt) for attempt in result.earlier_attempts)]
        if (
            sum(map(len, texts), len(texts) + len(result.error.message if result.error else ""))
            > _MAX_RESULT_CHARACTERS
        ):
            raise ValueError(f"a result may hold {_MAX_RESULT_CHARACTERS:,} characters")
        if self.evidence and self.evidence.size > MAX_EVIDENCE_BYTES:
            raise ValueError(f"a run may have {MAX_EVIDENCE_BYTES >> 20} MiB of evidence")
        return self


class StepProgress(Shape):
    """An entry in the progress of a requested run: a step has started or ended."""

    number: int
    name: str
    status: str
    duration_ms: int


def read_message(shape: type[S], given: object, field: str) -> S:
    try:
        return shape.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, [field, *fault["loc"]]))
        raise BadInput(f"{place}: {fault['msg'].removeprefix('Value error, ')}", field=field) from None


def clock_problem(ahead: timedelta) -> str | None:
    if abs(ahead) <= CLOCK_TOLERANCE:
        return None
    side = "ahead of" if ahead > timedelta() else "behind"
    return f"its clock is {abs(ahead).total_seconds():,.0f} s {side} the service's; the times of its runs are corrected"
