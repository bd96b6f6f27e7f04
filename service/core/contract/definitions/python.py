"""Definitions in Python: those of behave and pytest-bdd."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from wayline.service.core.contract.definitions.model import (
    UNKNOWN,
    Declaration,
    Definition,
    File,
    ParameterType,
    Runner,
    StepParser,
    Syntax,
    Value,
    calls_in,
    each_of,
    parameter_type,
    text_of,
)
from wayline.service.core.contract.definitions.python_module import Module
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


def read(files: list[File]) -> Iterator[Declaration]:
    modules: list[Module] = []
    modules += [Module(path, content, modules) for path, content in files]
    default_matchers: dict[str, str] = {}
    # behave runs environment.py first, and the matcher that it leaves is the default of the steps beside it.
    for module in sorted(modules, key=lambda module: not module.path.endswith("environment.py")):
        if not _MENTIONED.search(module.content):
            continue
        folders = sorted(filter(module.path.startswith, default_matchers), key=len)
        reader = _Reader(module, default_matchers[folders[-1]] if folders else "parse")
        try:
            yield from reader.declarations()
        except (SyntaxError, ValueError, RecursionError) as error:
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


class _Reader:
    def __init__(self, module: Module, matcher: str) -> None:
        self.module = module
        self.matcher = matcher

    def declarations(self) -> Iterator[Declaration]:
        module = self.module
        decorators: dict[ast.AST, str] = {
            decorator: getattr(node, "name", "")
            for node in module.nodes
            for decorator in getattr(node, "decorator_list", ())
        }
        calls = [node for node in module.nodes if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = module.called(call)
            if name.lower() in _KINDS and (runner := self._runner(call, call in decorators)):
                for pattern in each_of(module.value(_pattern(call))):
                    definition = self._definition(call, pattern, runner, _KINDS[name.lower()])
                    yield replace(definition, function=decorators.get(call, ""))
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

    def _runner(self, call: ast.Call, is_decorator: bool) -> Runner | None:
        module = self.module
        origin = module.dotted(call.func)
        if not (pattern := _pattern(call)) or origin == "behave.model.Step":
            return None
        for package, runner in _PACKAGES.items():
            if origin.startswith(f"{package}.") or ("." not in origin and f"{package}.*" in module.imports):
                return runner
        # behave needs no import, and teams re-export decorators. Hypothesis's `given` takes no text.
        if not is_decorator or origin.startswith("allure.") or (value := module.value(pattern)) == UNKNOWN:
            return None
        return "pytest-bdd" if isinstance(value, StepParser | dict) or b"pytest_bdd" in module.content else "behave"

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


def _pattern(call: ast.Call) -> ast.expr | None:
    return next(iter(call.args or [keyword.value for keyword in call.keywords if keyword.arg == "name"]), None)
