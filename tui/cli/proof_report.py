"""Prints the proof of a suite: first the definitions that never noticed anything, and then the scenarios."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from wayline.service.core.suites.proof import ScenarioVerdict, SuiteProof, WeakDefinition
from wayline.service.core.text import counted
from wayline.tui.cli.annotations import annotate
from wayline.tui.printing import say

_MOST_LISTED = 5


def print_proof(proof: SuiteProof) -> None:
    if proof.weak_definitions:
        say(f"{counted(len(proof.weak_definitions), 'step definition')} never noticed anything", "red")
    for weak in proof.weak_definitions:
        say(f"\n  {weak.path}:{weak.line}  {weak.pattern}\n    {_weakness(weak)}:")
        for user in weak.scenarios[:_MOST_LISTED]:
            say(f"      {user.path}:{user.line}  {user.name}")
        if unlisted := weak.scenarios[_MOST_LISTED:]:
            say(f"      and {len(unlisted):,} more")
    for heading, scenarios in _groups(proof):
        say(f"\n{counted(len(scenarios), 'scenario')} {heading}\n", "red" if scenarios[0].blocks else "yellow")
        for scenario in scenarios:
            say(f"  {scenario.path}:{scenario.line}  {scenario.name}\n    {_explanation(scenario)}")
    for error in proof.errors:
        say(f"\nOutside any scenario: {error}", "red")
    say()
    _sum_up(proof)
    if any(scenario.blocks and not scenario.failing for scenario in proof.scenarios):
        say("Fix the Then steps, or accept a scenario with: wayline waive SCENARIO [PATH] --reason TEXT")


def annotate_proof(proof: SuiteProof, root: Path) -> None:
    for weak in proof.weak_definitions:
        message = f"{weak.pattern} never noticed anything: {_weakness(weak)}"
        annotate("warning", root / weak.path, weak.line, "WEAK_DEFINITION", message)
    for heading, scenarios in _groups(proof):
        for scenario in scenarios:
            message = f"{scenario.name} is {heading}: {_explanation(scenario)}"
            title = heading.upper()
            annotate("error" if scenario.blocks else "notice", root / scenario.path, scenario.line, title, message)
    for error in proof.errors:
        say(f"Outside any scenario: {' '.join(error.split())}")
    _sum_up(proof)


def _weakness(weak: WeakDefinition) -> str:
    return f"{weak.reason}. It is a check of {counted(len(weak.scenarios), 'scenario')}"


def _standing(scenario: ScenarioVerdict) -> str:
    if scenario.waiver:
        return "waived"
    return "failing" if scenario.failing else scenario.verdict


def _groups(proof: SuiteProof) -> Iterator[tuple[str, list[ScenarioVerdict]]]:
    for standing in ("unproven", "failing", "inconclusive", "waived"):
        if scenarios := [scenario for scenario in proof.scenarios if _standing(scenario) == standing]:
            yield standing, scenarios


def _explanation(scenario: ScenarioVerdict) -> str:
    notes = [scenario.reason]
    if scenario.waiver:
        notes.append(f"waived: {scenario.waiver}")
    if scenario.waiver_lapsed:
        notes.append("its waiver has lapsed, because the scenario or its definitions changed")
    return "; ".join(notes)


def _sum_up(proof: SuiteProof) -> None:
    counts = [f"{count:,} {standing}" for standing, count in Counter(map(_standing, proof.scenarios)).most_common()]
    summary = f"the proof {'holds' if proof.holds else 'does not hold'}: {counted(len(proof.scenarios), 'scenario')}"
    if counts:
        summary += f" ({', '.join(counts)})"
    if kept := sum(scenario.kept for scenario in proof.scenarios):
        summary += f", {kept:,} kept from an earlier run"
    say(summary, "green" if proof.holds else "red")
