"""Creates, replaces and deletes one scenario in a feature file, and leaves every other byte as it was.

A scenario is named by `Scenario.line` in the content given.
"""

import codecs
from dataclasses import dataclass

from wayline.service.core.errors import NotFound, Refused
from wayline.service.core.gherkin.block import Block, indent_of
from wayline.service.core.gherkin.layout import Layout, lay_out, layout_like, line_of
from wayline.service.core.gherkin.model import Feature, Scenario
from wayline.service.core.gherkin.read import Node, read_feature
from wayline.service.core.project.working_copy import shows_its_language
from wayline.service.core.text import decode, split_lines


@dataclass(frozen=True, slots=True)
class Edited:
    content: bytes
    feature: Feature
    """The new content, parsed."""
    index: int
    """Where the scenario is among `feature.scenarios`."""

    @property
    def scenario(self) -> Scenario:
        return self.feature.scenarios[self.index]


@dataclass(frozen=True, slots=True)
class Place:
    """Where a scenario stood, in terms that outlast edits elsewhere. Plain values, so that it can be stored."""

    rule: str | None
    namesakes: int
    """How many earlier Rules have the same name."""
    position: int
    """How many scenarios stood before it in its Rule, or outside any."""
    gap: int
    """How many blank lines and comments stood directly above it."""
    ends_line: bool
    """Whether the scenario ended with a newline, as all do but the last of a file with no final one."""


@dataclass(frozen=True, slots=True)
class Deleted:
    content: bytes
    feature: Feature
    index: int
    """Where the scenario was among the old feature's scenarios."""
    place: Place


def create_scenario(path: str, content: bytes, block: Block, rule: str | None = None) -> Edited:
    """Adds the block at the end of a Rule; with none named, above all Rules, clear of their Backgrounds and tags."""
    file = _File(path, content, block.feature.language)
    section = file.section(rule)
    at = file.start_of(section, len(_scenarios_in(section)))
    if at < len(file.lines):
        at = file.above(at, "#")
    at = file.above(at, "")
    lines = ["", *lay_out(block, file.layout(section))]
    if at < len(file.lines) and file.lines[at].strip():
        lines.append("")
    return file.put(block, lines, at, at, ends_line=_is_ended(file.lines[at - 1]))


def replace_scenario(path: str, content: bytes, line: int, block: Block, *, verbatim: bool = False) -> Edited:
    """Replaces the scenario at `line`. With `verbatim` the block keeps its own indentation, as an undo needs."""
    file = _File(path, content, block.feature.language)
    old, section, node = file.find(line)
    lines = list(block.lines) if verbatim else lay_out(block, file.layout(section, node))
    return file.put(block, lines, old.first_line - 1, old.last_line, _is_ended(file.lines[old.last_line - 1]))


def delete_scenario(path: str, content: bytes, line: int, language: str = "en") -> Deleted:
    """Removes the scenario's tags and body. Comments and blank lines around it stay."""
    file = _File(path, content, language)
    old, section, node = file.find(line)
    start = old.first_line - 1
    place = Place(
        rule=old.rule,
        namesakes=file.sections(old.rule).index(section),
        position=_scenarios_in(section).index(node),
        gap=start - file.above(start, "", "#"),
        ends_line=_is_ended(file.lines[old.last_line - 1]),
    )
    after = file.splice([], start, old.last_line, added=0)
    return Deleted(after.content, after.feature, after.index, place)


def restore_scenario(path: str, content: bytes, block: Block, place: Place) -> Edited:
    """Undoes a deletion, given the old `Scenario.text` as the block. It keeps its own indentation."""
    file = _File(path, content, block.feature.language)
    end = file.start_of(file.section(place.rule, place.namesakes), place.position)
    at = min(file.above(end, "", "#") + place.gap, end)
    ends_line = at < len(file.lines) or (place.ends_line and _is_ended(file.lines[-1]))
    return file.put(block, list(block.lines), at, at, ends_line)


