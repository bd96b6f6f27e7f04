"""Reads Behat's own JSON: one object of suites, features and scenarios, which lists no steps."""

from typing import Any

from wayline.service.core.reports.fields import CUT_SHORT, feature_path, known_status
from wayline.service.core.results.model import FAULTLESS, ExecutionResult, ScenarioResult, reported_error

Node = dict[str, Any]


def read_behat(report: Node) -> ExecutionResult:
    suites = report["suites"]
    features = [feature for suite in suites for feature in suite.get("features") or ()]
    scenarios = [_scenario(feature, scenario) for feature in features for scenario in feature.get("scenarios") or ()]
    errors = [message for node in (report, *suites, *features) for message in _failures(node)]
    # Behat adds its totals when the run ends. After a fatal error of PHP it writes what it had until then.
    if scenarios and "tests" not in report:
        errors.append(CUT_SHORT)
    if report.get("failed") and not errors and all(scenario.status in FAULTLESS for scenario in scenarios):
        errors.append("Behat counts a failed scenario that this report does not list")
    outside_errors = [reported_error(message) for message in errors]
    return ExecutionResult(scenarios=scenarios, outside_errors=outside_errors, cucumber_runner="behat")


def _scenario(feature: Node, scenario: Node) -> ScenarioResult:
    status = known_status(scenario.get("status") or "")
    failures = _failures(scenario)
    # A failed hook leaves its scenario skipped or passed, though it fails the run.
    if failures and status in FAULTLESS:
        status = "failed"
    return ScenarioResult(
        path=feature_path(scenario.get("file") or feature.get("file") or ""),
        feature=feature.get("name") or "",
        name=scenario.get("name") or "",
        line=scenario.get("line"),
        status=status,
        duration_ms=float(scenario.get("time") or 0) * 1000,
        error=reported_error(failures[0]) if failures else None,
        lists_steps=False,
    )


def _failures(node: Node) -> list[str]:
    return [failure["message"] for failure in node.get("failures") or ()]
