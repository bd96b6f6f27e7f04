"""A Python file's imports and constants, worked out from its syntax tree."""

import ast
import re
import warnings
from functools import cached_property
from typing import Any

from wayline.service.core.contract.definitions.model import UNKNOWN, Regex, StepParser, Value, text_of

_ANYTHING = ".+?"
_FIELD = re.compile(r"\{(\{)|\}(\})|\{[^{}]*\}")
_FLAGS = {"I": "i", "IGNORECASE": "i", "S": "s", "DOTALL": "s", "M": "m", "MULTILINE": "m", "X": "x", "VERBOSE": "x"}


class Module:
    def __init__(self, path: str, content: bytes, neighbours: list["Module"]) -> None:
        self.path = path
        self.content = content
        self.neighbours = neighbours
        self._constants: dict[str, Value] = {}
        self._variables: dict[str, Value] = {}

    @cached_property
    def tree(self) -> ast.Module:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(self.content, self.path)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.tree))

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}

    @cached_property
    def imports(self) -> dict[str, str]:
        """Local names and the dotted names that they stand for. A star import is under its dotted name."""
        names: dict[str, str] = {}
        for node in self.nodes:
            if not isinstance(node, ast.Import | ast.ImportFrom):
                continue
            for alias in node.names:
                dotted = f"{node.module or ''}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
                local = dotted if alias.name == "*" else alias.asname or alias.name
                names[local] = dotted
        return names

    def dotted(self, node: ast.AST) -> str:
        if isinstance(node, ast.Attribute):
            return f"{self.dotted(node.value)}.{node.attr}"
        return self.imports.get(node.id, node.id) if isinstance(node, ast.Name) else ""

    def called(self, node: ast.AST) -> str:
        """The last part of the name that a call calls."""
        return self.dotted(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""

    def value_with(self, variables: dict[str, Value], node: ast.AST) -> Value:
        """An expression's value, where those local variables have those values."""
        outer, self._variables = self._variables, variables
        try:
            return self.value(node)
        finally:
            self._variables = outer

    def value(self, node: ast.AST | None) -> Value:
        """An expression's value. That of a type converter is the `Regex` of what it accepts."""
        match node:
            case ast.Constant(value=str() | int() as constant):
                return str(constant)
            case ast.JoinedStr(values=parts):
                return "".join(text_of(self.value(part)) for part in parts)
            case ast.FormattedValue(value=inner, conversion=-1, format_spec=None):
                return self.value(inner)
            case ast.BinOp(op=ast.Add()):
                left, right = self.value(node.left), self.value(node.right)
                if isinstance(left, list) and isinstance(right, list):
                    return left + right
                return text_of(left) + text_of(right)
            case ast.BinOp(op=ast.Mod()):
                return re.sub(r"%(?:\(\w+\))?[-.\d]*[a-z]", UNKNOWN, text_of(self.value(node.left))).replace("%%", "%")
            case ast.Call(func=ast.Attribute(attr="format", value=template)):
                return _FIELD.sub(lambda found: found[1] or found[2] or UNKNOWN, text_of(self.value(template)))
            case ast.Call(func=ast.Attribute(attr="items", value=owner)) if isinstance(
                table := self.value(owner), dict
            ):
                return [list(pair) for pair in table.items()]
            case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
                return [self.value(item) for item in items]
            case ast.Dict():
                return self._table(
                    [
                        (text_of(self.value(key)) if key else None, item)
                        for key, item in zip(node.keys, node.values, strict=True)
                    ]
                )
            case ast.Name(id=name) if name in self._variables:
                return self._variables[name]
            case ast.Name() | ast.Attribute():
                return self._constant(self.dotted(node))
            case ast.Lambda():
                return Regex(_ANYTHING)
            case ast.FunctionDef():
                return self._converter(node)
            case ast.Call():
                return self._call(node)
        return UNKNOWN

    def keywords(self, call: ast.Call) -> dict[str, Any]:
        return self._table([(keyword.arg, keyword.value) for keyword in call.keywords])

    def _table(self, items: list[tuple[str | None, ast.expr]]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for key, node in items:
            value = self.value(node)
            if key:
                table[key] = value
            elif isinstance(value, dict):
                table |= value
            else:
                table[UNKNOWN] = UNKNOWN
        return table

    def _call(self, call: ast.Call) -> Value:
        name = self.called(call)
        arguments = [self.value(argument) for argument in call.args]
        first = arguments[0] if arguments else UNKNOWN
        if name in {"dedent", "reversed", "sorted", "list", "tuple"}:
            return first
        if name == "dict":
            return (first if isinstance(first, dict) else {}) | self.keywords(call)
        if name in {"parse", "cfparse", "re", "string"} and "parsers" in self.dotted(call.func):
            options = self.keywords(call)
            flags = [_FLAGS.get(part.attr, "") for part in ast.walk(call) if isinstance(part, ast.Attribute)]
            ignores_case = name.endswith("parse") and options.get("case_sensitive") != "True"
            types = options.get("extra_types", arguments[1] if arguments[1:] else {})
            known = types if isinstance(types, dict) else {UNKNOWN: UNKNOWN}
            converters = {key: text_of(regexp) for key, regexp in known.items()}
            pattern = text_of(options.get("name", first))
            return StepParser(name, pattern, "i" if ignores_case else "".join(flags), converters)
        if name in {"make_choice", "make_choice2", "make_enum"} and isinstance(first, list | dict):
            return Regex("|".join(map(text_of, first)))
        if name in {"with_optional", "with_zero_or_one"}:
            return Regex(f"(?:{text_of(first)})?")
        if name in {"with_many", "with_one_or_more", "with_many0", "with_zero_or_more"}:
            separator = text_of(self.keywords(call).get("listsep", ","))
            many = rf"(?:{text_of(first)})(?:\s*{separator}\s*(?:{text_of(first)}))*"
            return Regex(many if name in {"with_many", "with_one_or_more"} else f"(?:{many})?")
        return UNKNOWN

    def _converter(self, function: ast.FunctionDef) -> Regex:
        patterns: list[ast.AST] = [
            decorator.args[0]
            for decorator in function.decorator_list
            if isinstance(decorator, ast.Call) and self.called(decorator) == "with_pattern" and decorator.args
        ]
        patterns += self._assignments.get(f"{function.name}.pattern", [])
        return Regex(text_of(self.value(patterns[-1])) if patterns else _ANYTHING)

    def _constant(self, dotted: str) -> Value:
        if dotted not in self._constants:
            self._constants[dotted] = UNKNOWN  # what a constant made of itself comes to
            self._constants[dotted] = self._look_up(dotted)
        return self._constants[dotted]

    def _look_up(self, dotted: str) -> Value:
        if assigned := self._assignments.get(dotted):
            return self.value_with({}, assigned[0]) if len(assigned) == 1 else UNKNOWN
        if dotted in {"int", "float", "str", "decimal.Decimal", "pathlib.Path"}:
            return Regex(_ANYTHING)
        module, _, name = dotted.rpartition(".")
        home = re.compile(rf"/{re.escape(module.strip('.').replace('.', '/'))}(/__init__)?\.py$")
        homes = [other for other in self.neighbours if module and other is not self and home.search(f"/{other.path}")]
        return homes[0]._constant(name) if len(homes) == 1 else UNKNOWN

    @cached_property
    def _assignments(self) -> dict[str, list[ast.AST]]:
        assignments: dict[str, list[ast.AST]] = {}
        for node in self.tree.body:
            match node:
                case (
                    ast.Assign(targets=[target], value=value) | ast.AnnAssign(target=target, value=ast.expr() as value)
                ):
                    assignments.setdefault(self.dotted(target), []).append(value)
                case ast.AugAssign(target=target):
                    assignments.setdefault(self.dotted(target), []).append(node)
                case ast.FunctionDef(name=name):
                    assignments.setdefault(name, []).append(node)
        return assignments
