"""Checks features, and the definitions that they run, against the whole contract."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from wayline.service.core.contract.bindings import Bindings
from wayline.service.core.contract.findings import CheckReport, Code, Fault, Finding, Severity
from wayline.service.core.contract.misspellings import misspelt_keywords
from wayline.service.core.contract.steps import StepRule
from wayline.service.core.contract.structure import structure_faults
from wayline.service.core.contract.suite import Suite
from wayline.service.core.errors import BadFiles
from wayline.service.core.gherkin.read import parse_feature
from wayline.service.core.text import decode


def check(suites: Iterable[Suite], severity: Mapping[str, Severity] | None = None, *, place: str = ".") -> CheckReport:
    """Every finding. `severity` overrides codes' defaults, and `place` is named if there are no features."""
    tally = _Tally()
    faults = [fault for suite in suites if suite.features for fault in _suite_faults(suite, tally)]
    if not tally.features:
        faults.append(Fault(Code.NO_FEATURES, place, 1, "there is no .feature file here, so nothing was checked"))
    findings = [_finding(fault, severity or {}) for fault in dict.fromkeys(faults)]
    findings.sort(key=lambda finding: (finding.path, finding.line))
    return CheckReport(tally.features, tally.scenarios, tally.definitions, tally.unchecked, findings)


@dataclass(slots=True)
class _Tally:
    features: int = 0
    scenarios: int = 0
    definitions: int = 0
    unchecked: int = 0


def _suite_faults(suite: Suite, tally: _Tally) -> Iterator[Fault]:
    bindings = Bindings(suite.definitions, suite.ready_made, suite.modules)
    steps = StepRule(bindings)
    is_whole = suite.is_whole
    tally.features += len(suite.features)
    tally.definitions += len(bindings.own)
    if bindings.is_empty:
        tally.unchecked += len(suite.features)
    for path, content in suite.features:
        try:
            text = decode(path, content)
            feature = parse_feature(path, text)
        except BadFiles as bad:
            for problem in bad.problems:
                yield Fault(Code.PARSE_ERROR, path, problem.line or 1, problem.message)
            is_whole = False
            continue
        tally.scenarios += len(feature.scenarios)
        yield from structure_faults(feature)
        yield from misspelt_keywords(feature, text)
        if not bindings.is_empty:
            yield from steps.faults(feature)
    yield from bindings.faults
    if is_whole:
        for definition in bindings.unused():
            yield definition.fault(Code.UNUSED_DEFINITION, "is used by no scenario")


def _finding(fault: Fault, overrides: Mapping[str, Severity]) -> Finding:
    severity = "info" if fault.excused else overrides.get(fault.code, fault.default_severity)
    return Finding(fault.code, severity, fault.path, fault.line, fault.message)
