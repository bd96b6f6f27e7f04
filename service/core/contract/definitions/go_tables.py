"""Patterns that reach godog from a map, a slice or a table of structs, through a `range` loop."""

from collections.abc import Iterator

from tree_sitter import Node

from wayline.service.core.contract.definitions.source import Source, enclosing, field, operands, text

Row = dict[str, Node]
"""What the loop's variables stand for in one round, by how the code writes them: `pattern`, or `step.pattern`."""


def loop_behind(expression: Node) -> Node | None:
    """The `range` clause whose variables the expression uses."""
    loop: Node | None = expression
    while loop := enclosing(loop, "for_statement"):
        clause = operands(loop)[0]
        if clause.type == "range_clause" and _names_in(expression) & set(map(text, operands(field(clause, "left")))):
            return clause
    return None


def rows_of(source: Source, clause: Node) -> Iterator[Row]:
    """A row for each round of the loop. An empty one stands for those that only running the code would give."""
    table, is_whole = _table(source, clause)
    if table is None or table.type != "composite_literal":
        yield {}
        return
    key, value, *_ = [*map(text, operands(field(clause, "left"))), "_"]
    columns = _columns(source, field(table, "type"))
    for element in operands(field(table, "body")):
        *keys, item = map(_bare, operands(element) if element.type == "keyed_element" else [element])
        row = {key: keys[0]} if keys else {}
        yield row | {value: item} | {f"{value}.{name}": cell for name, cell in _cells(item, columns)}
    if not is_whole:
        yield {}


def _table(source: Source, clause: Node) -> tuple[Node | None, bool]:
    """What the loop runs over, and whether nothing else may add to it."""
    looped = field(clause, "right")
    if looped is None or looped.type != "identifier":
        return looped, True
    function = enclosing(clause, "function_declaration", "method_declaration")
    everywhere = [use for file in source.neighbours for use in file.occurrences([text(looped)])]
    local = [use for use in everywhere if enclosing(use, "function_declaration", "method_declaration") == function]
    uses = local if any(map(source.assigned, local)) else everywhere
    others = [use for use in uses if use.parent and use.parent.type != "range_clause"]
    return next(filter(None, map(source.assigned, others)), None), len(others) == 1


def _columns(source: Source, table_type: Node | None) -> list[str]:
    """The names of the fields of a table's rows, in their order."""
    row_type = field(table_type, "element") or field(table_type, "value")
    if row_type and row_type.type != "struct_type":
        uses = [use for file in source.neighbours for use in file.occurrences([text(row_type).lstrip("*")])]
        declared = [use.parent for use in uses if use.parent and use.parent.type == "type_spec"]
        row_type = field(declared[0], "type") if len(declared) == 1 else None
    fields = [declaration for listed in operands(row_type) for declaration in operands(listed)]
    return [
        text(name) for declaration in fields for name in declaration.children_by_field_name("name") if name.is_named
    ]


def _cells(row: Node, columns: list[str]) -> Iterator[tuple[str, Node]]:
    body = row if row.type == "literal_value" else field(row, "body")
    for position, cell in enumerate(operands(body)):
        if cell.type == "keyed_element":
            name, value = operands(cell)
            yield text(name), value
        elif position < len(columns):
            yield columns[position], cell


def _bare(node: Node) -> Node:
    return operands(node)[0] if node.type == "literal_element" else node


def _names_in(node: Node) -> set[str]:
    if node.type == "identifier":
        return {text(node)}
    return {name for child in node.named_children for name in _names_in(child)}
