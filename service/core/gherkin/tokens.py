"""How Gherkin's parser tells one kind of line from another, in plain files and in Markdown."""

import re

from gherkin.dialect import DIALECTS
from gherkin.parser_types import Location
from gherkin.token_matcher import TokenMatcher
from gherkin.token_matcher_markdown import GherkinInMarkdownTokenMatcher

FEATURE_SUFFIXES = (".feature", ".feature.md")
_REGION = re.compile("-(?:[a-z]{2}|latn|cyrl)$")
_DIALECTS = {name.lower(): name for name in DIALECTS}
# .NET's names for cultures that Gherkin knows by another.
_DIALECTS |= {"nb": "no", "nn": "no", "zh-hans": "zh-CN", "zh-hant": "zh-TW"}


def dialect_of(language: str) -> str | None:
    """Gherkin's name for a language. A region that has no keywords of its own, as in `de-DE`, is dropped."""
    name = language.lower().replace("_", "-")
    while name not in _DIALECTS and (region := _REGION.search(name)):
        name = name[: region.start()]
    return _DIALECTS.get(name)


class _PlainMatcher(TokenMatcher):
    def _change_dialect(self, dialect_name: str, location: Location | None = None) -> None:
        super()._change_dialect(dialect_of(dialect_name) or dialect_name, location)


def token_matcher(path: str, language: str) -> TokenMatcher:
    matcher_class = GherkinInMarkdownTokenMatcher if path.endswith(".md") else _PlainMatcher
    return matcher_class(dialect_of(language) or "en")
