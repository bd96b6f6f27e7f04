"""A suite, as it was recognised on disk."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from wayline.service.core.contract.suite import Profile

CucumberRunner = Literal[
    "behave",
    "pytest-bdd",
    "cucumber-js",
    "playwright-bdd",
    "playwright",
    "cypress",
    "webdriverio",
    "cucumber-ruby",
    "cucumber-jvm",
    "godog",
    "behat",
    "reqnroll",
]


@dataclass(frozen=True, slots=True)
class FoundSuite:
    runner: CucumberRunner
    folder: Path
    """Where the Cucumber runner is started."""
    profiles: Sequence[Profile[Path]] = ()
    language: str = "en"
    """The language of features that name none."""
    is_assumed: bool = False
    """Whether only source files speak for the suite: no configuration or script starts it."""

    @property
    def features(self) -> list[Path]:
        return list(dict.fromkeys(file for profile in self.profiles for file in profile.features))

    @property
    def definitions(self) -> list[Path]:
        """The source files that the Cucumber runner loads, those of installed packages included."""
        return list(dict.fromkeys(file for profile in self.profiles for file in profile.definitions))

    @property
    def tags(self) -> str:
        """The tag expression that the configuration selects scenarios by, where all its profiles agree."""
        expressions = {profile.tags for profile in self.profiles}
        return expressions.pop() if len(expressions) == 1 else ""
