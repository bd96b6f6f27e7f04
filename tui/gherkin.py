"""Colours Gherkin in any of its languages. It goes line by line, so a fragment or a broken file shows too."""

import re
import textwrap
from functools import cache
from itertools import chain

from gherkin.dialect import Dialect
from textual.content import Content, Span

from wayline.tui.text import ACCENT, GOOD, MUTED, WARN, plain

_STYLES = {"comment": MUTED, "tags": WARN, "title": "bold", "step": f"bold {ACCENT}"}
_VALUES = re.compile(r'"[^"\n]*"|<[^<>\n]+>')


def highlighted(text: str, language: str = "en") -> Content:
    safe = plain(text.removeprefix("\ufeff").rstrip()).plain
    spans = [Span(*match.span(), GOOD) for match in _VALUES.finditer(safe)]
    spans += [
        Span(*match.span(match.lastgroup), _STYLES[match.lastgroup])
        for match in _starts(language).finditer(safe)
        if match.lastgroup
    ]
    return Content(safe, spans)


def title_keyword(language: str) -> str:
    return str(_dialect(language).scenario_keywords[-1])


def under_background(steps: str, language: str) -> str:
    return steps and f"{_dialect(language).background_keywords[0]}:\n{textwrap.indent(steps, '  ')}"


def _dialect(language: str) -> Dialect:
    dialect = Dialect.for_name(language)
    assert dialect, "the service keeps only features that parse"
    return dialect


@cache
def _starts(language: str) -> re.Pattern[str]:
    dialect = _dialect(language)
    titles = [dialect.feature_keywords, dialect.rule_keywords, dialect.background_keywords, dialect.examples_keywords]
    titles += [dialect.scenario_keywords, dialect.scenario_outline_keywords]
    steps = [
        dialect.given_keywords,
        dialect.when_keywords,
        dialect.then_keywords,
        dialect.and_keywords,
        dialect.but_keywords,
    ]
    title, step = (
        "|".join(re.escape(word) for word in sorted(chain(*groups), key=len, reverse=True))
        for groups in (titles, steps)
    )
    return re.compile(rf"^ *+(?:(?P<comment>#.*)|(?P<tags>@.*)|(?P<title>(?:{title}):.*)|(?P<step>{step}))", re.M)
