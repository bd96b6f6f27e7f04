"""A pytest plugin that runs the planned cases of pytest-bdd and writes a line for each, with fixtures' failures."""

from __future__ import annotations

import importlib
import json
import os
import time
from collections import defaultdict
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

_CASE = "_wayline_case"
# The team's reports, retries, early exits and workers, by the options of pytest and its usual plugins.
_TURNED_OFF: dict[str, Any] = {
    **dict.fromkeys(("xmlpath", "htmlpath", "cucumber_json_path", "allure_report_dir", "report_log", "json_report")),
    **dict.fromkeys(("reruns", "force_reruns", "maxfail", "numprocesses", "cov_fail_under"), 0),
    "pastebin": None,
    "dist": "no",
    "tx": [],
}


def pytest_addoption(parser: Any) -> None:
    parser.addoption("--wayline-plan")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: Any) -> None:
    for name, value in _TURNED_OFF.items():
        if hasattr(config.option, name):
            setattr(config.option, name, value)
    plan = json.loads(Path(config.option.wayline_plan).read_text("utf-8"))
    config.pluginmanager.register(_Cases(plan), "wayline-cases")


@pytest.fixture(autouse=True)
def _wayline_case() -> None:
    """Gives every test a parameter, by which it is repeated for each of its rewritten cases."""


def _scenario_of(function: Any) -> tuple[str, int] | None:
    """The feature and the line of the scenario that a test function runs."""
    registry = getattr(importlib.import_module("pytest_bdd.scenario"), "scenario_wrapper_template_registry", {})
    template = getattr(function, "__scenario__", None) or (function and registry.get(function))
    return (os.path.realpath(template.feature.filename), template.line_number) if template else None


class _Cases:
    def __init__(self, plan: list[dict[str, Any]]) -> None:
        self._planned: dict[Any, list[dict[str, Any]]] = defaultdict(list)
        for case in plan:
            self._planned[tuple(case["scenario"])].append(case)
        self._report = Path(os.environ["WAYLINE_SUITE_REPORT"]).open("w", encoding="utf-8", buffering=1)  # noqa: SIM115
        self._cases: dict[Any, dict[str, Any]] = {}
        self._parts: list[dict[str, Any]] = []
        self._status = "passed"
        self._step_started = 0.0

    def pytest_generate_tests(self, metafunc: Any) -> None:
        planned = self._planned.get(_scenario_of(metafunc.function), ())
        if numbers := [case["number"] for case in planned if "rewritten" in case]:
            metafunc.parametrize(_CASE, [None, *numbers])

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            self._write({"error": f"{report.nodeid} cannot be loaded:\n{report.longreprtext}"})

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, session: Any, items: list[Any]) -> None:
        scenarios = {item: _scenario_of(getattr(item, "function", None)) for item in items}
        for item, scenario in scenarios.items():
            parameters = item.callspec.params if hasattr(item, "callspec") else {}
            wanted = (parameters.get("_pytest_bdd_example", {}), parameters.get(_CASE))
            fitting = [
                case
                for case in self._planned.get(scenario, ())
                if (case["row"], case["number"] if "rewritten" in case else None) == wanted
            ]
            if fitting:
                # Rows with the same values take turns.
                self._cases[item] = min(fitting, key=lambda case: case.get("taken", 0))
                self._cases[item]["taken"] = self._cases[item].get("taken", 0) + 1
        lending = {tuple(other) for case in self._cases.values() for other in case.get("others", ())}
        _share_definitions(session, [item for item, scenario in scenarios.items() if scenario in lending])
        items[:] = self._cases

    @pytest.hookimpl(tryfirst=True)
    def pytest_bdd_before_scenario(self, request: Any, scenario: Any) -> None:
        from pytest_bdd.feature import get_feature

        case = self._cases[request.node]
        if "rewritten" in case:
            (template,) = get_feature(*os.path.split(case["rewritten"])).scenarios.values()
            scenario.steps = template.render(case["row"]).steps

    def pytest_bdd_before_step(self) -> None:
        self._step_started = time.monotonic()
        self._parts.append({"status": "unknown"})

    def pytest_bdd_after_step(self) -> None:
        self._parts[-1] = {"status": "passed", "durationMs": (time.monotonic() - self._step_started) * 1000}

    def pytest_bdd_step_func_lookup_error(self) -> None:
        self._parts.append({"status": "undefined"})

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Generator[None, Any, None]:
        report = (yield).get_result()
        open_step = self._parts[-1] if call.when == "call" and self._parts else {}
        if report.skipped:
            self._status = "skipped"
            if open_step.get("status") == "unknown":
                open_step["status"] = "skipped"
        elif report.failed and open_step.get("status") == "unknown":
            open_step.update(_failure(call, report), durationMs=(time.monotonic() - self._step_started) * 1000)
        elif report.failed and open_step.get("status") != "undefined":
            hook = "Before" if call.when == "setup" else "After"
            self._parts.append({"hook": hook, "text": "a fixture or the test's body", **_failure(call, report)})
        if call.when == "teardown":
            case = self._cases[item]
            self._write({"path": case["path"], "line": case["number"], "status": self._status, "parts": self._parts})
            self._parts = []
            self._status = "passed"

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        if exitstatus in {pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED}:
            self._write({"finished": True})

    def _write(self, line: dict[str, Any]) -> None:
        self._report.write(json.dumps(line) + "\n")


def _failure(call: Any, report: Any) -> dict[str, str]:
    if not call.excinfo:
        return {"status": "failed", "message": report.longreprtext}
    # A step sets its fixtures up as it starts, and what fails in one of those is no check of the step's.
    in_a_fixture = any(entry.name == "pytest_fixture_setup" for entry in call.excinfo.traceback)
    timed_out = str(call.excinfo.value).startswith("Timeout")
    exception = "AssertionError" if call.excinfo.errisinstance(AssertionError) else call.excinfo.typename
    exception = "FixtureError" if in_a_fixture else "Timeout" if timed_out else exception
    return {"status": "failed", "exception": exception, "message": call.excinfo.exconly()}


def _share_definitions(session: Any, items: list[Any]) -> None:
    """Lets every test use the definitions and fixtures that these items see, where it has none of its own."""
    plugins = session.config.pluginmanager.get_plugins()
    conftests = [plugin for plugin in plugins if getattr(plugin, "__name__", "").endswith("conftest")]
    modules = [
        module
        for item in items
        for module in (*conftests, item.module)
        if Path(module.__file__).parent in item.path.parents
    ]
    for number, module in enumerate(dict.fromkeys(modules)):
        shared = type(module)(f"wayline_shared_{number}")
        vars(shared).update(
            {name: value for name, value in vars(module).items() if not name.startswith(("pytest_", "__"))}
        )
        session.config.pluginmanager.register(shared)
