"""Patterns that reach a Cucumber runner through a loop, or through a function of the team's own."""

from tree_sitter import Node

from wayline.service.core.contract.definitions.source import enclosing, field, operands, text

_FUNCTIONS = ("arrow_function", "function_expression", "function_declaration", "method_definition")


def wrapper_around(call: Node) -> str:
    """The name of the function whose first argument, or each item of it, this call is given as its pattern."""
    pattern = next(iter(operands(field(call, "arguments"))), None)
    if pattern is None or pattern.type != "identifier":
        return ""
    variables = {text(pattern)}
    around: Node | None = call
    while around := enclosing(around, "for_in_statement", *_FUNCTIONS):
        variable = field(around, "left") if around.type == "for_in_statement" else _first_parameter(around)
        if variable is None or text(variable) not in variables:
            continue
        looped = looped_over(variable)
        if looped is None:
            return _name_of(around)
        variables = _names_behind(looped, around)
    return ""


def looped_over(variable: Node) -> Node | None:
    """The list that a variable takes its values from, in `for (… of list)` or `list.forEach(…)`."""
    if variable.parent and variable.parent.type == "for_in_statement" and field(variable.parent, "left") == variable:
        return field(variable.parent, "right")
    function = enclosing(variable, *_FUNCTIONS)
    if function is None or _first_parameter(function) != variable or function.parent is None:
        return None
    method = field(function.parent.parent, "function")
    return field(method, "object") if text(field(method, "property")) in {"forEach", "map"} else None


def _names_behind(looped: Node, loop: Node) -> set[str]:
    """The names in a looped expression, and in what those were set to, as in `const all = [patterns].flat()`."""
    names = _names_in(looped)
    for statement in operands(field(enclosing(loop, *_FUNCTIONS), "body")):
        for declarator in operands(statement):
            if declarator.type == "variable_declarator" and text(field(declarator, "name")) in names:
                names |= _names_in(declarator)
    return names


def _names_in(node: Node) -> set[str]:
    if node.type == "identifier":
        return {text(node)}
    return {name for child in node.named_children for name in _names_in(child)}


def _first_parameter(function: Node) -> Node | None:
    parameter = field(function, "parameter") or next(iter(operands(field(function, "parameters"))), None)
    return field(parameter, "pattern") or parameter


def _name_of(function: Node) -> str:
    holder = function.parent
    name = field(function, "name") or field(holder, "name") or field(holder, "key") or field(holder, "left")
    return text(name).rpartition(".")[2]
