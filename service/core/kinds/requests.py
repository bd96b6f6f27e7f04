"""The kinds of request that the service sends to a runner, each with the type of its arguments."""

from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar
from uuid import UUID

from pydantic import PlainSerializer

from wayline.service.core.monitors.model import BrowserSettings, Spec
from wayline.service.core.monitors.protocol import read_message
from wayline.service.core.shape import Shape

Arguments = TypeVar("Arguments", bound=Shape)
# A runner refuses keys that it does not know, so a setting is sent only where it differs from its default.
_WITHOUT_DEFAULTS = PlainSerializer(lambda settings: settings.model_dump(mode="json", exclude_defaults=True))


@dataclass(frozen=True)
class RequestKind(Generic[Arguments]):
    name: str
    """The name that a request's row stores, and that runners of every release know it by."""
    arguments: type[Arguments]

    def read(self, sent: object) -> Arguments:
        """The arguments of a request of this kind, from its JSON."""
        return read_message(self.arguments, sent, "arguments")


class RunMonitorArguments(Shape):
    monitor_id: UUID


class ExplorationArguments(Shape):
    exploration_id: UUID
    look: bool
    """Whether the answer has a screenshot that is small enough for a model."""


class OpenSessionArguments(ExplorationArguments):
    browser: Annotated[BrowserSettings, _WITHOUT_DEFAULTS]


class RunFragmentArguments(ExplorationArguments):
    fragment: str


class TryMonitorArguments(ExplorationArguments):
    spec: Annotated[Spec, _WITHOUT_DEFAULTS]


RUN_MONITOR = RequestKind("run_monitor", RunMonitorArguments)
"""Runs a deployed monitor now. The run's delivery answers it."""
OPEN_SESSION = RequestKind("open_session", OpenSessionArguments)
"""Opens an exploration session. The answer is a `Page`."""
RUN_FRAGMENT = RequestKind("run_fragment", RunFragmentArguments)
"""Runs a fragment of script in a session. The answer is a `Page`."""
TRY_MONITOR = RequestKind("try_monitor", TryMonitorArguments)
"""Tries a monitor that is not deployed. The answer is a `Trial`."""
