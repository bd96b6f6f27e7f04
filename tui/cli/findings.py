"""Sends the contract check's findings along with a push. Only the working copy has a team's step definitions."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, astuple
from importlib.metadata import version
from pathlib import Path

from wayline.service.client.client import Client
from wayline.service.client.operations.findings import CHECK_RECORD, LAST_CHECK
from wayline.service.client.service import Data
from wayline.service.core.contract.findings import Severity
from wayline.service.core.contract.suite import Suite
from wayline.service.core.project.file_path import content_hash
from wayline.service.core.text import counted, storable
from wayline.service.host import extras
from wayline.tui.cli.check_inputs import check_inputs
from wayline.tui.printing import progress, say


async def send_findings(client: Client, root: Path) -> Data | None:
    """The project's check, run again if what it reads has changed. None if that failed, which the push survives."""
    try:
        suites, severity = check_inputs([root], base=root)
        digest, stored = _digest(suites, severity), await client.get(LAST_CHECK)
        if not stored or stored["inputsDigest"] != digest:
            stored = (await client.mutate(CHECK_RECORD, inputsDigest=digest, **_run(suites, severity)))["check"]
    except Exception as error:
        cause = extras.missing(error.name or "") if isinstance(error, ModuleNotFoundError) else error
        progress(f"The files were pushed, but the check's findings were not: {cause}", "yellow")
        return None
    return dict(stored)


def say_check(check: Data | None) -> None:
    if check and (check["errorCount"] or check["warningCount"]):
        found = f"{counted(check['errorCount'], 'error')} and {counted(check['warningCount'], 'warning')}"
        say(f"The check finds {found}; `wayline check` lists them.", "yellow")


def _run(suites: Sequence[Suite], severity: Mapping[str, Severity]) -> Data:
    from wayline.service.core.contract.check import check

    report = check(suites, severity)
    hashes = {path: content_hash(content) for suite in suites for path, content in suite.features}
    findings = [
        asdict(it) | {"severity": it.severity.upper(), "message": storable(it.message), "fileHash": hashes.get(it.path)}
        for it in report.findings
    ]
    return {"findings": findings, "definitionCount": report.definitions, "stepsChecked": report.steps_checked}


def _digest(suites: Sequence[Suite], severity: Mapping[str, Severity]) -> str:
    inputs = json.dumps([version("wayline"), severity, list(map(astuple, suites))], default=content_hash)
    return hashlib.sha256(inputs.encode()).hexdigest()
