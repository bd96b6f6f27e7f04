"""The kinds of job, each with its queue and the type of its arguments."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Generic, TypeVar
from uuid import UUID

from pydantic import Field

from wayline.service.core.monitors.authoring import AssistantOptions, Brief, PromotionOptions
from wayline.service.core.shape import Shape

Arguments = TypeVar("Arguments", bound=Shape)


class Queue(StrEnum):
    AGENT = auto()
    BROWSER = auto()

    @property
    def key(self) -> str:
        """The queue's key in Redis."""
        return f"wayline:{self}"


@dataclass(frozen=True)
class JobKind(Generic[Arguments]):
    name: str
    """The name that a job's row stores."""
    queue: Queue
    arguments: type[Arguments]
    sole: bool = False
    """Whether a subject may have only one such job in flight."""

    def read(self, stored: object) -> Arguments:
        """The arguments of a job of this kind, from the JSON in its row."""
        return self.arguments.model_validate(stored)


class ModelArguments(Shape):
    """The arguments of a job that may ask a language model."""

    model: str | None = None


class AlignArguments(ModelArguments):
    version: int
    reuse: bool
    """Whether an alignment that the version has already is kept, so that only its file is written."""


class DiscoverArguments(ModelArguments):
    intent: str
    persona: str
    limit: int


class GenerateArguments(ModelArguments):
    test: UUID
    test_only: bool = Field(default=False, exclude_if=lambda given: not given)
    """Whether the test need not be fit to become a monitor."""
    definitions: list[str] | None = Field(default=None, exclude_if=lambda given: given is None)
    """Definitions that an outside agent has written, so that the model only reviews."""


class RunArguments(Shape):
    execution: UUID


class VerifyArguments(Shape):
    note: str


class WriteMonitorArguments(Brief, AssistantOptions):
    """The monitor that is asked for, and how the assistant is to work on it."""


ALIGN_JOURNEY = JobKind("align_journey", Queue.AGENT, AlignArguments)
DISCOVER_JOURNEYS = JobKind("discover_journeys", Queue.AGENT, DiscoverArguments)
FIX_BUG = JobKind("fix_bug", Queue.AGENT, ModelArguments, sole=True)
GENERATE_TEST = JobKind("generate_test", Queue.AGENT, GenerateArguments, sole=True)
PROMOTE_JOURNEY = JobKind("promote_journey", Queue.BROWSER, PromotionOptions, sole=True)
REFINE_JOURNEY = JobKind("refine_journey", Queue.AGENT, ModelArguments, sole=True)
REPAIR_MONITOR = JobKind("repair_monitor", Queue.AGENT, AssistantOptions, sole=True)
RUN_JOURNEY = JobKind("run_journey", Queue.BROWSER, RunArguments)
VERIFY_FIX = JobKind("verify_fix", Queue.BROWSER, VerifyArguments, sole=True)
WRITE_MONITOR = JobKind("write_monitor", Queue.AGENT, WriteMonitorArguments)
