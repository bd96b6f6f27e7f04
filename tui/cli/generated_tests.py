"""Shows a journey's generated test."""

import textwrap

from wayline.tui.cli.remote import Data
from wayline.tui.printing import say

_GATES = {"RUN": "it passes from a reset", "PROOF": "the proof holds", "REVIEW": "the review agent accepts it"}


def print_test(test: Data) -> None:
    outdated = " (outdated)" if test["outdated"] else ""
    say(f"The test of version {test['journeyVersion']}{outdated} is {test['label']}.")
    if test["blockedBy"]:
        say(test["blockedBy"], "red")
    for gate, words in _GATES.items():
        passed = gate in test["gatesPassed"]
        say(f"{'✓' if passed else '-'} {words}", "green" if passed else None)
    if test["proof"]:
        _print_proof(test["proof"])
    for judgement in test["review"] or ():
        _detail(f"{'✓' if judgement['met'] else '✗'} {_words(judgement['criterion'])}: {judgement['comment']}")
    for step in test["stepsLeft"]:
        say(f"For a person: {step['step']} ({step['scenario']}): {step['reason']}", "yellow")
    for path in test["changedFiles"]:
        say(f"Changed since the proof: {path}", "yellow")


def _print_proof(proof: Data) -> None:
    for scenario in proof["scenarios"]:
        waiver = f" (waived: {scenario['waiver']})" if scenario["waiver"] else ""
        _detail(f"{_words(scenario['verdict'])}: {scenario['name']}{waiver}")
        for then in scenario["thens"]:
            for note in [*([] if then["verdict"] == "NOTICED" else [then["detail"]]), *then["warnings"]]:
                _detail(f"  {then['keyword']}{then['text']}: {note}")
    for warning in proof["warnings"]:
        say(f"warning: {warning}", "yellow")


def _detail(text: str) -> None:
    say(textwrap.indent(text, "    "))


def _words(name: str) -> str:
    return name.lower().replace("_", " ")
