"""The rules that one feature file can break by itself: its shape, its names and its tags."""

from collections.abc import Iterator

from gherkin.dialect import DIALECTS

from wayline.service.core.contract.findings import Code, Fault
from wayline.service.core.contract.tags import WIP, WIP_OWNER, WIP_SINCE, fault_in, wip_of
from wayline.service.core.gherkin.model import Feature, Scenario, Tag


def structure_faults(feature: Feature) -> Iterator[Fault]:
    """The feature's faults. One in an inherited tag is given once for each scenario that inherits it."""
    if not feature.scenarios:
        message = "this file has no scenario; check that Scenario: is spelt right and has its colon"
        yield Fault(Code.NO_SCENARIOS, feature.path, feature.line, message)
        yield from _vocabulary_faults(feature.path, feature.tags)
    yield from _repeated_names(feature)
    for scenario in feature.scenarios:
        yield from _runs_nothing(feature, scenario)
        tags = scenario.inherited_tags + scenario.tags
        for applied in [tags + block.tags for block in scenario.examples] or [tags]:
            yield from _vocabulary_faults(feature.path, applied)
            yield from _incomplete_wip(feature.path, applied)


def _repeated_names(feature: Feature) -> Iterator[Fault]:
    lines: dict[str, int] = {}
    for scenario in feature.scenarios:
        if scenario.name and (first := lines.setdefault(scenario.name, scenario.line)) != scenario.line:
            message = f'the scenario at line {first} is also named "{scenario.name}"; reports cannot tell them apart'
            yield Fault(Code.DUPLICATE_NAME, feature.path, scenario.line, message)


def _runs_nothing(feature: Feature, scenario: Scenario) -> Iterator[Fault]:
    if not scenario.steps:
        cause = "; what stands under it is read as description" if scenario.description else ""
        yield Fault(Code.NO_STEPS, feature.path, scenario.line, f'"{scenario.name}" has no steps{cause}')
    if not scenario.examples and scenario.keyword in DIALECTS[feature.language]["scenarioOutline"]:
        yield Fault(Code.NO_EXAMPLES, feature.path, scenario.line, f'the outline "{scenario.name}" has no Examples')
    for block in scenario.examples:
        if not block.rows:
            message = f'these Examples of "{scenario.name}" have no row under a header, so they run nothing'
            yield Fault(Code.NO_EXAMPLES, feature.path, block.line, message)


def _vocabulary_faults(path: str, tags: tuple[Tag, ...]) -> Iterator[Fault]:
    lines: dict[str, int] = {}
    for tag in tags:
        if fault := fault_in(tag.name):
            yield Fault(Code.BAD_TAG, path, tag.line, fault)
        if tag.name in lines:
            yield Fault(Code.DUPLICATE_TAG, path, tag.line, f"{tag.name} already applies from line {lines[tag.name]}")
        lines.setdefault(tag.name, tag.line)


def _incomplete_wip(path: str, tags: tuple[Tag, ...]) -> Iterator[Fault]:
    if wip := wip_of(tag.name for tag in tags):
        wanted = {f"{WIP_OWNER}:<handle>": wip.owner, f"{WIP_SINCE}:<YYYY-MM-DD>": wip.since}
        if missing := [form for form, value in wanted.items() if not value]:
            line = next(tag.line for tag in tags if tag.name == WIP)
            yield Fault(Code.WIP_INCOMPLETE, path, line, f"{WIP} needs {' and '.join(missing)}")
