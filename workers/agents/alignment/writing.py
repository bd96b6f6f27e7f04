"""Writes parts as one feature, and reads it back to be sure of what it says."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from gherkin.dialect import Dialect

from wayline.service.core.errors import BadFiles, Refused
from wayline.service.core.gherkin.model import Examples, Feature, Scenario, Step, Table, steps_digest
from wayline.service.core.gherkin.read import parse_feature
from wayline.service.core.gherkin.render import render_steps, table_lines
from wayline.service.core.journeys.aligned import Aligned, AlignedScenario
from wayline.service.core.journeys.origin import Origin
from wayline.service.core.text import storable
from wayline.workers.agents.alignment.parts import Part
from wayline.workers.agents.alignment.values import wording

_NOTICE = "# Written by Wayline from an approved journey. Change the source scenarios, not this file."


def assemble(name: str, sources: Sequence[Part], parts: Sequence[Part], notes: list[str], model: str | None) -> Aligned:
    """The aligned feature. Raises `Refused` unless it reads back as `parts`, with each When and Then of `sources`."""
    text, feature = _written(name, parts)
    scenarios = []
    for position, (source, scenario) in enumerate(zip(sources, feature.scenarios, strict=True), 1):
        if _actions_and_checks(source.steps, source.examples) != _actions_and_checks(scenario.steps, scenario.examples):
            raise Refused(f"scenario {position} ({source.name}) has lost a When, a Then or a row of examples")
        scenarios.append(
            AlignedScenario(
                position=position,
                name=scenario.name,
                line=scenario.line,
                scenario_id=source.scenario_id,
                source_path=source.path,
                tags=source.tags,
            )
        )
    if any(source.language != feature.language for source in sources):
        notes = [*notes, "A feature has one language, so the keywords are English; the steps' own words are unchanged."]
    return Aligned(text, _written(name, sources)[0], notes, scenarios, model)


def examples_lines(examples: Examples) -> Iterator[str]:
    return table_lines(Table((examples.header, *examples.rows)))


def _actions_and_checks(steps: Sequence[Step], examples: Sequence[Examples]) -> object:
    kept = [(step.kind, wording(step), len(step.arguments)) for step in steps if step.kind != "given"]
    return kept, [len(block.rows) for block in examples]


def _written(name: str, parts: Sequence[Part]) -> tuple[str, Feature]:
    """The feature as text and parsed: in the parts' shared language if that can say it all, and else in English."""
    languages = {part.language for part in parts}
    for language in (*(languages if len(languages) == 1 else ()), "en"):
        text = storable("\n".join(_lines(name, parts, language)) + "\n")
        with suppress(BadFiles):
            feature = parse_feature(name, text)
            if list(map(_content, parts)) == list(map(_content, feature.scenarios)):
                return text, feature
    raise Refused("these scenarios cannot be written as one feature that says the same")


def _content(part: Part | Scenario) -> object:
    return steps_digest(part.steps), [(block.header, block.rows) for block in part.examples]


def _lines(name: str, parts: Sequence[Part], language: str) -> Iterator[str]:
    dialect = Dialect.for_name(language)
    assert dialect
    if language != "en":
        yield f"# language: {language}"
    yield from (_NOTICE, f"{dialect.feature_keywords[0]}: {' '.join(name.split())}")
    for part in parts:
        yield from ("", f"  {Origin(part.path, part.meaning).comment}")
        if part.tags:
            yield f"  {' '.join(part.tags)}"
        keyword = dialect.scenario_outline_keywords[0] if part.examples else dialect.scenario_keywords[-1]
        yield f"  {keyword}: {part.name}"
        yield render_steps(_keyworded(part.steps, dialect), "    ").removesuffix("\n")
        for block in part.examples:
            yield ""
            if block.tags:
                yield f"    {' '.join(tag.name for tag in block.tags)}"
            yield f"    {dialect.examples_keywords[0]}:"
            yield from (f"      {line}" for line in examples_lines(block))


def _keyworded(steps: Sequence[Step], dialect: Dialect) -> Iterator[Step]:
    """A step keeps its keyword where that still gives it its kind: an `And` may have lost the step before it."""
    by_kind = {"given": dialect.given_keywords, "when": dialect.when_keywords, "then": dialect.then_keywords}
    previous = "unknown"
    for step in steps:
        own = [keyword for keyword in by_kind.get(step.kind, ()) if keyword != "* "] or ["* "]
        joining = dialect.and_keywords + dialect.but_keywords if step.kind == previous else []
        yield step if step.keyword in own + joining else replace(step, keyword=own[0])
        previous = step.kind
