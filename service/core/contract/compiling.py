"""Turns definitions into patterns, each by its own runner's rules."""

import re
from collections.abc import Callable, Mapping
from functools import cache

import regex
from cucumber_expressions.errors import CucumberExpressionError

from wayline.service.core.contract.definitions.model import UNKNOWN, Definition, ParameterType, Runner
from wayline.service.core.contract.dialects import translate
from wayline.service.core.contract.expressions import Expressions
from wayline.service.core.contract.findings import Code, Fault
from wayline.service.core.contract.pattern import VARIES, Pattern, from_regex

_REFUSALS = (CucumberExpressionError, re.error, regex.error, ValueError, LookupError, OverflowError, RecursionError)


class Compiler:
    def __init__(self, types: list[ParameterType]) -> None:
        self.faults: list[Fault] = []
        self._behave_types = {type_.name: "|".join(type_.regexps) for type_ in types if type_.runner == "behave"}
        self._expressions: Callable[[Runner], Expressions] = cache(
            lambda runner: Expressions(runner, [type_ for type_ in types if type_.runner == runner])
        )

    def compile(self, definition: Definition) -> Pattern | None:
        """The definition's pattern. An unknown part matches anything, so that its fault does not recur at each step."""
        is_dynamic = UNKNOWN in definition.pattern
        if is_dynamic:
            cause = "is only known when the code runs; write it from literals and constants"
            self.faults.append(definition.fault(Code.UNREADABLE_DEFINITION, cause))
        try:
            pattern, unknown_types = self._compile(definition)
        except _REFUSALS as error:
            if not is_dynamic:
                self.faults.append(definition.fault(Code.UNREADABLE_DEFINITION, f"is not valid: {_cause(error)}"))
            return None
        for name in unknown_types:
            cause = f"uses the parameter type {{{name}}}, which no file read here defines with a literal pattern"
            self.faults.append(definition.fault(Code.UNSUPPORTED_PARAMETER, cause))
        says_nothing = pattern.is_guess and not pattern.skeleton.replace(VARIES, "").strip()
        return None if says_nothing else pattern

    def _compile(self, definition: Definition) -> tuple[Pattern, list[str]]:
        runner = definition.runner
        if definition.syntax == "expression":
            return self._expressions(runner).compile(definition.pattern)
        if definition.syntax == "regex":
            source = translate(definition.pattern, runner, definition.flags)
            whole = runner in {"java", "pytest-bdd"}
            return from_regex(source, start=whole or runner == "behave", end=whole), []
        if definition.syntax == "exact":
            return from_regex(re.escape(definition.pattern), start=True, end=True), []
        converters = self._behave_types if runner == "behave" else definition.converters
        source, unknown_types = _parse_format(definition, converters)
        return from_regex(translate(source, runner, f"{definition.flags}s"), start=True, end=True), unknown_types


def _parse_format(definition: Definition, converters: Mapping[str, str]) -> tuple[str, list[str]]:
    import parse
    from parse_type import cfparse

    named = re.findall(r"\{[^{}:]*:([A-Za-z_]\w{2,})[?*+]?\}", definition.pattern)
    patterns = dict.fromkeys(named, UNKNOWN) | dict(converters)
    # `with_pattern` marks the function that it is given, so each type needs its own.
    types = {name: parse.with_pattern(pattern)(lambda text: text) for name, pattern in patterns.items()}
    parser_class = cfparse.Parser if definition.syntax == "cfparse" else parse.Parser
    parser = parser_class(definition.pattern, types)
    # The parser would match through `re`, which cannot be stopped.
    return vars(parser)["_expression"], [name for name in named if UNKNOWN in patterns[name]]


def _cause(error: Exception) -> str:
    if not isinstance(error, CucumberExpressionError):
        return str(getattr(error, "msg", error))
    heading, *lines = str(error).split("\n")
    return f"at column {''.join(filter(str.isdigit, heading))}: {' '.join(lines[3:])}"
