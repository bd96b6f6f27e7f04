"""Cucumber-JVM's definitions in Java: annotations, and the lambdas of cucumber-java8."""

import re
import textwrap

import tree_sitter_java
from tree_sitter import Node

from wayline.service.core.contract.definitions.model import UNKNOWN, Declaration, Regex, Value, parameter_type, text_of
from wayline.service.core.contract.definitions.source import ENGLISH, Source, field, joined, operands, text, unescape

_PARAMETER_TYPE = "ParameterType"
_ANNOTATED = re.compile(rb"@(?:Given|When|Then|And|But|ParameterType)\s*\(|\b(?:Given|When|Then)\(")
_ESCAPE = re.compile(r"(\\u+[0-9A-Fa-f]{4}|\\.)", re.DOTALL)


class JavaSource(Source):
    runner = "java"

    def grammar(self) -> object:
        return tree_sitter_java.language()

    def names(self) -> set[str]:
        # "Data" and "Date" are keywords in Italian, so other languages count only beside Cucumber's imports.
        if b"cucumber" in self.content:
            return self.keywords() | {_PARAMETER_TYPE}
        if b"jbehave" not in self.content and _ANNOTATED.search(self.content):
            return {*ENGLISH, _PARAMETER_TYPE}
        return set()

    def declared_at(self, name: Node) -> Declaration | None:
        use = name.parent
        if use and use.type == "scoped_identifier":
            use = use.parent
        if use and use.type == "annotation":
            return self._annotation(name, use)
        arguments = operands(field(use, "arguments"))
        if not use or use.type != "method_invocation" or field(use, "name") != name or len(arguments) < 2:
            return None
        if arguments[-1].type not in {"lambda_expression", "method_reference"} and b"cucumber" not in self.content:
            return None
        if text(name) == _PARAMETER_TYPE:
            return parameter_type(self.runner, self.value(arguments[0]), self.value(arguments[1]))
        return self.definition(name, _pattern(self.value(arguments[0])))

    def _annotation(self, name: Node, annotation: Node) -> Declaration:
        given = {}
        for argument in operands(field(annotation, "arguments")):
            key = text(field(argument, "key")) or "value"
            value = field(argument, "value") if argument.type == "element_value_pair" else argument
            given[key] = self.value(value)
        if text(name) == _PARAMETER_TYPE:
            method = annotation.parent and annotation.parent.parent
            return parameter_type(self.runner, given.get("name") or text(field(method, "name")), given.get("value"))
        return self.definition(name, _pattern(given.get("value")))

    def literal(self, node: Node) -> Value:
        match node.type:
            case "string_literal" | "character_literal":
                return _string(self.quoted(node))
            case "decimal_integer_literal":
                return text(node)
            case "identifier":
                return self.constant(text(node))
            case "field_access":
                return self.constant(text(field(node, "field")), text(field(node, "object")).rpartition(".")[2])
        return UNKNOWN

    def assigned(self, name: Node) -> Node | None:
        use = name.parent
        if use and use.type == "variable_declarator" and field(use, "name") == name:
            return field(use, "value") or name
        changes = {"formal_parameter": "name", "assignment_expression": "left", "enhanced_for_statement": "name"}
        return name if use and use.type in changes and field(use, changes[use.type]) == name else None


def _string(literal: str) -> str:
    body = textwrap.dedent(literal[:-2].partition("\n")[2])[:-1] if literal.startswith('"""') else literal[1:-1]
    return joined(unescape(part, s=" ") if index % 2 else part for index, part in enumerate(_ESCAPE.split(body)))


def _pattern(value: Value | None) -> Value:
    """The value as a pattern. Java has no literal for regular expressions, so anchors or slashes mark one."""
    pattern = text_of(value)
    if pattern.startswith("^") or pattern.endswith("$"):
        return Regex(pattern)
    return Regex(pattern[1:-1]) if len(pattern) > 1 and pattern[0] == pattern[-1] == "/" else pattern


read = JavaSource.read_all
