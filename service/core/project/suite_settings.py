"""A `[suites.NAME]` table of `wayline.toml`: how to start a team's own Cucumber runner."""

from pathlib import PurePosixPath, PureWindowsPath
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, model_validator

from wayline.service.core.monitors.durations import parse_duration
from wayline.service.core.project.toml_file import Section

SuiteRunner = Literal["behave", "pytest-bdd", "cucumber-js", "playwright-bdd", "playwright", "command"]
FEATURES = "{features}"
REPORT = "{report}"
DEFAULT_TIMEOUT_SECONDS = 30 * 60


def _inside(path: str) -> str:
    if PureWindowsPath(path).anchor or ".." in PureWindowsPath(path).parts:
        raise ValueError(f"is {path!r}, but it must be a relative path that stays inside the working copy")
    return PurePosixPath(path).as_posix()


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _words(value: object) -> object:
    if isinstance(value, str):
        raise ValueError('is one string, but it takes a list of words, such as ["uv", "run", "behave"]')
    return value


def _timeout(value: object) -> float:
    if not (seconds := parse_duration(value)):
        raise ValueError("must be longer than 0s")
    return seconds


InsidePath = Annotated[str, AfterValidator(_inside)]


class SuiteSettings(Section):
    runner: SuiteRunner | None = None
    """Left out, it is recognised from the folder."""
    command: Annotated[list[str], BeforeValidator(_words)] = []
    folder: InsidePath = "."
    """Where the runner is started."""
    features: Annotated[list[InsidePath], BeforeValidator(_listed)] = []
    """Files and folders, from `folder`."""
    env: dict[str, str] = {}
    timeout: Annotated[float, BeforeValidator(_timeout)] = DEFAULT_TIMEOUT_SECONDS

    @model_validator(mode="after")
    def _has_both_placeholders(self) -> Self:
        missing = [name for name in (FEATURES, REPORT) if not any(name in word for word in self.command)]
        if self.runner == "command" and missing:
            example = f'["cucumber", "--format", "json", "--out", "{REPORT}", "{FEATURES}"]'
            raise ValueError(f"needs a command with {' and '.join(missing)} in it, such as {example}")
        return self
