"""Cucumber-JVM's definitions in Kotlin: annotations, and the lambdas of cucumber-java8."""

import re
from collections.abc import Sequence

import tree_sitter_kotlin
from tree_sitter import Node

from wayline.service.core.contract.definitions.java import JavaSource
from wayline.service.core.contract.definitions.model import UNKNOWN, Declaration, Value, text_of
from wayline.service.core.contract.definitions.source import enclosing, operands, text, unescape

_PART = re.compile(r"(?P<escape>\\u[0-9A-Fa-f]{4}|\\.)|\$(?P<name>[^\W\d]\w*)|\$\{(?P<code>[^{}]*)\}")
_RAW_PART = re.compile(r"\$(?P<name>[^\W\d]\w*)|\$\{(?P<code>[^{}]*)\}")


class KotlinSource(JavaSource):
    has_whole_grammar = False

    def grammar(self) -> object:
        return tree_sitter_kotlin.language()

    def declared_at(self, name: Node) -> Sequence[Declaration]:
        callee = name.parent if name.parent and name.parent.type == "user_type" else name
        following = callee.next_named_sibling if callee else None
        if following is None or following.type not in {"value_arguments", "type_arguments"}:
            return []
        call = following.parent
        arguments = [operands(argument) for argument in operands(operands(call)[-1])]
        if call is None or not arguments:
            return []
        if call.type == "constructor_invocation":
            given = {text(parts[0]) if parts[1:] else "value": self.value(parts[-1]) for parts in arguments}
            return self.annotated(name, given, enclosing(call, "function_declaration"))
        body = call.next_named_sibling
        has_body = arguments[1:] or (body is not None and body.type == "annotated_lambda")
        if not has_body or b"cucumber" not in self.content:
            return []
        return self.called(name, [self.value(parts[-1]) for parts in arguments[:2]])

    def literal(self, node: Node) -> Value:
        match node.type:
            case "string_literal":
                return _PART.sub(self._part, self.quoted(node)[1:-1])
            case "multiline_string_literal":
                return _RAW_PART.sub(self._part, self.quoted(node)[3:-3])
            case "identifier":
                return self.constant(text(node))
            case "navigation_expression":
                return self._qualified(text(node))
        return UNKNOWN

    def _part(self, found: re.Match[str]) -> str:
        if found.lastgroup == "escape":
            return unescape(found[0])
        code = found["name"] or found["code"].strip()
        if character := re.fullmatch(r"""(['"])\\?(.)\1""", code):
            return character[2]
        return text_of(self._qualified(code)) if re.fullmatch(r"[\w.]+", code) else UNKNOWN

    def _qualified(self, dotted: str) -> Value:
        *owners, name = dotted.split(".")
        return self.constant(name, owners[-1] if owners else "")

    def assigned(self, name: Node) -> Node | None:
        use = name.parent
        if use is None or use.type not in {"variable_declaration", "parameter", "class_parameter"}:
            return None
        is_property = use.parent is not None and use.parent.type == "property_declaration"
        return (use.next_named_sibling or name) if is_property else name


read = KotlinSource.read_all
