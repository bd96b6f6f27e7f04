"""Checks features, and the definitions that they run, against the whole contract."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from wayline.service.core.contract.bindings import Bindings
from wayline.service.core.contract.definitions.model import Definition
from wayline.service.core.contract.findings import CheckReport, Code, Fault, Finding, Severity
from wayline.service.core.contract.journey_tests import outdated_test_faults
from wayline.service.core.contract.misspellings import misspelt_keywords
from wayline.service.core.contract.steps import StepRule
from wayline.service.core.contract.structure import structure_faults
from wayline.service.core.contract.suite import Suite
from wayline.service.core.errors import BadFiles
from wayline.service.core.gherkin.model import Feature
from wayline.service.core.gherkin.read import parse_feature
from wayline.service.core.text import decode


def check(suites: Sequence[Suite], severity: Mapping[str, Severity] | None = None, *, place: str = ".") -> CheckReport:
    """Every finding. `severity` overrides codes' defaults, and `place` is named if there are no features."""
    tally = _Tally()
    faults = [fault for suite in suites if suite.features for fault in _suite_faults(suite, tally)]
    for suite in suites:
        faults += outdated_test_faults(suite.journey_tests, suite.journey_sources, suite.source_languages)
    faults += [definition.fault(Code.UNUSED_DEFINITION, "is used by no scenario") for definition in tally.unused()]
    if not tally.scenarios:
        faults.append(Fault(Code.NO_FEATURES, place, 1, "there is no .feature file here, so nothing was checked"))
    findings = [_finding(fault, severity or {}) for fault in dict.fromkeys(faults)]
    findings.sort(key=lambda finding: (finding.path, finding.line))
    scenarios = sum(tally.scenarios.values())
    return CheckReport(len(tally.scenarios), scenarios, len(tally.definitions), len(tally.unchecked), findings)


@dataclass(slots=True)
class _Tally:
    """What was checked. Suites may share features and definitions, and each of those counts once."""

    scenarios: dict[str, int] = field(default_factory=dict)
    definitions: dict[object, Definition] = field(default_factory=dict)
    in_use: set[object] = field(default_factory=set)
    unchecked: set[str] = field(default_factory=set)

    def add(self, bindings: Bindings, *, is_whole: bool) -> None:
        self.definitions |= {_identity(definition): definition for definition in bindings.own}
        self.in_use.update(map(_identity, bindings.in_use() if is_whole else bindings.own))

    def unused(self) -> list[Definition]:
        return [definition for identity, definition in self.definitions.items() if identity not in self.in_use]


def _identity(definition: Definition) -> object:
    return definition.path, definition.line, definition.pattern, definition.kind, definition.tags


def _suite_faults(suite: Suite, tally: _Tally) -> Iterator[Fault]:
    bindings = Bindings(suite)
    steps = StepRule(bindings)
    is_whole = suite.is_whole
    can_bind = not bindings.is_empty or any(profile.unread for profile in suite.profiles)
    step_faults: list[Fault] = []
    for path, content in suite.features:
        tally.scenarios.setdefault(path, 0)
        try:
            text = decode(path, content)
            feature = parse_feature(path, text, language=suite.language, runner=suite.runner)
        except BadFiles as bad:
            for problem in bad.problems:
                yield Fault(Code.PARSE_ERROR, path, problem.line or 1, problem.message)
            is_whole = False
            continue
        tally.scenarios[path] = len(feature.scenarios)
        yield from _with_scenarios(feature, [*structure_faults(feature), *misspelt_keywords(feature, text)])
        if can_bind:
            step_faults += _with_scenarios(feature, steps.faults(feature))
    if not can_bind or bindings.has_only_strays:
        tally.unchecked.update(path for path, _ in suite.features)
    else:
        yield from step_faults
    yield from steps.unread_faults(suite.profiles)
    tally.unchecked |= steps.unchecked_features
    tally.add(bindings, is_whole=is_whole)
    yield from bindings.faults


def _with_scenarios(feature: Feature, faults: Iterable[Fault]) -> Iterator[Fault]:
    for fault in faults:
        index = bisect_left(feature.scenarios, fault.line, key=lambda scenario: scenario.last_line)
        around = [scenario for scenario in feature.scenarios[index : index + 1] if scenario.first_line <= fault.line]
        yield replace(fault, scenario=around[0].name) if around else fault


def _finding(fault: Fault, overrides: Mapping[str, Severity]) -> Finding:
    severity = "info" if fault.excused else overrides.get(fault.code, fault.default_severity)
    return Finding(fault.code, severity, fault.path, fault.line, fault.message, fault.subject, fault.scenario)
