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
    spans = [Span(*it.span(), GOOD) for it in _VALUES.finditer(safe)]
    spans += [
        Span(*it.span(it.lastgroup), _STYLES[it.lastgroup]) for it in _starts(language).finditer(safe) if it.lastgroup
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
    it = _dialect(language)
    titles = [it.feature_keywords, it.rule_keywords, it.background_keywords, it.examples_keywords]
    titles += [it.scenario_keywords, it.scenario_outline_keywords]
    steps = [it.given_keywords, it.when_keywords, it.then_keywords, it.and_keywords, it.but_keywords]
    title, step = (
        "|".join(re.escape(word) for word in sorted(chain(*groups), key=len, reverse=True))
        for groups in (titles, steps)
    )
    return re.compile(rf"^ *+(?:(?P<comment>#.*)|(?P<tags>@.*)|(?P<title>(?:{title}):.*)|(?P<step>{step}))", re.M)
