"""The findings that a team has put up with for now, so that only new ones fail a check."""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from wayline.service.core.contract.findings import CheckReport, Code, Finding
from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.text import decode

BASELINE_FILE = "wayline-baseline.json"
_LINE_NUMBER = re.compile(r"\bline \d+")


class Entry(NamedTuple):
    """A finding without its line, so that it stays the same when lines move."""

    path: str
    code: str
    severity: str
    subject: str


Baseline = Counter[Entry]
Locate = Callable[[str], str]
"""Gives a finding's path from the baseline's folder."""


def recorded(report: CheckReport, locate: Locate, earlier: Baseline, kept_paths: Collection[str]) -> Baseline:
    """The baseline of today's findings. The earlier entries of `kept_paths`, which were not checked, stay."""
    baseline = Counter(_entry(finding, locate) for finding in report.findings if _is_recordable(finding))
    return baseline | Counter({entry: count for entry, count in earlier.items() if entry.path in kept_paths})


def without_known(report: CheckReport, baseline: Baseline, locate: Locate) -> CheckReport:
    """The report without the findings that the baseline has. Each entry stands for one finding only."""
    left = baseline.copy()
    new = []
    for finding in report.findings:
        if _is_recordable(finding) and left[entry := _entry(finding, locate)] > 0:
            left[entry] -= 1
        else:
            new.append(finding)
    return replace(report, findings=new, baselined=len(report.findings) - len(new))


def write_baseline(baseline: Baseline) -> str:
    """The file's text, sorted and with a finding on each line, so that it merges well."""
    lines = [f"  {json.dumps(entry._asdict(), ensure_ascii=False)}" for entry in sorted(baseline.elements())]
    return '{"findings": [\n' + ",\n".join(lines) + "\n]}\n"


def read_baseline(path: str, content: bytes) -> Baseline:
    remedy = "correct it, or delete it and run `wayline check --baseline`"
    try:
        return Counter(_entries(json.loads(decode(path, content))["findings"]))
    except json.JSONDecodeError as error:
        raise BadFiles([Problem(path, f"this is not JSON: {error.msg}; {remedy}", error.lineno)]) from None
    except (KeyError, TypeError, RecursionError):
        shape = f"findings that each have a {', '.join(Entry._fields)}"
        raise BadFiles([Problem(path, f"this is not a list of {shape}; {remedy}")]) from None


def _entries(listed: Iterable[dict[str, object]]) -> list[Entry]:
    return [Entry(*(str(item[key]) for key in Entry._fields)) for item in listed]


def _is_recordable(finding: Finding) -> bool:
    """Information fails nothing, and a check of no features must never pass."""
    return finding.severity != "info" and finding.code != Code.NO_FEATURES


def _entry(finding: Finding, locate: Locate) -> Entry:
    subject = finding.subject or _LINE_NUMBER.sub("a line", finding.message)
    if finding.scenario:
        subject = f"{finding.scenario}: {subject}"
    return Entry(locate(finding.path), finding.code.value, finding.severity, subject)
