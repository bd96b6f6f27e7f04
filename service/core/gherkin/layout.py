"""Indents a block as the scenarios of a file are indented."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from wayline.service.core.gherkin.block import Block, indent_of
from wayline.service.core.gherkin.read import Node

Part = Literal["tag", "keyword", "description", "step", "table", "doc string", "examples", "row"]
Layout = dict[Part, str]
Lines = Mapping[int, str]

_DEPTHS: dict[Part, int] = {
    "tag": 0,
    "keyword": 0,
    "description": 1,
    "step": 1,
    "table": 2,
    "doc string": 2,
    "examples": 1,
    "row": 2,
}


def layout_like(samples: Iterable[Node], lines: Lines, margin: str, unit: str) -> Layout:
    """Each part's indentation, from the first sample that has it, moved to `margin`; or else in steps of `unit`."""
    layout: Layout = {}
    for sample in samples:
        own = _layout_of(sample, lines)
        for part, indent in own.items():
            moved = margin + indent.removeprefix(own["keyword"]) if indent.startswith(own["keyword"]) else indent
            layout.setdefault(part, moved)
    unit = layout.get("step", "").removeprefix(margin) or unit
    return {part: margin + unit * depth for part, depth in _DEPTHS.items()} | layout


def lay_out(block: Block, layout: Layout) -> list[str]:
    """The block's lines in a file's layout. What a line is indented beyond the first of its part stays."""
    lines = block.numbered
    node = block.feature.document["feature"]["children"][0]["scenario"]
    own = _layout_of(node, lines)
    if own.items() <= layout.items():
        return list(block.lines)
    moved: dict[int, str] = {}
    for number, part in _parts(node, lines):
        if part == "doc string":
            # Its content is whatever lies to the right of its own delimiter.
            width = len(indent_of(lines[number]))
            moved |= {inner: _move(lines[inner], width, layout[part]) for inner in _doc_string(number, lines)}
        else:
            moved[number] = _move(lines[number], len(own[part]), layout[part])
    following = layout["step"]
    for number in reversed(lines):
        comment = lines[number].lstrip()
        line = moved.setdefault(number, comment and following + comment)
        if line:
            following = indent_of(line)
    return [moved[number] for number in lines]


def _move(line: str, width: int, indent: str) -> str:
    rest = line[min(width, len(indent_of(line))) :]
    return rest and indent + rest


def _layout_of(node: Node, lines: Lines) -> Layout:
    return {part: indent_of(lines[number]) for number, part in sorted(_parts(node, lines), reverse=True)}


def _parts(node: Node, lines: Lines) -> Iterator[tuple[int, Part]]:
    """What each line of a scenario or Background is. Comments, blank lines and doc strings' content are left out."""
    yield from ((line_of(tag), "tag") for tag in node.get("tags", ()))
    yield line_of(node), "keyword"
    yield from ((number, "description") for number in _description(node, lines))
    for step in node["steps"]:
        yield line_of(step), "step"
        if "dataTable" in step:
            yield from ((line_of(row), "table") for row in step["dataTable"]["rows"])
        if "docString" in step:
            yield line_of(step["docString"]), "doc string"
    for examples in node.get("examples", ()):
        yield from ((line_of(heading), "examples") for heading in (*examples["tags"], examples))
        if "tableHeader" in examples:
            yield from ((line_of(row), "row") for row in (examples["tableHeader"], *examples["tableBody"]))


def _description(node: Node, lines: Lines) -> Iterator[int]:
    number = line_of(node)
    for text in filter(str.strip, node["description"].split("\n")):
        number += 1
        while lines[number].strip() != text.strip():
            number += 1
        yield number


def _doc_string(first: int, lines: Lines) -> range:
    delimiter = lines[first].lstrip()[:3]
    last = first + 1
    while not lines[last].lstrip().startswith(delimiter):
        last += 1
    return range(first, last + 1)


def line_of(node: Node) -> int:
    return int(node["location"]["line"])
