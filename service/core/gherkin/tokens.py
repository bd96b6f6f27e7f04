"""How Gherkin's parser tells one kind of line from another, in plain files and in Markdown."""

import re

from gherkin.dialect import DIALECTS
from gherkin.parser_types import Location
from gherkin.token import Token
from gherkin.token_matcher import TokenMatcher
from gherkin.token_matcher_markdown import GherkinInMarkdownTokenMatcher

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
    keyword_case = re.NOFLAG

    def _change_dialect(self, dialect_name: str, location: Location | None = None) -> None:
        super()._change_dialect(dialect_of(dialect_name) or dialect_name, location)
        self._step_start = re.compile("|".join(map(re.escape, self._sorted_step_keywords)), self.keyword_case)

    def match_StepLine(self, token: Token) -> bool:
        found = self._step_start.match(token.line._trimmed_line_text)
        if found is None:
            return False
        keyword = found[0]
        if keyword not in self.keyword_types:
            keyword = next(known for known in self.keyword_types if re.fullmatch(re.escape(known), keyword, re.I))
        types = self.keyword_types[keyword]
        text = token.line.get_rest_trimmed(found.end())
        self._set_token_matched(token, "StepLine", text, keyword, types[0] if len(types) == 1 else "Unknown")
        return True


class _BehaveMatcher(_PlainMatcher):
    """behave's own parser also takes three single quotes around a doc string, and step keywords in any case."""

    keyword_case = re.IGNORECASE

    def match_DocStringSeparator(self, token: Token) -> bool:
        opens = not self._active_doc_string_separator and self._match_DocStringSeparator(token, "'''", True)
        return opens or super().match_DocStringSeparator(token)


def token_matcher(path: str, language: str, runner: str) -> TokenMatcher:
    dialect = dialect_of(language) or "en"
    if path.endswith(".md"):
        return GherkinInMarkdownTokenMatcher(dialect)
    return _BehaveMatcher(dialect) if runner == "behave" else _PlainMatcher(dialect)
