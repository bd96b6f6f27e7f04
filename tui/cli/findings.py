"""Sends the contract check's findings along with a push. Only the working copy has a team's step definitions."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from importlib.metadata import version
from pathlib import Path

from wayline.service.client.client import Client
from wayline.service.client.operation import Call, present
from wayline.service.client.operations import schema_types
from wayline.service.client.operations.findings import CHECK_RECORD, LAST_CHECK, CheckRecordReply, CheckSummary
from wayline.service.core.contract.findings import Severity
from wayline.service.core.contract.suite import Suite
from wayline.service.core.project.file_path import content_hash
from wayline.service.core.text import counted, storable
from wayline.service.host import extras
from wayline.service.host.baseline_file import BaselineFile
from wayline.tui.cli.check_inputs import check_inputs
from wayline.tui.printing import progress, say

_IN_SCHEMA: dict[Severity, schema_types.Severity] = {"error": "ERROR", "warning": "WARNING", "info": "INFO"}


async def send_findings(client: Client, root: Path) -> CheckSummary | None:
    """The project's check, run again if what it reads has changed. None if that failed, which the push survives."""
    try:
        suites, severity = check_inputs([root], base=root)
        baseline = BaselineFile.for_paths([root], root)
        digest = _digest(suites, severity, baseline)
        stored = await client.get(LAST_CHECK())
        if not stored or stored["inputsDigest"] != digest:
            recorded = await client.mutate(_check_and_record(suites, severity, baseline, digest))
            stored = present(recorded["check"])
    except Exception as error:
        cause = extras.missing(error.name or "") if isinstance(error, ModuleNotFoundError) else error
        progress(f"The files were pushed, but the check's findings were not: {cause}", "yellow")
        return None
    return stored


def say_check(check: CheckSummary | None) -> None:
    if check and (check["errorCount"] or check["warningCount"]):
        found = f"{counted(check['errorCount'], 'error')} and {counted(check['warningCount'], 'warning')}"
        say(f"The check finds {found}; `wayline check` lists them.", "yellow")


def _check_and_record(
    suites: Sequence[Suite], severity: Mapping[str, Severity], baseline: BaselineFile, digest: str
) -> Call[CheckRecordReply]:
    """Runs the check, and gives the call that stores its findings."""
    from wayline.service.core.contract.check import check

    report = baseline.apply(check(suites, severity))
    hashes = {path: content_hash(content) for suite in suites for path, content in suite.features}
    findings = [
        schema_types.FindingInput(
            code=finding.code,
            severity=_IN_SCHEMA[finding.severity],
            path=finding.path,
            line=finding.line,
            message=storable(finding.message),
            fileHash=hashes.get(finding.path),
        )
        for finding in report.findings
    ]
    return CHECK_RECORD(
        findings=findings, inputsDigest=digest, definitionCount=report.definitions, stepsChecked=report.steps_checked
    )


def _digest(suites: Sequence[Suite], severity: Mapping[str, Severity], baseline: BaselineFile) -> str:
    known = sorted(baseline.read().elements())
    inputs = json.dumps([version("wayline"), severity, known, list(map(astuple, suites))], default=content_hash)
    return hashlib.sha256(inputs.encode()).hexdigest()
