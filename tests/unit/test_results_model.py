"""The one result model, and what must stay as released around it."""

from datetime import UTC, datetime

import pytest
from pydantic import ValidationError

from wayline.service.api.roots.results import ReportedScenarioInput, ReportInput
from wayline.service.core.reports.provenance import Provenance
from wayline.service.core.results.model import ExecutionResult, ScenarioResult, StepError, StepResult, combine
from wayline.service.db.tables.results import ScenarioStatus
from wayline.service.domains.results.record import import_digest


def execution_with(status, cause=None):
    error = cause and StepError(message="in a step", cause=cause)
    step = StepResult(text="I pay", status=status, error=error)
    scenario = ScenarioResult(path="a.feature", name="Pay", status=status, error=error, parts=[step])
    return ExecutionResult(scenarios=[scenario])


@pytest.mark.parametrize(
    ("status", "cause", "verdict"),
    [
        ("passed", None, "passed"),
        ("skipped", "unknown", "passed"),
        ("unknown", None, "failed"),
        ("undefined", "script", "failed"),
        ("failed", "check", "failed"),
        ("failed", "unknown", "failed"),
        ("failed", "script", "error"),
        ("ambiguous", "script", "error"),
    ],
)
def test_an_executions_verdict_follows_from_its_steps(status, cause, verdict):
    assert execution_with(status, cause).result == verdict


def test_a_verdict_cannot_be_given():
    with pytest.raises(ValidationError):
        ExecutionResult(result="failed")


def test_combined_executions_keep_the_error_that_came_first():
    reset = StepError(message="the reset answered 500", cause="action")
    combined = combine([ExecutionResult(outside_errors=[reset]), execution_with("failed", "script")])
    assert (combined.result, combined.error) == ("error", reset)


def test_an_import_has_the_digest_that_the_first_release_stored():
    failed = ReportedScenarioInput(
        path="a.feature",
        name="Pay é",
        status=ScenarioStatus.FAILED,
        steps=["I pay"],
        line=3,
        duration_ms=1.5,
        error="no",
    )
    passed = ReportedScenarioInput(path="a.feature", name="B", status=ScenarioStatus.PASSED, steps=[], error="")
    report = ReportInput(
        scenarios=[failed, passed], pass_name="gating", started_at=datetime(2026, 1, 1, tzinfo=UTC), errors=["hook"]
    )
    digest = import_digest(Provenance(os="linux"), [report.read()])
    assert digest == "04596b055c0ae9926e835f0ec5d8d3b597ecb1a9614063ff712a975f2dcb079e"
