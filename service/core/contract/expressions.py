"""Cucumber expressions, compiled word by word.

A suite's expressions differ in their plain words and share the rest, such as `{int}` and `item(s)`. So the library
reads each such part once, and expressions that have the same parts share one regular expression, which is given the
plain words in front of the step and refers back to them. Compiling each whole would take most of a check's time.
"""

import re
from collections.abc import Iterable

from cucumber_expressions.ast import Node
from cucumber_expressions.errors import CucumberExpressionError
from cucumber_expressions.expression import CucumberExpression
from cucumber_expressions.expression_parser import CucumberExpressionParser
from cucumber_expressions.parameter_type_registry import ParameterTypeRegistry

from wayline.service.core.contract.definitions.model import UNKNOWN, ParameterType, Runner
from wayline.service.core.contract.dialects import translate
from wayline.service.core.contract.pattern import ARGUMENT, VARIES, Pattern, compile_regex

_WORD = re.compile(r"((?:\\.|\((?:\\.|[^)])*\)|\{[^}]*\}|\S)+)", re.DOTALL)
_PLAIN = re.compile(rf"[^(){{}}/\\{UNKNOWN}{VARIES}]*")
_DECIMALS = ("float", "double", "bigdecimal")
_GROUPED_DECIMAL = r"[-+]?(?:\d+(?:,\d+)*(?:\.\d+)?|\.\d+)(?:E[-+]?\d+)?"
_REQNROLL_TYPES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("Byte", "Int16", "Int32", "Int64"), (r"-?\d+",)),
    **dict.fromkeys(
        ("float", "double", "decimal", "Single", "Double", "Decimal"), (r"[-+]?[\d.,]*\d(?:[eE][-+]?\d+)?",)
    ),
    **dict.fromkeys(("Boolean", "Char", "DateTime", "Guid"), (".*",)),
}


class Expressions(CucumberExpression):
    """The library's rewriting, with one runner's parameter types, and without compiling through `re`."""

    def __init__(self, runner: Runner, types: Iterable[ParameterType]) -> None:
        self._runner = runner
        self._regexps = {type_.name: tuple(type_.regexps) for type_ in ParameterTypeRegistry().parameter_types}
        if runner == "java":
            self._regexps |= dict.fromkeys(_DECIMALS, (_GROUPED_DECIMAL,))
        declared: dict[str, tuple[str, ...]] = {}
        if runner == "csharp":
            # Reqnroll's transformations add to its own types, where other runners' types would replace them.
            declared = self._regexps | _REQNROLL_TYPES
        for type_ in types:
            declared[type_.name] = (*declared.get(type_.name, ()), *type_.regexps)
        self._regexps |= declared
        self._parts: dict[str, tuple[str, list[str]]] = {}
        self._unknown: list[str] = []

    def compile(self, expression: str) -> tuple[Pattern, list[str]]:
        """The pattern, and the names of the parameter types in it that are not known."""
        literals = [""]
        parts = []
        unknown = []
        for word in _WORD.split(expression):
            if _PLAIN.fullmatch(word):
                literals[-1] += word
            else:
                part, names = self._part(word, expression)
                parts.append(part)
                unknown += names
                literals.append("")
        given = "".join(f"(?P<_{index}>[^\0]*+)\0" for index in range(len(literals)))
        shape = "".join(f"(?P=_{index}){part}" for index, part in enumerate([*parts, r"\Z"]))
        preamble = "".join(f"{literal}\0" for literal in literals)
        return Pattern(compile_regex(rf"\A{given}{shape}"), VARIES.join(literals), preamble, UNKNOWN in shape), unknown

    def _part(self, word: str, expression: str) -> tuple[str, list[str]]:
        if word not in self._parts:
            try:
                self._parts[word] = self._rewrite(word)
            except CucumberExpressionError:
                self._rewrite(expression)  # raises with a column that counts from the expression's start
                raise
        return self._parts[word]

    def _rewrite(self, expression: str) -> tuple[str, list[str]]:
        self.expression = expression
        self._unknown = []
        return self.rewrite_to_regex(CucumberExpressionParser().parse(expression))[1:-1], self._unknown

    def rewrite_parameter(self, node: Node) -> str:
        regexps = self._regexps.get(node.text, (UNKNOWN,))
        if any(UNKNOWN in regexp for regexp in regexps):
            self._unknown.append(node.text)
        # Cucumber-JVM compiles expressions with Unicode classes.
        flags = "U" if self._runner == "java" else ""
        return (
            f"(?P<{ARGUMENT}>" + "|".join(f"(?:{translate(regexp, self._runner, flags)})" for regexp in regexps) + ")"
        )
