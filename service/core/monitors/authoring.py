"""What a person asks for when the assistant or a promotion is to write a monitor."""

from typing import Annotated

from pydantic import PlainSerializer, ValidationError

from wayline.service.core.errors import BadInput
from wayline.service.core.monitors.model import Monitor
from wayline.service.core.monitors.seen_run import SeenRun
from wayline.service.core.monitors.selector import LOCAL_RUNNER
from wayline.service.core.project.toml_file import fault_of
from wayline.service.core.shape import Shape
from wayline.service.core.text import storable_json

DEFAULT_INTERVAL = "5m"
WRITTEN_RETRIES = 1
"""The `retries` of a monitor that Wayline writes, so that one hiccup wakes nobody."""
_STARTER_SCRIPT = """\
app.step("open");
const answer = app.request("GET", app.url());
app.assert(answer.status < 400, `${answer.url} answered ${answer.status}`);
// Check what a visitor would see, such as: app.waitFor({ role: "heading", name: "Welcome" });
"""
# It is checked as a part of the monitor. Pydantic cannot write a key with half a surrogate pair as JSON.
UncheckedSelector = Annotated[object, PlainSerializer(storable_json, when_used="json")]


class AssistantOptions(Shape):
    """How the assistant works: with which model and runner, whether it sees screenshots, and from which local run."""

    model: str | None = None
    runner: str | None = None
    look: bool = False
    local_run: SeenRun | None = None


class Brief(Shape):
    """The monitor that a person asks for. Only its script, its description and a missing name are the model's."""

    intent: str
    url: str
    allow_hosts: list[str] = []
    name: str | None = None
    owner: str | None = None
    interval: str | None = None
    selector: UncheckedSelector = None

    def monitor(self, name: str, description: str, script: str) -> Monitor:
        metadata = {"name": self.name or name, "owner": self.owner or "", "description": description}
        spec = {
            "interval": self.interval or DEFAULT_INTERVAL,
            "retries": WRITTEN_RETRIES,
            "selector": LOCAL_RUNNER.model_dump() if self.selector is None else self.selector,
            "browser": {"startUrl": self.url, "allowHosts": self.allow_hosts},
            "script": script,
        }
        return _valid_monitor(metadata, spec)


def starter_monitor(name: str, url: str, *, browser: bool, interval: str | None, owner: str) -> Monitor:
    """A monitor that passes while its address answers below 400."""
    spec: dict[str, object] = {"retries": WRITTEN_RETRIES, "selector": LOCAL_RUNNER.model_dump()}
    if browser:
        spec |= {"interval": interval or DEFAULT_INTERVAL, "browser": {"startUrl": url}, "script": _STARTER_SCRIPT}
    else:
        spec |= {"interval": interval or "1m", "timeout": "10s", "http": {"baseUrl": url}}
    return _valid_monitor({"name": name, "owner": owner}, spec)


def _valid_monitor(metadata: object, spec: object) -> Monitor:
    try:
        return Monitor.model_validate({"apiVersion": "v1alpha1", "kind": "Monitor", "metadata": metadata, "spec": spec})
    except ValidationError as error:
        raise BadInput(fault_of(error.errors()[0])[1]) from None


class PromotionOptions(Shape):
    """The settings of a promotion. One that is None stays as the monitor has it, or takes its default."""

    target: str | None = None
    name: str | None = None
    interval: str | None = None
    timeout: str | None = None
    selector: UncheckedSelector = None
    owner: str | None = None
    dry_run: bool = False
    propose: bool = False
    """Whether the monitor is proposed to a person, and not deployed."""
