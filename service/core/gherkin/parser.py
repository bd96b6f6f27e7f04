"""Gherkin's own parser, spared the work that cannot change its result.

Parsing is most of a check's time. For each line the library builds a table of all its states, and tries each kind of
line through three calls, although the line's first character rules most kinds out.
"""

from collections.abc import Callable
from typing import Any

from gherkin import Parser
from gherkin.ast_builder import AstBuilder
from gherkin.ast_node import AstNode
from gherkin.parser import ParserContext
from gherkin.token import Token

from wayline.service.core.gherkin.tokens import token_matcher


def parse_document(path: str, text: str, language: str, runner: str) -> dict[str, Any]:
    parser = Parser() if path.endswith(".md") else _Parser(_Builder())
    return dict(parser.parse(text, token_matcher(path, language, runner)))


def _only_at(starts: tuple[str, ...], match: Callable[[Parser, ParserContext, Token], bool]) -> Any:
    """The parser's method, tried only on lines that start so."""

    def match_if_possible(parser: Parser, context: ParserContext, token: Token) -> bool:
        line = token.line
        return bool(line) and line._trimmed_line_text.startswith(starts) and match(parser, context, token)

    return match_if_possible


def _only_with_colon(name: str) -> Any:
    """The parser's method for a heading. Matching one finds no fault, so none is caught."""

    def match_if_possible(parser: Parser, context: ParserContext, token: Token) -> bool:
        line = token.line
        return bool(line) and ":" in line._trimmed_line_text and getattr(context.token_matcher, name)(token)

    return match_if_possible


class _Parser(Parser):
    ast_builder: "_Builder"

    match_RuleLine = _only_with_colon("match_RuleLine")
    match_BackgroundLine = _only_with_colon("match_BackgroundLine")
    match_ScenarioLine = _only_with_colon("match_ScenarioLine")
    match_ExamplesLine = _only_with_colon("match_ExamplesLine")
    match_Comment = _only_at(("#",), Parser.match_Comment)
    match_TagLine = _only_at(("@",), Parser.match_TagLine)
    match_TableRow = _only_at(("|",), Parser.match_TableRow)
    match_DocStringSeparator = _only_at(('"""', "```", "'''"), Parser.match_DocStringSeparator)

    def match_token(self, state: int, token: Token, context: ParserContext) -> int:
        return _STATES[state](self, token, context)

    def match_EOF(self, context: ParserContext, token: Token) -> bool:
        return not token.line and super().match_EOF(context, token)

    def match_StepLine(self, context: ParserContext, token: Token) -> bool:
        return bool(token.line) and context.token_matcher.match_StepLine(token)

    def start_rule(self, context: ParserContext, rule_type: str) -> None:
        self.ast_builder.start_rule(rule_type)

    def build(self, context: ParserContext, token: Any) -> None:
        # A step that another follows has no table or doc string, and leaves the parser's state as it is.
        while token.matched_type == "StepLine" and not context.token_queue:
            following = context.token_scanner.read()
            if self.match_StepLine(context, following):
                self.ast_builder.add_bare_step(token)
                token = following
            else:
                context.token_queue.append(following)
        self.ast_builder.build(token)

    def end_rule(self, context: ParserContext, rule_type: str) -> None:
        # Only the end of a table can find a fault.
        if rule_type in {"DataTable", "ExamplesTable"}:
            super().end_rule(context, rule_type)
        else:
            self.ast_builder.end_rule(rule_type)


_STATES: dict[int, Callable[[Parser, Token, ParserContext], int]] = {
    int(name.removeprefix("match_token_at_")): method
    for name, method in vars(Parser).items()
    if name.startswith("match_token_at_")
}


class _Builder(AstBuilder):
    def transform_node(self, node: AstNode) -> Any:
        is_bare_step = node.rule_type == "Step" and len(node._sub_items) == 1
        if not is_bare_step:
            return super().transform_node(node)
        return self._bare_step(node.get_tokens("StepLine")[0])

    def add_bare_step(self, token: Token) -> None:
        """Adds a whole step in front of the one that is open."""
        self.stack[-2].add("Step", self._bare_step(token))

    def _bare_step(self, token: Any) -> dict[str, Any]:
        return {
            "id": self.id_generator.get_next_id(),
            "location": token.location,
            "keyword": token.matched_keyword,
            "keywordType": token.matched_keyword_type,
            "text": token.matched_text,
        }
