"""`wayline.toml`: a working copy's project, feature folders, targets and settings."""

import difflib
import re
from typing import Annotated, Literal
from urllib.parse import urlsplit

import cucumber_tag_expressions
from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError

from wayline.service.core.contract.findings import Code, Severity
from wayline.service.core.errors import BadInput
from wayline.service.core.incidents.recurring import RecurringWindow
from wayline.service.core.incidents.routes import Route
from wayline.service.core.project.suite_settings import SuiteSettings
from wayline.service.core.project.toml_file import Section, read_toml
from wayline.service.core.project.variables import Variables

PATH = "wayline.toml"


def web_url(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in {"http", "https"} or not parts.hostname or parts.port == 0:
        raise ValueError(f"is {url!r}, but it must be an http or https address")
    return url


def _host_pattern(pattern: str) -> str:
    if not re.fullmatch(r"(\*\.)?[\w-]+(\.[\w-]+)*\.?|\[[0-9A-Fa-f:.]+\]", pattern):
        raise ValueError(f"holds {pattern!r}, but it takes bare hosts such as shop.example.com or *.example.com")
    return pattern


def _tag_expression(expression: str) -> str:
    try:
        cucumber_tag_expressions.parse(expression)
    except cucumber_tag_expressions.TagExpressionError as error:
        raise ValueError(f"is not a tag expression: {str(error).splitlines()[0]}") from None
    return expression


def _known_codes(severity: dict[str, Severity]) -> dict[str, Severity]:
    for code in severity:
        if code not in Code.__members__:
            near = difflib.get_close_matches(code.upper(), Code.__members__, n=1)
            hint = f"did you mean {near[0]}?" if near else f"the codes are {', '.join(Code)}"
            raise PydanticCustomError("unknown_key", "is not a code of the check; {hint}", {"key": code, "hint": hint})
    return severity


WebUrl = Annotated[str, AfterValidator(web_url)]
HostPattern = Annotated[str, AfterValidator(_host_pattern)]


class Reset(Section):
    method: Literal["GET", "POST", "PUT", "DELETE"] = "POST"
    path: str


class Target(Section):
    """The application under test."""

    base_url: WebUrl
    allow_hosts: list[HostPattern] = []
    reset: Reset | None = None
    # A proof is kept under a hash of its target, which must stay the same for one that has no variables.
    env: Variables = Field(default={}, exclude_if=lambda variables: not variables)


class Discovery(Section):
    tags: Annotated[str, AfterValidator(_tag_expression)] = ""


class MonitorSettings(Section):
    metric_labels: list[str] = []
    failed_runs_kept: int = Field(default=20, ge=1, le=10_000)
    passed_runs_kept: int = Field(default=200, ge=1, le=10_000)


class RetentionSettings(Section):
    executions_kept: int = Field(default=50, ge=1, le=100_000)
    """How many executions each journey keeps, with their jobs."""
    jobs_kept: int = Field(default=1000, ge=1, le=100_000)
    """How many jobs without an execution the project keeps."""


class CheckSettings(Section):
    steps: list[str] = []
    severity: Annotated[dict[str, Severity], AfterValidator(_known_codes)] = {}


class PushSettings(Section):
    branch: str | None = Field(default=None, min_length=1)
    """The only branch that may be pushed, and then never from behind the deployed commit."""


class StatusPageSettings(Section):
    title: str = Field(default="", max_length=200)
    monitors: list[str] = Field(default=[], max_length=1000)
    """The names of the monitors that anyone may see. A name may hold `*`."""


class ProjectFile(Section):
    project: str | None = None
    features: list[str] = []
    push: PushSettings = PushSettings()
    discovery: Discovery = Discovery()
    target: Target | None = None
    targets: dict[str, Target] = {}
    monitors: MonitorSettings = MonitorSettings()
    retention: RetentionSettings | None = None
    status_page: StatusPageSettings = StatusPageSettings()
    check: CheckSettings = CheckSettings()
    suites: dict[str, SuiteSettings] = {}
    alerts: list[Route] = Field(default=[], max_length=200)
    maintenance: list[RecurringWindow] = Field(default=[], max_length=200)

    def choose_target(self, name: str | None) -> Target:
        if name is None:
            if self.target is None:
                raise BadInput(f'{PATH} names no target; add [target] with baseUrl = "https://…"', field="target")
            return self.target
        if name not in self.targets:
            known = ", ".join(self.targets) or "none"
            raise BadInput(f"{PATH} has no [targets.{name}]; it has: {known}", field="target")
        return self.targets[name]


def read_project_file(content: bytes, path: str = PATH) -> ProjectFile:
    return read_toml(ProjectFile, path, content)
