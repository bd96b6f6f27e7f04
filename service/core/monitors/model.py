"""A monitor, with every field and limit of its file. It survives `model_dump()` and `model_validate()` as JSON."""

import re
from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator
from pydantic_core import PydanticCustomError

from wayline.service.core.errors import Refused
from wayline.service.core.monitors.durations import parse_duration
from wayline.service.core.monitors.emulation import Emulation
from wayline.service.core.monitors.selector import LabelText, Selector
from wayline.service.core.monitors.suite import (
    MAX_SUITE_TIMEOUT_SECONDS,
    PinnedFile,
    PinnedScenario,
    SuiteName,
    TagExpression,
    suite_address,
)
from wayline.service.core.project.project_file import HostPattern, WebUrl
from wayline.service.core.project.toml_file import Section
from wayline.service.core.project.variables import Variables
from wayline.service.core.text import storable

MIN_INTERVAL_SECONDS = 5
MAX_INTERVAL_DAYS = 31
DEFAULT_TIMEOUT_SECONDS = 60
MAX_TIMEOUT_SECONDS = 300
MAX_RETRIES = 5
MAX_SCRIPT_BYTES = 256 * 1024
MIN_VIEWPORT_PIXELS = 100
MAX_VIEWPORT_PIXELS = 4096
ENGINES = ("browser", "http", "suite")
"""The keys of a spec that choose its engine. A monitor sets exactly one."""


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
    if not parse_duration(text):
        raise ValueError(f"is {text}, which leaves a run no time")
    return text


def _duration(text: object) -> object:
    parse_duration(text)
    return text


def _text(text: str) -> str:
    if storable(text) != text:
        raise ValueError("holds a NUL character or half a surrogate pair; remove it")
    return text


def _script(script: str) -> str:
    if (size := len(script.encode())) > MAX_SCRIPT_BYTES:
        raise ValueError(f"has {size:,} bytes, but the limit is {MAX_SCRIPT_BYTES >> 10} KiB; split the monitor")
    return script


def _fault_at(key: str, cause: str) -> PydanticCustomError:
    """A fault that takes several keys to see, reported at the line of one of them."""
    return PydanticCustomError("unknown_key", "{cause}", {"key": key, "cause": cause})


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


class BrowserSettings(Emulation):
    start_url: Annotated[WebUrl, AfterValidator(_text)]
    allow_hosts: list[HostPattern] = []
    viewport: Viewport = Viewport()


class HttpSettings(Section):
    """Where a monitor that needs no browser sends its requests."""

    base_url: Annotated[WebUrl, AfterValidator(_text)]
    allow_hosts: list[HostPattern] = []
    min_certificate_days: int = Field(default=0, ge=0, le=3650)


class Spec(Section):
    interval: Annotated[str, BeforeValidator(_interval)]
    timeout: Annotated[str, BeforeValidator(_timeout)] = f"{DEFAULT_TIMEOUT_SECONDS}s"
    retries: int = Field(default=0, ge=0, le=MAX_RETRIES)
    degraded_after: Annotated[str, BeforeValidator(_duration)] | None = None
    selector: Selector
    browser: BrowserSettings | None = None
    http: HttpSettings | None = None
    env: Variables = {}
    suite: SuiteName | None = None
    tags: TagExpression | None = None
    scenarios: list[PinnedScenario] = Field(default=[], max_length=200)
    """A journey's scenarios in the suite, which run in this order as one."""
    aligned: PinnedFile | None = None
    """The file that holds the steps of `scenarios` as a model aligned them."""
    evidence: bool = True
    script: Annotated[Text, AfterValidator(_script)] = ""

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        engines = [key for key in ENGINES if getattr(self, key) is not None]
        if not engines:
            raise _fault_at("browser", f"is missing; a monitor needs one of {', '.join(ENGINES)}")
        if len(engines) > 1:
            raise _fault_at(engines[1], f"cannot stand beside {engines[0]}; keep one of them")
        if self.browser and not self.script.strip():
            state = "empty" if "script" in self.model_fields_set else "missing"
            raise _fault_at("script", f'is {state}; start with app.waitFor({{ role: "heading", name: "…" }});')
        self._check_suite_keys()
        longest = MAX_SUITE_TIMEOUT_SECONDS if self.suite else MAX_TIMEOUT_SECONDS
        if self.timeout_seconds > longest:
            raise _fault_at("timeout", f"is {self.timeout}, but a run may take at most {longest // 60}m")
        if self.degraded_after and not 0 < parse_duration(self.degraded_after) < self.timeout_seconds:
            rule = f"it must lie between 0 and the timeout of {self.timeout}"
            raise _fault_at("degradedAfter", f"is {self.degraded_after}, but {rule}")
        return self

    def _check_suite_keys(self) -> None:
        for key in ("script", "env"):
            if self.suite and getattr(self, key):
                raise _fault_at(key, "cannot stand beside suite, whose steps and environment are its checkout's")
        if not self.suite and (self.tags is not None or self.scenarios):
            raise _fault_at("scenarios" if self.scenarios else "tags", "chooses among a suite's scenarios; set suite")
        if self.scenarios and self.tags is not None:
            raise _fault_at("tags", "cannot stand beside scenarios; keep one of them")
        if self.aligned and not self.scenarios:
            raise _fault_at("aligned", "goes with scenarios")

    @property
    def in_browser(self) -> BrowserSettings:
        """The browser's settings, for work that only a monitor with a page allows."""
        if self.browser is None:
            raise Refused("this takes a monitor with spec.browser; run another kind with `wayline monitor run FILE`")
        return self.browser

    @property
    def start_url(self) -> str:
        """The address that the monitor watches."""
        if self.suite:
            return suite_address(self.suite)
        return self.http.base_url if self.http else self.in_browser.start_url

    @property
    def allow_hosts(self) -> list[str]:
        settings = self.http or self.browser
        return settings.allow_hosts if settings else []

    @property
    def interval_seconds(self) -> float:
        return parse_duration(self.interval)

    @property
    def timeout_seconds(self) -> float:
        return parse_duration(self.timeout)

    @property
    def degraded_after_seconds(self) -> float | None:
        return parse_duration(self.degraded_after) if self.degraded_after else None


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
