"""Cucumber-JVM's definitions in Java: annotations, and the lambdas of cucumber-java8."""

import re
import textwrap
from collections.abc import Sequence

import tree_sitter_java
from tree_sitter import Node

from wayline.service.core.contract.definitions.model import UNKNOWN, Declaration, Regex, Value, parameter_type, text_of
from wayline.service.core.contract.definitions.source import ENGLISH, Source, field, operands, text, unescaped

_PARAMETER_TYPE = "ParameterType"
_OLD_REGEX = re.compile(r"(?<!\\)\([^)]*[\\.*+|?\[][^)]*\)")
_ANNOTATED = re.compile(rb"@(?:Given|When|Then|And|But|ParameterType)\s*\(|\b(?:Given|When|Then)\(")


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

    def declared_at(self, name: Node) -> Sequence[Declaration]:
        use = name.parent
        if use and use.type == "scoped_identifier":
            use = use.parent
        if use and use.type == "annotation":
            return self._annotation(name, use)
        arguments = operands(field(use, "arguments"))
        if not use or use.type != "method_invocation" or field(use, "name") != name or len(arguments) < 2:
            return []
        if arguments[-1].type not in {"lambda_expression", "method_reference"} and b"cucumber" not in self.content:
            return []
        return self.called(name, [self.value(argument) for argument in arguments[:2]])

    def called(self, name: Node, arguments: list[Value]) -> Sequence[Declaration]:
        """What a call with a lambda declares."""
        if text(name) == _PARAMETER_TYPE:
            return [parameter_type(self.runner, arguments[0], arguments[-1])]
        return self.definitions(name, self._pattern(arguments[0]))

    def _annotation(self, name: Node, annotation: Node) -> Sequence[Declaration]:
        given = {}
        for argument in operands(field(annotation, "arguments")):
            key = text(field(argument, "key")) or "value"
            value = field(argument, "value") if argument.type == "element_value_pair" else argument
            given[key] = self.value(value)
        return self.annotated(name, given, annotation.parent and annotation.parent.parent)

    def annotated(self, name: Node, given: dict[str, Value], method: Node | None) -> Sequence[Declaration]:
        """What an annotation with the `given` arguments declares."""
        function = text(field(method, "name"))
        if text(name) == _PARAMETER_TYPE:
            return [parameter_type(self.runner, given.get("name") or function, given.get("value"))]
        return self.definitions(name, self._pattern(given.get("value")), function=function)

    def _pattern(self, value: Value | None) -> Value:
        """The value as a pattern. Java has no literal for regular expressions, so anchors or slashes mark one."""
        pattern = text_of(value)
        if pattern.startswith("^") or pattern.endswith("$"):
            return Regex(pattern)
        if len(pattern) > 1 and pattern[0] == pattern[-1] == "/":
            return Regex(pattern[1:-1])
        # Before version 5, whose packages have other names, a group that holds more than letters marked one too.
        return Regex(pattern) if b"cucumber.api." in self.content and _OLD_REGEX.search(pattern) else pattern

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
    return unescaped(body, s=" ")


read = JavaSource.read_all
