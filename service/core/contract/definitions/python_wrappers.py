"""Patterns that reach behave or pytest-bdd through a loop, or through a function of the team's own."""

import ast
from collections.abc import Iterator

from wayline.service.core.contract.definitions.model import UNKNOWN, Value, each_of
from wayline.service.core.contract.definitions.python_module import Module

Variables = dict[str, Value]
_MOST_VALUES = 10_000


def wrapper_around(module: Module, call: ast.Call) -> ast.FunctionDef | None:
    """The function whose arguments give this call its pattern."""
    needed = _names_in(call)
    for around in _around(module, call):
        if isinstance(around, ast.FunctionDef):
            needed |= {name for node in _assignments_to(needed, around) for name in _names_in(node.value)}
            if needed & {node.arg for node in ast.walk(around.args) if isinstance(node, ast.arg)}:
                return around
        for target, looped in _loops_of(around):
            if needed & _names_in(target):
                needed |= _names_in(looped)
    return None


def arguments_of(module: Module, call: ast.Call, function: ast.FunctionDef) -> Variables:
    """The values that a call in the module gives to the function's parameters."""
    given: list[Value] = []
    for argument in call.args:
        given += _items(module.value(argument.value)) if isinstance(argument, ast.Starred) else [module.value(argument)]
    names = [parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)]
    names = [name for name in names if name not in {"self", "cls"}]
    variables = dict(zip(names, given, strict=False)) | module.keywords(call)
    if function.args.vararg:
        variables[function.args.vararg.arg] = given[len(names) :]
    return variables


def values_of(module: Module, expression: ast.expr, arguments: Variables) -> list[Value | None]:
    """Each value that an expression takes in the loops around it."""
    rounds = [arguments]
    for around in reversed(list(_around(module, expression))):
        for target, looped in reversed(_loops_of(around)):
            rounds = [
                variables | _unpacked(target, item)
                for variables in rounds
                for item in _items(module.value_with(variables, looped))
            ]
            if len(rounds) > _MOST_VALUES:
                return [UNKNOWN]
    values = [value for variables in rounds for value in each_of(module.value_with(variables, expression))]
    return list({repr(value): value for value in values}.values())


def _around(module: Module, node: ast.AST) -> Iterator[ast.AST]:
    """The nodes around this one, the nearest first. A function is not around its own decorators."""
    while parent := module.parents.get(node):
        if node not in getattr(parent, "decorator_list", ()):
            yield parent
        node = parent


def _loops_of(node: ast.AST) -> list[tuple[ast.expr, ast.expr]]:
    """The variable of each loop that a node makes, with what it loops over. The innermost is first."""
    loops = [node] if isinstance(node, ast.For) else reversed(getattr(node, "generators", ()))
    return [(loop.target, loop.iter) for loop in loops]


def _assignments_to(names: set[str], function: ast.FunctionDef) -> list[ast.Assign]:
    return [node for node in function.body if isinstance(node, ast.Assign) and names & _names_in(node.targets[0])]


def _items(value: Value) -> list[Value]:
    """What a loop takes from a value. A wrapper mostly takes one pattern as it takes a list of them."""
    return list(value) if isinstance(value, list | dict) else [value]


def _unpacked(target: ast.expr, item: Value) -> Variables:
    if isinstance(target, ast.Name):
        return {target.id: item}
    variables: Variables = dict.fromkeys(_names_in(target), UNKNOWN)
    if isinstance(target, ast.Tuple) and isinstance(item, list) and len(target.elts) == len(item):
        for part, value in zip(target.elts, item, strict=True):
            variables |= _unpacked(part, value)
    return variables


def _names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