class _File:
    """A feature file being edited. A section is the feature or a Rule. An offset counts lines from the top."""

    def __init__(self, path: str, content: bytes, language: str) -> None:
        self.path = path
        self.mark = codecs.BOM_UTF8 if content.startswith(codecs.BOM_UTF8) else b""
        self.lines = split_lines(decode(path, content))
        self.feature = read_feature(path, content, language="en" if shows_its_language(content) else language)
        if "feature" not in self.feature.document:
            raise Refused(f"{path} has no Feature to hold a scenario")
        self.root: Node = self.feature.document["feature"]
        self.rules = _children(self.root, "rule")

    def sections(self, rule: str | None) -> list[Node]:
        return [self.root] if rule is None else [node for node in self.rules if node["name"] == rule]

    def section(self, rule: str | None, namesakes: int = 0) -> Node:
        if sections := self.sections(rule):
            return sections[min(namesakes, len(sections) - 1)]
        names = ", ".join(repr(node["name"]) for node in self.rules) or "none"
        raise NotFound(f"{self.path} has no Rule named {rule!r}; it has {names}", field="rule")

    def find(self, line: int) -> tuple[Scenario, Node, Node]:
        nodes = [(section, node) for section in (self.root, *self.rules) for node in _scenarios_in(section)]
        for scenario, (section, node) in zip(self.feature.scenarios, nodes, strict=True):
            if scenario.line == line:
                return scenario, section, node
        raise NotFound(f"{self.path}:{line}: no scenario starts on this line")

    def start_of(self, section: Node, position: int) -> int:
        """The offset of a section's scenario or, past the last, of what follows them."""
        later = _scenarios_in(section)[position:] or [rule for rule in self.rules if line_of(rule) > line_of(section)]
        if not later:
            return len(self.lines)
        tags = later[0]["tags"]
        return line_of(tags[0] if tags else later[0]) - 1

    def above(self, offset: int, *openings: str) -> int:
        """The offset above the lines with one of these first characters; a blank line's is empty."""
        while self.lines[offset - 1].lstrip()[:1] in openings:
            offset -= 1
        return offset

    def layout(self, section: Node, model: Node | None = None) -> Layout:
        lines = {number: line.rstrip("\r\n") for number, line in enumerate(self.lines, 1)}
        near = [*filter(None, [model]), *reversed(_scenarios_in(section)), *_children(section, "background")]
        elsewhere = [node for other in (self.root, *self.rules) for node in _scenarios_in(other)]
        children = [node for child in self.root["children"] for node in child.values()]
        outer = indent_of(lines[line_of(self.root)])
        unit = (indent_of(lines[line_of(children[0])]).removeprefix(outer) if children else "") or "  "
        margin = indent_of(lines[line_of(near[0])]) if near else indent_of(lines[line_of(section)]) + unit
        return layout_like(near + elsewhere, lines, margin, unit)

    def put(self, block: Block, lines: list[str], start: int, end: int, ends_line: bool) -> Edited:
        if block.feature.language != self.feature.language:
            message = f"{self.path} is written in {self.feature.language}, but the proposal in {block.feature.language}"
            raise Refused(message)
        nearby = (line for line in reversed(self.lines[: min(start + 1, end)]) if _is_ended(line))
        sample = next(nearby, "\n")
        newline = sample[len(sample.rstrip("\r\n")) :]
        opening = "" if _is_ended(self.lines[start - 1]) else newline
        return self.splice([opening, newline.join(lines), newline if ends_line else ""], start, end, added=1)

    def splice(self, text: list[str], start: int, end: int, added: int) -> Edited:
        content = self.mark + "".join([*self.lines[:start], *text, *self.lines[end:]]).encode()
        feature = read_feature(self.path, content, language=self.feature.language)
        before = [_content_of(scenario) for scenario in self.feature.scenarios if scenario.last_line <= start]
        after = [_content_of(scenario) for scenario in self.feature.scenarios if scenario.first_line > end]
        now = list(map(_content_of, feature.scenarios))
        others = now[: len(before)] + now[len(before) + added :]
        if others != before + after or len(now) != len(others) + added:
            raise Refused(f"{self.path}:{start + 1}: this edit would change other scenarios; edit the file instead")
        return Edited(content, feature, len(before))


def _content_of(scenario: Scenario) -> object:
    return scenario.text, scenario.rule, scenario.tag_names, scenario.meaning


def _children(section: Node, kind: str) -> list[Node]:
    return [child[kind] for child in section["children"] if kind in child]


def _scenarios_in(section: Node) -> list[Node]:
    return _children(section, "scenario")


def _is_ended(line: str) -> bool:
    return line.endswith(("\r", "\n"))
