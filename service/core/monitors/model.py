"""A monitor, with every field and limit of its file. It survives `model_dump()` and `model_validate()` as JSON."""

import re
from collections import Counter
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from wayline.service.core.monitors.durations import parse_duration
from wayline.service.core.monitors.selector import LabelText, Selector
from wayline.service.core.project.project_file import HostPattern, WebUrl
from wayline.service.core.project.toml_file import Section
from wayline.service.core.text import storable

MIN_INTERVAL_SECONDS = 5
MAX_INTERVAL_DAYS = 31
MAX_TIMEOUT_SECONDS = 60
MAX_SCRIPT_BYTES = 256 * 1024
MIN_VIEWPORT_PIXELS = 100
MAX_VIEWPORT_PIXELS = 4096


def check_name(name: str) -> str:
    """Checks a monitor's name. A name also serves as a file's name, a metric label and a command's argument."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,62}", name) or name.endswith(".toml"):
        rule = "up to 63 letters, digits, dots, dashes and underscores, such as shop-checkout, and no .toml at its end"
        raise ValueError(f"is {name!r}, but it takes {rule}")
    return name


def _interval(text: object) -> object:
    seconds = parse_duration(text)
    if seconds < MIN_INTERVAL_SECONDS:
        raise ValueError(f"is {text}, but the shortest interval is {MIN_INTERVAL_SECONDS}s")
    if seconds > MAX_INTERVAL_DAYS * 86_400:
        raise ValueError(f"is {text}, but the longest interval is {MAX_INTERVAL_DAYS}d")
    return text


def _timeout(text: object) -> object:
    seconds = parse_duration(text)
    if seconds > MAX_TIMEOUT_SECONDS:
        raise ValueError(f"is {text}, but a run may take at most {MAX_TIMEOUT_SECONDS}s")
    if not seconds:
        raise ValueError(f"is {text}, which leaves a run no time")
    return text


def _text(text: str) -> str:
    if storable(text) != text:
        raise ValueError("holds a NUL character or half a surrogate pair; remove it")
    return text


def _script(script: str) -> str:
    if not script.strip():
        raise ValueError('is empty; start with app.waitFor({ role: "heading", name: "…" });')
    if (size := len(script.encode())) > MAX_SCRIPT_BYTES:
        raise ValueError(f"has {size:,} bytes, but the limit is {MAX_SCRIPT_BYTES >> 10} KiB; split the monitor")
    return script


Text = Annotated[str, AfterValidator(_text)]
Pixels = Annotated[int, Field(ge=MIN_VIEWPORT_PIXELS, le=MAX_VIEWPORT_PIXELS)]


class SourceStep(Section):
    """What one `app.step(name)` of a promoted monitor stands for."""

    name: Text
    gherkin_step: Text
    scenario_id: Text
    scenario_name: Text
    promise_ids: list[Text] = []


def _distinct_names(steps: list[SourceStep]) -> list[SourceStep]:
    for name, count in Counter(step.name for step in steps).items():
        if count > 1:
            raise ValueError(f"names {name!r} {count} times, but a result could not tell those steps apart")
    return steps


class Source(Section):
    """The journey that a monitor was promoted from."""

    journey_id: Text
    journey_name: Text
    version: int = Field(ge=1, lt=2**31)
    steps: Annotated[list[SourceStep], AfterValidator(_distinct_names)] = []

    def step(self, name: str) -> SourceStep | None:
        return next((step for step in self.steps if step.name == name), None)


class Metadata(Section):
    name: Annotated[str, AfterValidator(check_name)]
    owner: LabelText = ""
    description: Text = ""
    source: Source | None = None


class Viewport(Section):
    width: Pixels = 1280
    height: Pixels = 800


class BrowserSettings(Section):
    start_url: Annotated[WebUrl, AfterValidator(_text)]
    allow_hosts: list[HostPattern] = []
    viewport: Viewport = Viewport()


class Spec(Section):
    interval: Annotated[str, BeforeValidator(_interval)]
    timeout: Annotated[str, BeforeValidator(_timeout)] = f"{MAX_TIMEOUT_SECONDS}s"
    selector: Selector
    browser: BrowserSettings
    evidence: bool = True
    script: Annotated[Text, AfterValidator(_script)]

    @property
    def interval_seconds(self) -> float:
        return parse_duration(self.interval)

    @property
    def timeout_seconds(self) -> float:
        return parse_duration(self.timeout)


class Monitor(Section):
    api_version: Literal["v1alpha1"]
    kind: Literal["Monitor", "Journey"]
    metadata: Metadata
    spec: Spec

    @property
    def name(self) -> str:
        return self.metadata.name


def new_monitor(metadata: Metadata, spec: Spec) -> Monitor:
    """A monitor in the current version of the format."""
    return Monitor(api_version="v1alpha1", kind="Monitor", metadata=metadata, spec=spec)
