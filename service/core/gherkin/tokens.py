"""How Gherkin's parser tells one kind of line from another, in plain files and in Markdown."""

import re

from gherkin.dialect import DIALECTS
from gherkin.gherkin_line import GherkinLine
from gherkin.parser_types import Location
from gherkin.token import Token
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


class _BehaveMatcher(_PlainMatcher):
    """behave's own parser also takes three single quotes around a doc string, and step keywords in any case."""

    def match_DocStringSeparator(self, token: Token) -> bool:
        opens = not self._active_doc_string_separator and self._match_DocStringSeparator(token, "'''", True)
        return opens or super().match_DocStringSeparator(token)

    def match_StepLine(self, token: Token) -> bool:
        line = token.line.get_line_text()
        for keyword in self._sorted_step_keywords:
            if line.lower().startswith(keyword.lower()):
                respelt = " " * token.line.indent + keyword + line[len(keyword) :]
                token.line = GherkinLine(respelt, token.location["line"])
                return super().match_StepLine(token)
        return False


def token_matcher(path: str, language: str, runner: str) -> TokenMatcher:
    dialect = dialect_of(language) or "en"
    if path.endswith(".md"):
        return GherkinInMarkdownTokenMatcher(dialect)
    return _BehaveMatcher(dialect) if runner == "behave" else _PlainMatcher(dialect)
