"""Cucumber-Ruby's definitions."""

import re
from collections.abc import Sequence

import tree_sitter_ruby
from tree_sitter import Node

from wayline.service.core.contract.definitions.model import (
    UNKNOWN,
    Declaration,
    Regex,
    StepCall,
    Value,
    calls_in,
    parameter_type,
    text_of,
)
from wayline.service.core.contract.definitions.source import Source, enclosing, field, operands, text, unescape

_PARAMETER_TYPE = "ParameterType"
_MENTIONED = re.compile(rb"""\b(?:ParameterType\b|steps?(?=[ (]+["'%<]))""")


class RubySource(Source):
    runner = "ruby"

    def grammar(self) -> object:
        return tree_sitter_ruby.language()

    def names(self) -> set[str]:
        return self.keywords() | {name.decode() for name in _MENTIONED.findall(self.content)}

    def declared_at(self, name: Node) -> Sequence[Declaration]:
        call = name.parent
        arguments = operands(field(call, "arguments"))
        if field(call, "method") != name or field(call, "receiver") or not arguments:
            return []
        if text(name) == _PARAMETER_TYPE:
            options = self.pairs(operands(arguments[0]) if arguments[0].type == "hash" else arguments)
            return [parameter_type(self.runner, options.get("name"), options.get("regexp"))]
        if text(name) == "step":
            return [StepCall(text_of(self.value(arguments[0])))]
        if text(name) == "steps":
            return calls_in(self.value(arguments[0]))
        # rspec-given has `Given(:name) { … }`.
        if arguments[0].type == "simple_symbol" or not (field(call, "block") or arguments[1:]):
            return []
        return self.definitions(name, self.value(arguments[0]))

    def literal(self, node: Node) -> Value:
        match node.type:
            case "string":
                return self._string(node)
            case "heredoc_beginning":
                return self._heredoc(node)
            case "chained_string":
                return "".join(map(self._string, operands(node)))
            case "regex":
                return Regex("".join(map(self._regex_part, node.named_children)), text(node.children[-1])[1:])
            case "constant" | "identifier":
                return self.constant(text(node))
            case "scope_resolution":
                return self.constant(text(field(node, "name")))
            case "call":
                return self._call(field(node, "receiver"), text(field(node, "method")), field(node, "arguments"))
        return UNKNOWN

    def _call(self, receiver: Node | None, method: str, arguments: Node | None) -> Value:
        if method == "freeze":
            return self.value(receiver)
        if method == "source":
            return text_of(self.value(receiver))
        if (text(receiver), method) == ("Regexp", "new") and len(operands(arguments)) == 1:
            return Regex(text_of(self.value(operands(arguments)[0])))
        return UNKNOWN

    def _string(self, node: Node) -> str:
        if text(node).startswith(("'", "%q")):
            return re.sub(r"\\([\\'])", r"\1", "".join(map(self.quoted, node.named_children)))
        return "".join(
            unescape(text(part), s=" ", e="\x1b") if part.type == "escape_sequence" else self._regex_part(part)
            for part in node.named_children
        )

    def _heredoc(self, beginning: Node) -> str:
        start = self.content.find(b"\n", beginning.end_byte) + 1
        part = self.root.descendant_for_byte_range(start, start + 1)
        body = enclosing(part, "heredoc_body")
        return "".join(map(self._regex_part, body.named_children[:-1])) if body else UNKNOWN

    def _regex_part(self, part: Node) -> str:
        if part.type != "interpolation":
            return self.quoted(part)
        value = self.value(next(iter(operands(part)), None))
        if isinstance(value, Regex):
            return f"(?{''.join(flag for flag in value.flags if flag in 'imx')}:{value.source})"
        return text_of(value)

    def assigned(self, name: Node) -> Node | None:
        use = name.parent
        if field(use, "left") == name and use and use.type.endswith("assignment"):
            return field(use, "right") if use.type == "assignment" else name
        if use and use.type == "method" and field(use, "name") == name:
            body = operands(field(use, "body"))
            return body[0] if len(body) == 1 and not field(use, "parameters") else name
        return name if use and use.type.endswith("parameters") else None

    def is_shared(self, name: str) -> bool:
        """Constants and helper methods both come from any file."""
        return name[:1].isupper() or any(f"def {name}".encode() in other.content for other in self.neighbours)


read = RubySource.read_all
