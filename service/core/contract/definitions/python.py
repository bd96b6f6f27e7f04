"""Definitions in Python: those of behave and pytest-bdd."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from wayline.service.core.contract.definitions.model import (
    UNKNOWN,
    Declaration,
    Definition,
    File,
    ParameterType,
    Regex,
    Runner,
    StepParser,
    Syntax,
    Value,
    calls_in,
    parameter_type,
    text_of,
)
from wayline.service.core.contract.definitions.python_module import Module
from wayline.service.core.contract.definitions.python_wrappers import arguments_of, values_of, wrapper_around
from wayline.service.core.contract.findings import Code, Fault
from wayline.service.core.gherkin.model import StepKind

_MENTIONED = re.compile(
    rb"^[ \t]*(?:(?:from|import) (?:behave|pytest_bdd)\b|@(?i:given|when|then|step)\()|register_type\(", re.MULTILINE
)
_NEWER_SYNTAX = re.compile(
    r"""f-string|exception types|^\s*(?:type \w+.*=|(?:async )?(?:def|class) \w+\[)|\b[ft]["']""", re.MULTILINE
)
_KINDS: dict[str, StepKind | None] = {"given": "given", "when": "when", "then": "then", "step": None}
_PACKAGES: dict[str, Runner] = {"behave": "behave", "pytest_bdd": "pytest-bdd"}
_SYNTAXES: dict[str, Syntax] = {
    "parse": "parse",
    "cfparse": "cfparse",
    "re": "regex",
    "re0": "regex",
    "string": "exact",
    "cucumber_expressions": "expression",
}


_UNPARSED = (SyntaxError, ValueError, RecursionError)


@dataclass(frozen=True, slots=True)
class _Wrapped:
    """A call of a step's decorator, in a function of the team's own that gives it its pattern."""

    module: Module
    call: ast.Call
    wrapper: ast.FunctionDef


def read(files: list[File]) -> Iterator[Declaration]:
    modules: list[Module] = []
    modules += [Module(path, content, modules) for path, content in files]
    wrapped = _wrapped_calls(modules)
    default_matchers: dict[str, str] = {}
    # behave runs environment.py first, and the matcher that it leaves is the default of the steps beside it.
    for module in sorted(modules, key=lambda module: not module.path.endswith("environment.py")):
        if not _MENTIONED.search(module.content) and not any(_may_call(module, inner.wrapper) for inner in wrapped):
            continue
        folders = sorted(filter(module.path.startswith, default_matchers), key=len)
        reader = _Reader(module, default_matchers[folders[-1]] if folders else "parse", wrapped)
        try:
            yield from reader.declarations()
        except _UNPARSED as error:
            path = getattr(error, "filename", None) or module.path
            line = getattr(error, "lineno", None) or 1
            cause = f"this is not Python that Wayline's own interpreter can read: {error.args[0]}"
            if _NEWER_SYNTAX.search(f"{error.args[0]}\n{getattr(error, 'text', '')}"):
                remedy = "if it is newer syntax, install Wayline under the project's version of Python"
                yield Fault(Code.UNREADABLE_DEFINITION, path, line, f"{cause}; {remedy}", is_certain=False)
                yield Definition(module.path, line, "behave", "exact", UNKNOWN)
            else:
                yield Fault(Code.UNREADABLE_DEFINITION, path, line, cause)
        if module.path.endswith("environment.py"):
            default_matchers[module.path.removesuffix("environment.py")] = reader.matcher


def _wrapped_calls(modules: list[Module]) -> list[_Wrapped]:
    """The calls in wrappers that are used. A file that cannot be parsed gets its finding when it is read."""
    wrapped = []
    for module in modules:
        with suppress(*_UNPARSED):
            for call in _calls_in(module) if _MENTIONED.search(module.content) else ():
                is_variable = module.called(call).lower() in _KINDS and not isinstance(_pattern(call), ast.Constant)
                wrapper = wrapper_around(module, call) if is_variable and _runner(module, call, False) else None
                if wrapper and any(_calls(other, wrapper) for other in modules):
                    wrapped.append(_Wrapped(module, call, wrapper))
    return wrapped


def _may_call(module: Module, function: ast.FunctionDef) -> bool:
    return function.name.encode() in module.content


def _calls(module: Module, function: ast.FunctionDef) -> bool:
    return _may_call(module, function) and any(module.called(call) == function.name for call in _calls_in(module))


def _calls_in(module: Module) -> list[ast.Call]:
    return [node for node in module.nodes if isinstance(node, ast.Call)]


class _Reader:
    def __init__(self, module: Module, matcher: str, wrapped: list[_Wrapped]) -> None:
        self.wrapped = wrapped
        self.module = module
        self.matcher = matcher

    def declarations(self) -> Iterator[Declaration]:
        module = self.module
        decorators: dict[ast.AST, str] = {
            decorator: getattr(node, "name", "")
            for node in module.nodes
            for decorator in getattr(node, "decorator_list", ())
        }
        for call in sorted(_calls_in(module), key=lambda call: (call.lineno, call.col_offset)):
            name = module.called(call)
            if definitions := list(self._definitions(call, call in decorators)):
                yield from (replace(definition, function=decorators.get(call, "")) for definition in definitions)
            elif name == "execute_steps" and call.args:
                yield from calls_in(module.value(call.args[0]))
            elif name in {"use_step_matcher", "step_matcher", "use_default_step_matcher"}:
                self.matcher = text_of(module.value(call.args[0])) if call.args else "parse"
            elif name == "use_step_matcher_for_cucumber_expressions":
                self.matcher = "cucumber_expressions"
            elif name == "register_type":
                yield from (parameter_type("behave", *item) for item in module.keywords(call).items())
            elif name in {"ParameterType", "define_parameter_type_with"}:
                yield self._parameter_type(call)

    def _definitions(self, call: ast.Call, is_decorator: bool) -> Iterator[Definition]:
        module = self.module
        name = module.called(call)
        if any(inner.call is call for inner in self.wrapped):
            return
        is_step = name.lower() in _KINDS and _package_of(module, call.func)
        if inner_calls := [inner for inner in self.wrapped if inner.wrapper.name == name and not is_step]:
            for inner in inner_calls:
                yield from self._defined_by(inner.module, inner.call, call, arguments_of(module, call, inner.wrapper))
        elif name.lower() in _KINDS:
            yield from self._defined_by(module, call, call, {}, is_decorator)
        elif is_decorator:
            yield from self._given_a_decorator(call)

    def _defined_by(
        self, module: Module, call: ast.Call, place: ast.Call, arguments: dict[str, Value], is_decorator: bool = False
    ) -> Iterator[Definition]:
        """What a call of a step's decorator defines. `place` is that call, or the call of its wrapper."""
        if (pattern := _pattern(call)) and (runner := _runner(module, call, is_decorator)):
            for value in values_of(module, pattern, arguments):
                yield self._definition(place, value, runner, _KINDS[module.called(call).lower()])

    def _given_a_decorator(self, call: ast.Call) -> Iterator[Definition]:
        """What a decorator such as `@each(given, ["a", "b"])` defines."""
        module = self.module
        kinds = {argument: module.dotted(argument).rpartition(".")[2].lower() for argument in call.args}
        decorators = [argument for argument, kind in kinds.items() if kind in _KINDS]
        for decorator in decorators:
            if runner := _package_of(module, decorator):
                given = [argument for argument in call.args if argument not in decorators]
                for value in (value for argument in given for value in values_of(module, argument, {})):
                    if not isinstance(value, Regex):
                        yield self._definition(call, value, runner, _KINDS[kinds[decorator]])

    def _definition(self, call: ast.Call, value: Value | None, runner: Runner, kind: StepKind | None) -> Definition:
        module = self.module
        if runner == "behave":
            pattern = text_of(value) if self.matcher in _SYNTAXES else UNKNOWN
            if self.matcher == "re" and not pattern.startswith("^"):
                pattern = f"^{pattern}$"
            syntax = _SYNTAXES.get(self.matcher, "exact")
            return Definition(module.path, call.lineno, runner, syntax, pattern, kind=kind)
        parser = value if isinstance(value, StepParser) else StepParser("string", text_of(value))
        return Definition(
            module.path,
            call.lineno,
            runner,
            _SYNTAXES[parser.name],
            parser.pattern,
            parser.flags,
            kind or _KINDS.get(text_of(module.keywords(call).get("type_"))),
            converters=parser.converters,
        )

    def _parameter_type(self, call: ast.Call) -> ParameterType:
        positional = dict(zip(("name", "regexp"), map(self.module.value, call.args), strict=False))
        given = positional | self.module.keywords(call)
        return parameter_type("behave", given.get("name"), given.get("regexp"))


def _runner(module: Module, call: ast.Call, is_decorator: bool) -> Runner | None:
    origin = module.dotted(call.func)
    if not (pattern := _pattern(call)) or origin == "behave.model.Step":
        return None
    if runner := _package_of(module, call.func):
        return runner
    # behave needs no import, and teams re-export decorators. Hypothesis's `given` takes no text.
    if not is_decorator or origin.startswith("allure.") or (value := module.value(pattern)) == UNKNOWN:
        return None
    return "pytest-bdd" if isinstance(value, StepParser | dict) or b"pytest_bdd" in module.content else "behave"


def _package_of(module: Module, name: ast.expr) -> Runner | None:
    """The Cucumber runner that a name is imported from."""
    origin = module.dotted(name)
    for package, runner in _PACKAGES.items():
        if origin.startswith(f"{package}.") or ("." not in origin and f"{package}.*" in module.imports):
            return runner
    return None


def _pattern(call: ast.Call) -> ast.expr | None:
    return next(iter(call.args or [keyword.value for keyword in call.keywords if keyword.arg == "name"]), None)
