"""Finds journey tests that were aligned from scenarios which have changed since."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache

from wayline.service.core.contract.definitions.model import File
from wayline.service.core.contract.findings import Code, Fault
from wayline.service.core.errors import BadFiles
from wayline.service.core.gherkin.model import Scenario
from wayline.service.core.gherkin.read import read_feature
from wayline.service.core.journeys.origin import Origin, read_origin
from wayline.service.core.text import decode, split_lines

_VALUE = re.compile(r'"[^"]*"|\'[^\']*\'|<[^>]*>|\d+(\.\d+)?')
_REMEDY = "approve its journey again after the push, and run `wayline journey ship`"


def outdated_test_faults(
    tests: Sequence[File], sources: Sequence[File], languages: Mapping[str, str] | None = None
) -> Iterator[Fault]:
    """A fault for each scenario of a test whose source is no longer among `sources`, under any path or name."""
    contents = dict(sources)
    scenarios_in = cache(lambda path: _scenarios(path, contents[path], (languages or {}).get(path, "en")))
    for path, content in tests:
        for scenario, origin in _with_origins(path, content):
            # Most sources are where they were, so only that file is parsed.
            places = sorted(contents, key=lambda source: source != origin.path)
            if not any(_is_source(source, scenario, origin) for place in places for source in scenarios_in(place)):
                message = f"{scenario.name!r} has changed or left {origin.path} since this test was made; {_REMEDY}"
                yield Fault(Code.OUTDATED_JOURNEY_TEST, path, scenario.line, message)


def _with_origins(path: str, content: bytes) -> Iterator[tuple[Scenario, Origin]]:
    scenarios = _scenarios(path, content)
    lines = ["", "", *split_lines(decode(path, content))] if scenarios else []
    for scenario in scenarios:
        if origin := read_origin(lines[scenario.first_line]):
            yield scenario, origin


def _is_source(source: Scenario, aligned: Scenario, origin: Origin) -> bool:
    """A test from before origins had a meaning is judged by its name, and by the wording of its actions and checks."""
    if origin.meaning:
        return source.meaning.startswith(origin.meaning)
    return source.name == aligned.name and _wording(source) == _wording(aligned)


def _wording(scenario: Scenario) -> list[str]:
    steps = [step for steps in (*scenario.backgrounds, scenario.steps) for step in steps]
    return [_VALUE.sub("", step.text) for step in steps if step.kind != "given"]


def _scenarios(path: str, content: bytes, language: str = "en") -> Sequence[Scenario]:
    """A file that does not parse has a finding of its own."""
    with suppress(BadFiles):
        return read_feature(path, content, language=language).scenarios
    return ()
