"""One small adapter for each Cucumber runner."""

from wayline.service.core.project.suite_settings import SuiteRunner
from wayline.workers.suites.adapters.adapter import Adapter
from wayline.workers.suites.adapters.behave import Behave
from wayline.workers.suites.adapters.command import AnyCommand
from wayline.workers.suites.adapters.cucumber_js import CucumberJs
from wayline.workers.suites.adapters.playwright import Playwright, PlaywrightBdd
from wayline.workers.suites.adapters.pytest_bdd import PytestBdd

ADAPTERS: dict[SuiteRunner, type[Adapter]] = {
    "behave": Behave,
    "pytest-bdd": PytestBdd,
    "cucumber-js": CucumberJs,
    "playwright-bdd": PlaywrightBdd,
    "playwright": Playwright,
    "command": AnyCommand,
}
