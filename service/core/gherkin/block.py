"""A proposed scenario: a few lines of Gherkin that are not yet in a feature."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from gherkin.dialect import Dialect

from wayline.service.core.errors import BadFiles, BadInput, Problem
from wayline.service.core.gherkin.model import Feature, Scenario
from wayline.service.core.gherkin.read import Node, parse_feature
from wayline.service.core.text import split_lines, storable

_HEADER_LINES = 2


@dataclass(frozen=True, slots=True)
class Block:
    lines: tuple[str, ...]
    """The lines as proposed, without line ends and without blank lines around them."""
    feature: Feature
    """A feature that holds only the block, below a header of its own."""

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line in self.lines)

    @property
    def scenario(self) -> Scenario:
        """The block's scenario. Its line numbers and Background mean nothing until it is in a file."""
        return self.feature.scenarios[0]

    @property
    def numbered(self) -> dict[int, str]:
        """The lines, under the numbers that `feature` and `scenario` give them."""
        return dict(enumerate(self.lines, _HEADER_LINES + 1))


def read_block(text: str, language: str = "en", source: str = "proposal") -> Block:
    """The one scenario in `text`. Anything else raises `BadFiles`, which names `source` and the line."""
    lines = [line.rstrip("\r\n") for line in split_lines(text.removeprefix("\ufeff"))]
    written = [index for index, line in enumerate(lines) if line.strip()] or [0]
    start, end = written[0], written[-1] + 1
    try:
        return _parse(tuple(lines[start:end]), language, source)
    except BadFiles as error:
        shift = start - _HEADER_LINES
        # The parser places an unexpected end one line past the text.
        problems = [replace(problem, line=min((problem.line or 0) + shift, end)) for problem in error.problems]
        raise BadFiles(problems) from None


def mark_wip(block: Block, owner: str, since: date, inherited: Iterable[str] = ()) -> Block:
    """Adds whichever of `@wip`, `@wip-owner:` and `@wip-since:` neither the block nor the `inherited` tags have."""
    if not re.fullmatch(r"[^\s@]+", owner):
        raise BadInput(f"{owner!r} cannot be written in a @wip-owner tag; a handle has no spaces and no @")
    present = {tag.partition(":")[0] for tag in (*block.scenario.tag_names, *inherited)}
    wanted = ("@wip", f"@wip-owner:{owner}", f"@wip-since:{since:%Y-%m-%d}")
    missing = [tag for tag in wanted if tag.partition(":")[0] not in present]
    if not missing:
        return block
    at = block.scenario.line - _HEADER_LINES - 1
    tags = indent_of(block.lines[at]) + " ".join(missing)
    return _parse((*block.lines[:at], tags, *block.lines[at:]), block.feature.language, block.feature.path)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _parse(lines: tuple[str, ...], language: str, source: str) -> Block:
    dialect = Dialect.for_name(language)
    if not dialect:
        raise BadInput(f"Gherkin has no language {language!r}")
    header = (f"# language: {language}", f"{dialect.feature_keywords[0]}:")
    block = Block(lines, parse_feature(source, "\n".join((*header, *lines, ""))))
    if fault := _fault(block, dialect):
        raise BadFiles([Problem(source, *fault)])
    return block


def _fault(block: Block, dialect: Dialect) -> tuple[str, int] | None:
    for number, line in block.numbered.items():
        if storable(line) != line:
            return "this line holds a character that is not text", number
    feature: Node = block.feature.document["feature"]
    if feature["description"] or not feature["children"]:
        starts = " or ".join(f"'{keyword}:'" for keyword in dialect.scenario_keywords)
        text = (number for number, line in block.numbered.items() if line.lstrip()[:1] not in {"", "#"})
        message = f"expected one scenario, starting with {starts} (the feature's language is {feature['language']})"
        return message, next(text, _HEADER_LINES + 1)
    for index, child in enumerate(feature["children"]):
        ((kind, node),) = child.items()
        if kind != "scenario":
            return f"a proposal is one scenario, and cannot hold a {kind.title()}", node["location"]["line"]
        if index:
            return "a second scenario starts here; propose one at a time", node["location"]["line"]
    return None
