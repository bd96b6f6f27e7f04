"""Compares the step definitions that a promoted monitor's script carries with those that the project has now."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from wayline.service.core.contract.compiling import Compiler
from wayline.service.core.contract.definitions.model import Definition, ParameterType
from wayline.service.core.contract.definitions.read import read_declarations
from wayline.service.core.contract.matching import Matcher
from wayline.service.core.project.working_copy import SUPPORT, TESTS

# A promotion puts each file's code under a comment with its path, and the journey after the last.
_SECTION = re.compile(rf'^// "({TESTS}/[^\n]*)"\n(.*?)(?=^// "{TESTS}/|^// The journey$)', re.MULTILINE | re.DOTALL)
_HOOK_FOR_ALL = re.compile(r"""(Before|After)(All)?\s*\(\s*[^\s{"'`]""")
_STEP_TEXT = re.compile(
    r"""^ *\{ name: "(?:\\.|[^"\\])*", text: ("(?:\\["\\/bfnrt]|\\u[0-9a-f]{4}|[^"\\\0-\x1f])*")""", re.MULTILINE
)
_DECLARATIONS = {"function_declaration", "class_declaration", "lexical_declaration", "variable_declaration"}


@dataclass(frozen=True)
class Statement:
    """A statement at the top of a script file."""

    path: str
    lines: range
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
                lines = range(node.start_point.row + 1, node.end_point.row + 2)
                found.append(Statement(path, lines, tokens, _declared_by(node), is_hook))
    return found


def matcher_of(files: Iterable[tuple[str, str]]) -> Matcher:
    """The step definitions of script files, ready to be tried on steps."""
    declared = list(read_declarations((path, text.encode()) for path, text in files))
    compiler = Compiler([found for found in declared if isinstance(found, ParameterType)])
    return Matcher([found for found in declared if isinstance(found, Definition)], compiler)


def changed_file(script: str, project: Sequence[Statement], matcher: Matcher) -> str | None:
    """The path of a file in which something that the monitor's script uses has changed, or None.

    That is a definition, a hook, or a helper that these call. A new hook for every scenario counts too, and so does a
    new definition for one of its steps, which takes the place of a ready-made one.
    """
    if "\n// The journey\n" not in (script := script.replace("\r\n", "\n")):
        return None
    carried = statements_of((path, _unwrapped(path, code)) for path, code in _SECTION.findall(script))
    then = {statement.tokens for statement in carried}
    now = {statement.tokens: statement for statement in project}
    gone = [statement for statement in _used(carried) if statement.tokens not in now]
    new_hooks = [statement for tokens, statement in now.items() if statement.is_hook_for_all and tokens not in then]
    texts = map(json.loads, _STEP_TEXT.findall(script.rpartition("\n// The journey\n")[2]))
    bound = [definition for text in texts for definition in matcher.matching(text) if matcher.is_sure(definition)]
    new_definitions = [
        statement
        for statement in project
        if statement.tokens not in then
        and any(definition.path == statement.path and definition.line in statement.lines for definition in bound)
    ]
    return next((statement.path for statement in gone + new_hooks + new_definitions), None)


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
