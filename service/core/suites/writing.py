"""Writes the features that make a Cucumber runner run some cases and no others."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gherkin.dialect import Dialect

from wayline.service.core.gherkin.model import Feature, Step, StepKind, Table
from wayline.service.core.gherkin.render import render_steps, table_lines
from wayline.service.core.suites.case import Case
from wayline.service.core.text import split_lines

# With these tags, playwright-bdd would retry a case, or skip the cases beside it.
_STEERING_TAG = re.compile(r"@(retries:\d+|mode:serial|only)")


@dataclass(frozen=True, slots=True)
class Placed:
    """Where a case stands in a written feature."""

    case: Case
    scenario_line: int
    line: int
    """The row's line for an outline, and otherwise the scenario's."""


@dataclass(frozen=True, slots=True)
class Written:
    text: str
    placed: list[Placed]


def narrowed(feature: Feature, text: str, cases: Sequence[Case]) -> Written:
    """The feature with every scenario and row but those of `cases` blanked out, so that no line moves."""
    wanted = {line for case in cases for line in (case.source.scenario.line, case.source.line)}
    blank: set[int] = set()
    for scenario in feature.scenarios:
        if scenario.line not in wanted:
            blank.update(range(scenario.first_line, scenario.last_line + 1))
        for block in scenario.examples:
            blank.update(set(block.row_lines) - wanted)
            if block.row_lines and wanted.isdisjoint(block.row_lines):
                blank.update(range(min([block.line, *(tag.line for tag in block.tags)]), block.row_lines[-1]))
    lines = ["\n" if number in blank else line for number, line in enumerate(split_lines(text), 1)]
    return Written("".join(lines), [Placed(case, case.source.scenario.line, case.source.line) for case in cases])


def rewritten(feature: Feature, cases: Sequence[Case]) -> Written:
    """A feature of the same name and tags that holds only `cases`, each with its Background's steps as its own."""
    dialect = Dialect.for_name(feature.language)
    assert dialect
    inherited = [tag.name for tag in feature.tags]
    lines = [
        f"# language: {feature.language}",
        _tag_line(inherited),
        f"{feature.document['feature']['keyword']}: {feature.name}",
    ]
    placed: list[Placed] = []
    namesakes: Counter[str] = Counter()
    for case in cases:
        name = " ".join(case.name.split())
        namesakes[name] += 1
        if namesakes[name] > 1:
            # Playwright refuses two tests of one name.
            name = f"{name} (case {len(placed) + 1})"
        keyword = dialect.scenario_outline_keywords[0] if case.row else dialect.scenario_keywords[-1]
        lines += ["", _tag_line([tag for tag in case.tags if tag not in inherited]), f"  {keyword}: {name}"]
        scenario_line = len(lines)
        lines += render_steps([_as_template(step, case, dialect) for step in case.steps], "    ").split("\n")[:-1]
        if row := case.row:
            lines.append(f"    {dialect.examples_keywords[0]}:")
            lines += [f"      {line}" for line in table_lines(Table((tuple(row), tuple(row.values()))))]
        placed.append(Placed(case, scenario_line, len(lines) if row else scenario_line))
    return Written("\n".join(lines) + "\n", placed)


def _tag_line(tags: Sequence[str]) -> str:
    return " ".join(tag for tag in tags if not _STEERING_TAG.fullmatch(tag))


def _as_template(step: Step, case: Case, dialect: Dialect) -> Step:
    """The step with its placeholders if it is unchanged, and with its kind's own keyword in place of `And`."""
    templates = dict(zip(case.source.steps, case.source.scenario.steps, strict=True))
    keywords: dict[StepKind, list[str]] = {
        "given": dialect.given_keywords,
        "when": dialect.when_keywords,
        "then": dialect.then_keywords,
    }
    own = [keyword for keyword in keywords.get(step.kind, ()) if keyword != "* "]
    keyword = own[0] if own and step.keyword not in own else step.keyword
    return replace(templates.get(step, step), keyword=keyword)


def without_tag(text: str, tag: str) -> str:
    """A feature's text with that tag taken out of its lines of tags."""
    if not tag:
        return text
    written = re.compile(rf"(?<!\S){re.escape(tag)}(?!\S)")
    return "".join(written.sub("", line) if line.lstrip().startswith("@") else line for line in split_lines(text))
