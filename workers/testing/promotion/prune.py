"""Takes the definitions that a journey does not use out of a script file."""

import re
from collections.abc import Callable

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

_DEFINES_A_STEP = re.compile(rb"(?:Given|When|Then)\s*\(")


def prune(script: str, is_used: Callable[[range, str], bool]) -> str:
    """Removes the definitions whose lines and text `is_used` rejects, if they are plain calls at the top level."""
    content = script.replace("\r\n", "\n").encode()
    statements = Parser(Language(tree_sitter_javascript.language())).parse(content).root_node.named_children
    kept, position = [], 0
    for statement in statements:
        lines = range(statement.start_point.row + 1, statement.end_point.row + 2)
        text = content[statement.start_byte : statement.end_byte]
        if _is_call(statement) and _DEFINES_A_STEP.match(text) and not is_used(lines, text.decode()):
            kept.append(content[position : _start_with_comments(statement)])
            position = statement.next_sibling.start_byte if statement.next_sibling else len(content)
    return b"".join([*kept, content[position:]]).decode().strip()


def _is_call(statement: Node) -> bool:
    return statement.type == "expression_statement" and statement.named_children[0].type == "call_expression"


def _start_with_comments(node: Node) -> int:
    while (above := node.prev_sibling) and above.type == "comment" and _stands_right_above(above, node):
        node = above
    return node.start_byte


def _stands_right_above(comment: Node, node: Node) -> bool:
    trails = comment.prev_sibling and comment.prev_sibling.end_point.row == comment.start_point.row
    return not trails and comment.end_point.row == node.start_point.row - 1
