"""Shows a journey's generated test."""

import textwrap

from wayline.service.client.operations.tests import GeneratedTestDetail, ProofDetail
from wayline.tui.cli.output import words
from wayline.tui.printing import say

_GATES = {"RUN": "it passes from a reset", "PROOF": "the proof holds", "REVIEW": "the review agent accepts it"}


def print_test(test: GeneratedTestDetail) -> None:
    outdated = " (outdated)" if test["outdated"] else ""
    say(f"The test of version {test['journeyVersion']}{outdated} is {test['label']}.")
    if test["blockedBy"]:
        say(test["blockedBy"], "red")
    gates = {"RUN": f"it passes under {test['suite']}", "PROOF": _GATES["PROOF"]} if test["suite"] else _GATES
    for gate, meaning in gates.items():
        passed = gate in test["gatesPassed"]
        say(f"{'✓' if passed else '-'} {meaning}", "green" if passed else None)
    if test["proof"]:
        _print_proof(test["proof"])
    if rehearsal := test["rehearsal"]:
        passed = not rehearsal["refusal"]
        say(f"{'✓' if passed else '-'} it runs twice with no reset", "green" if passed else None)
    for judgement in test["review"] or ():
        _detail(f"{'✓' if judgement['met'] else '✗'} {words(judgement['criterion'])}: {judgement['comment']}")
    for step in test["stepsLeft"]:
        say(f"For a person: {step['step']} ({step['scenario']}): {step['reason']}", "yellow")
    for path in test["changedFiles"]:
        say(f"Changed since the proof: {path}", "yellow")


def _print_proof(proof: ProofDetail) -> None:
    for scenario in proof["scenarios"]:
        waiver = f" (waived: {scenario['waiver']})" if scenario["waiver"] else ""
        has_gap = scenario["gaps"] and scenario["verdict"] == "PROVEN"
        _detail(f"{'has a gap' if has_gap else words(scenario['verdict'])}: {scenario['name']}{waiver}")
        for then in scenario["thens"]:
            notes = list(then["warnings"])
            if then["verdict"] != "NOTICED":
                notes.insert(0, then["detail"])
            for note in notes:
                _detail(f"  {then['keyword']}{then['text']}: {note}")
        for probe in scenario["probes"]:
            if probe["verdict"] == "NOT_APPLICABLE":
                _detail(f"  not tried {probe['probe']}: {probe['detail']}")
        for gap in scenario["gaps"]:
            _detail(f"  ✗ gap: {gap['missed']}. {gap['advice']}")
    for warning in proof["warnings"]:
        say(f"warning: {warning}", "yellow")


def _detail(text: str) -> None:
    say(textwrap.indent(text, "    "))
