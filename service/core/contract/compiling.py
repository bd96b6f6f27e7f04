"""Turns definitions into patterns, each by its own runner's rules."""

import re
from collections.abc import Callable, Mapping
from functools import cache

import regex
from cucumber_expressions.errors import CucumberExpressionError

from wayline.service.core.contract.behat_patterns import placeholders_as_regex
from wayline.service.core.contract.definitions.model import UNKNOWN, Definition, ParameterType, Runner
from wayline.service.core.contract.dialects import translate
from wayline.service.core.contract.expressions import Expressions
from wayline.service.core.contract.findings import Code, Fault
from wayline.service.core.contract.pattern import VARIES, Pattern, from_regex

_REFUSALS = (CucumberExpressionError, re.error, regex.error, ValueError, LookupError, OverflowError, RecursionError)


class Compiler:
    def __init__(self, types: list[ParameterType], *, has_all_types: bool = True) -> None:
        self.faults: list[Fault] = []
        self._type_names = {type_.name for type_ in types}
        self._has_all_types = has_all_types
        self._knows_all_names = not any(UNKNOWN in name for name in self._type_names)
        self._behave_types = {type_.name: "|".join(type_.regexps) for type_ in types if type_.runner == "behave"}
        self._expressions: Callable[[Runner], Expressions] = cache(
            lambda runner: Expressions(runner, [type_ for type_ in types if type_.runner == runner])
        )

    def compile(self, definition: Definition) -> Pattern | None:
        """The definition's pattern. An unknown part matches anything, so that its fault does not recur at each step."""
        is_dynamic = UNKNOWN in definition.pattern
        if is_dynamic:
            cause = "is only known in full when the code runs; to have it checked, write it from literals and constants"
            self.faults.append(definition.fault(Code.UNREADABLE_DEFINITION, cause, is_certain=False))
        try:
            pattern, unknown_types = self._compile(definition)
        except _REFUSALS as error:
            if not is_dynamic:
                self.faults.append(definition.fault(Code.UNREADABLE_DEFINITION, f"is not valid: {_cause(error)}"))
            return None
        # A package that was not read may define the others, and has a finding of its own.
        own_types = [name for name in unknown_types if self._has_all_types or name in self._type_names]
        self.faults += [self._type_fault(definition, name) for name in own_types]
        says_nothing = is_dynamic and not pattern.skeleton.replace(VARIES, "").strip()
        return None if says_nothing else pattern

    def _type_fault(self, definition: Definition, name: str) -> Fault:
        is_declared = name in self._type_names or name in definition.converters or UNKNOWN in definition.converters
        if self._knows_all_names and not is_declared:
            return definition.fault(
                Code.UNSUPPORTED_PARAMETER, f"uses the parameter type {{{name}}}, which is not defined"
            )
        cause = f"uses the parameter type {{{name}}}, so any text fits there until its pattern is read as a literal"
        return definition.fault(Code.UNSUPPORTED_PARAMETER, cause, is_certain=False)

    def _compile(self, definition: Definition) -> tuple[Pattern, list[str]]:
        runner = definition.runner
        if definition.syntax == "expression":
            return self._expressions(runner).compile(definition.pattern)
        if definition.syntax == "regex":
            source = translate(definition.pattern, runner, definition.flags)
            whole = runner in {"java", "pytest-bdd"}
            return from_regex(source, start=whole or runner == "behave", end=whole), []
        if definition.syntax == "placeholders":
            return from_regex(placeholders_as_regex(definition.pattern), start=True, end=True), []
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
