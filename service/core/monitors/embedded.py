"""Compares the step definitions that a promoted monitor's script carries with those that the project has now."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from wayline.service.core.project.working_copy import SUPPORT, TESTS

# A promotion puts each file's code under a comment with its path, and the journey after the last.
_SECTION = re.compile(rf'^// "({TESTS}/[^\n]*)"\n(.*?)(?=^// "{TESTS}/|^// The journey$)', re.MULTILINE | re.DOTALL)
_HOOK_FOR_ALL = re.compile(r"""(Before|After)(All)?\s*\(\s*[^\s{"'`]""")
_DECLARATIONS = {"function_declaration", "class_declaration", "lexical_declaration", "variable_declaration"}


@dataclass(frozen=True)
class Statement:
    """A statement at the top of a script file."""

    path: str
    tokens: tuple[bytes, ...]
    """Its code, without comments, semicolons and layout."""
    declares: frozenset[bytes]
    is_hook_for_all: bool


def statements_of(files: Iterable[tuple[str, str]]) -> list[Statement]:
    """The statements of script files, given with their paths."""
    parser = Parser(Language(tree_sitter_javascript.language()))
    found = []
    for path, text in files:
        for node in parser.parse(text.replace("\r\n", "\n").encode()).root_node.named_children:
            if tokens := tuple(_tokens(node)):
                is_hook = bool(_HOOK_FOR_ALL.match((node.text or b"").decode()))
                found.append(Statement(path, tokens, _declared_by(node), is_hook))
    return found


def changed_file(script: str, project: Iterable[Statement]) -> str | None:
    """The path of a file in which something that the monitor's script uses has changed, or None.

    That is a definition, a hook, or a helper that these call. A new hook for every scenario counts too.
    """
    if "\n// The journey\n" not in (script := script.replace("\r\n", "\n")):
        return None
    carried = statements_of((path, _unwrapped(path, code)) for path, code in _SECTION.findall(script))
    then = {statement.tokens for statement in carried}
    now = {statement.tokens: statement for statement in project}
    gone = [statement for statement in _used(carried) if statement.tokens not in now]
    new_hooks = [statement for tokens, statement in now.items() if statement.is_hook_for_all and tokens not in then]
    return next((statement.path for statement in gone + new_hooks), None)


def _unwrapped(path: str, code: str) -> str:
    """Step definitions stand in a function of their own; support code does not."""
    if path.startswith(f"{SUPPORT}/"):
        return code
    return code.strip().removeprefix("(() => {").removesuffix("})();")


def _used(statements: list[Statement]) -> list[Statement]:
    """The statements without the declarations that nothing else among them leads to."""
    used = [statement for statement in statements if not statement.declares]
    unused = [statement for statement in statements if statement.declares]
    for statement in used:
        reached = [other for other in unused if not other.declares.isdisjoint(statement.tokens)]
        unused = [other for other in unused if other not in reached]
        used += reached
    return used


def _declared_by(node: Node) -> frozenset[bytes]:
    if node.type not in _DECLARATIONS:
        return frozenset()
    names = [part.child_by_field_name("name") for part in (node, *node.named_children)]
    return frozenset(token for name in names if name for token in _tokens(name))


def _tokens(root: Node) -> Iterator[bytes]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node.children:
            waiting += reversed(node.children)
        elif node.type not in {"comment", ";"}:
            yield node.text or b""
