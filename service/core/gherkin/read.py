"""From a feature file's bytes to a `Feature`."""

import io
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from gherkin.errors import CompositeParserException, ParserException

from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.gherkin.model import DocString, Examples, Feature, Scenario, Step, StepKind, Table, Tag
from wayline.service.core.gherkin.parser import parse_document
from wayline.service.core.text import decode

Node = dict[str, Any]

MAX_COMPILED_STEPS = 200_000
_KINDS: dict[str, StepKind] = {"Context": "given", "Action": "when", "Outcome": "then", "Unknown": "unknown"}
_TOKENS = {
    "#EOF": "the end of the file",
    "#TagLine": "a tag",
    "#FeatureLine": "Feature:",
    "#RuleLine": "Rule:",
    "#BackgroundLine": "Background:",
    "#ScenarioLine": "Scenario:",
    "#ExamplesLine": "Examples:",
    "#StepLine": "a step",
    "#TableRow": "a table row",
    "#DocStringSeparator": 'a doc string\'s """',
    ", #Language": "",
    ", #Comment": "",
    ", #Empty": "",
    ", #Other": "",
}


def read_feature(path: str, content: bytes, *, language: str = "en", runner: str = "") -> Feature:
    return parse_feature(path, decode(path, content), language=language, runner=runner)


def parse_feature(path: str, text: str, *, language: str = "en", runner: str = "") -> Feature:
    """The feature in `text`, as that Cucumber runner reads it, in `language` unless it names one.

    Raises `BadFiles` with every fault that the parser found.
    """
    text = io.StringIO(text, newline=None).read()
    try:
        document = parse_document(path, text, language, runner)
    except CompositeParserException as composite:
        raise BadFiles(_problem(path, error) for error in composite.errors) from None
    except ParserException as error:
        raise BadFiles([_problem(path, error)]) from None
    if not (node := document.get("feature")):
        return Feature(path, document=document)
    starts = [_first_line(child) for child in _descendants(node)]
    scenarios = tuple(_scenarios(node, text.split("\n"), starts, (), None, ()))
    _check_expansion(path, scenarios)
    line = node["location"]["line"]
    return Feature(path, node["name"], node["description"], node["language"], line, _tags(node), scenarios, document)


def _problem(path: str, error: ParserException) -> Problem:
    expected, got, found = str(error).partition(": ")[2].partition(", got ")
    for token, words in _TOKENS.items():
        expected = expected.replace(token, words)
    message = expected + got + (found if len(found) < 200 else f"{found[:200]}…'")
    return Problem(path, message, error.location["line"], error.location.get("column") or 1)


def _descendants(parent: Node) -> Iterator[Node]:
    for child in parent.get("children", ()):
        (node,) = child.values()
        yield node
        yield from _descendants(node)


def _first_line(node: Node) -> int:
    return int((node.get("tags") or [node])[0]["location"]["line"])


def _scenarios(
    parent: Node,
    lines: list[str],
    starts: list[int],
    inherited: tuple[Tag, ...],
    rule: str | None,
    backgrounds: tuple[tuple[Step, ...], ...],
) -> Iterator[Scenario]:
    inherited += _tags(parent)
    for child in parent["children"]:
        ((kind, node),) = child.items()
        if kind == "rule":
            yield from _scenarios(node, lines, starts, inherited, node["name"], backgrounds)
            continue
        steps = _steps(node["steps"], backgrounds[-1][-1].kind if backgrounds else "unknown")
        if kind == "background":
            if steps:
                backgrounds += (steps,)
            continue
        first = _first_line(node)
        following = bisect_right(starts, first)
        last = starts[following] - 1 if following < len(starts) else len(lines)
        while last > node["location"]["line"] and lines[last - 1].lstrip()[:1] in {"", "#"}:
            last -= 1
        yield Scenario(
            keyword=node["keyword"],
            name=node["name"],
            description=node["description"],
            line=node["location"]["line"],
            first_line=first,
            last_line=last,
            text="\n".join(lines[first - 1 : last]) + "\n",
            tags=_tags(node),
            inherited_tags=inherited,
            rule=rule,
            backgrounds=backgrounds,
            steps=steps,
            examples=tuple(map(_examples, node["examples"])),
        )


def _steps(nodes: list[Node], kind: StepKind) -> tuple[Step, ...]:
    steps = []
    for node in nodes:
        kind = _KINDS.get(node["keywordType"], kind)
        steps.append(Step(node["keyword"], kind, node["text"], node["location"]["line"], step_arguments(node)))
    return tuple(steps)


def step_arguments(node: Node) -> tuple[Table | DocString, ...]:
    """The table and doc string of a step or a pickle's step, in the order written."""
    if "dataTable" not in node and "docString" not in node:
        return ()
    present = [node[key] for key in ("dataTable", "docString") if key in node]
    present.sort(key=lambda part: part["location"]["line"] if "location" in part else part.get("argumentIndex", 0))
    return tuple(
        Table(tuple(map(_cells, part["rows"]))) if "rows" in part else DocString(part["content"], part.get("mediaType"))
        for part in present
    )


def _examples(node: Node) -> Examples:
    header = _cells(node["tableHeader"]) if "tableHeader" in node else ()
    rows = node.get("tableBody", ())
    row_lines = tuple(row["location"]["line"] for row in rows)
    return Examples(node["location"]["line"], _tags(node), header, tuple(map(_cells, rows)), row_lines)


def _cells(row: Node) -> tuple[str, ...]:
    return tuple(cell["value"] for cell in row["cells"])


def _tags(node: Node) -> tuple[Tag, ...]:
    return tuple(Tag(tag["name"], tag["location"]["line"]) for tag in node["tags"])


def _check_expansion(path: str, scenarios: tuple[Scenario, ...]) -> None:
    total = 0
    for scenario in scenarios:
        rows = sum(len(block.rows) for block in scenario.examples) or 1
        total += rows * (len(scenario.steps) + sum(map(len, scenario.backgrounds)))
        if total > MAX_COMPILED_STEPS:
            message = f"this file expands to more than {MAX_COMPILED_STEPS:,} steps; split it"
            raise BadFiles([Problem(path, message, scenario.line)])
