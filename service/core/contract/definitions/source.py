"""What the readers of all languages but Python share: finding keywords in a tree, and working out constants."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, ClassVar

from gherkin.dialect import DIALECTS
from tree_sitter import Language, Node, Parser

from wayline.service.core.contract.definitions.model import (
    UNKNOWN,
    Declaration,
    Definition,
    File,
    Regex,
    Runner,
    Value,
    each_of,
    text_of,
)
from wayline.service.core.contract.findings import Code, Fault
from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.project.working_copy import check_size

ENGLISH = frozenset({"Given", "When", "Then", "And", "But"})
_WORD = rb"[\w$\x80-\xff]"
_CAPITALISED_CALL = re.compile(rb"""(?<!%b)[A-Z\x80-\xff]%b*(?=\s*[(<"'/%%]| [A-Z]{2})""" % (_WORD, _WORD))
_OPENS_A_DEFINITION = re.compile(rb"""^[ \t]*(?:@|#?\[)?(Given|When|Then|And|But) ?\(\s*@?["'`/]""", re.MULTILINE)
_ESCAPE = re.compile(r"(\\u+[0-9A-Fa-f]{4}|\\x[0-9A-Fa-f]{2}|\\.)", re.DOTALL)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "f": "\f", "v": "\v", "b": "\b", "0": "\0", "\n": ""}


class Source(ABC):
    """One file. It is parsed only if it has a word that may start a definition, or a constant that another needs."""

    runner: ClassVar[Runner]
    joiner: ClassVar[str] = "+"
    """The operator that joins two strings."""
    has_whole_grammar: ClassVar[bool] = True
    """Whether the grammar knows all of the language, so that what it cannot parse is a syntax error."""

    def __init__(self, path: str, content: bytes, neighbours: list["Source"]) -> None:
        self.path = path
        self.content = content
        self.neighbours = neighbours
        self._constants: dict[int, Value] = {}
        self._declarations: dict[str, list[Node]] = {}

    @classmethod
    def read_all(cls, files: Iterable[File]) -> Iterator[Declaration]:
        sources: list[Source] = []
        sources += [cls(path, content, sources) for path, content in files]
        for source in sources:
            try:
                yield from source.declarations()
            except BadFiles as bad:
                yield from (unreadable(problem.path, problem.line, problem.message) for problem in bad.problems)
            except RecursionError:
                yield unreadable(source.path, 1, "a pattern in this file is nested too deeply to read")

    @abstractmethod
    def grammar(self) -> object: ...

    @abstractmethod
    def names(self) -> set[str]:
        """The words in this file that may start a definition or a parameter type."""

    @abstractmethod
    def declared_at(self, name: Node) -> Sequence[Declaration]: ...

    @abstractmethod
    def literal(self, node: Node) -> Value:
        """The value of an expression that is particular to the language."""

    @abstractmethod
    def assigned(self, name: Node) -> Node | None:
        """What is assigned to `name` where it stands; the name itself where that cannot be known."""

    def is_shared(self, name: str) -> bool:
        """Whether a name that this file does not declare may come from another."""
        return name[:1].isupper()

    @cached_property
    def root(self) -> Node:
        return Parser(Language(self.grammar())).parse(self.content).root_node

    def keywords(self) -> set[str]:
        """The step keywords, of any language, that this file seems to call."""
        words = {word.decode(errors="replace") for word in set(_CAPITALISED_CALL.findall(self.content))}
        return set(filter(is_keyword, words))

    def occurrences(self, names: Iterable[str]) -> Iterator[Node]:
        """Where the names stand in code, as opposed to comments and strings."""
        if wanted := b"|".join(re.escape(name) for name in map(str.encode, names) if name in self.content):
            for found in re.finditer(rb"(?<!%b)(?:%b)(?!%b)" % (_WORD, wanted, _WORD), self.content):
                node = self.root.descendant_for_byte_range(*found.span())
                if node and node.byte_range == found.span() and node.type.endswith(("identifier", "constant", "name")):
                    yield node

    def definitions(self, name: Node, patterns: Value, **details: Any) -> list[Definition]:
        """The definition at `name`, or one for each pattern of a list."""
        place = (self.path, line(name), self.runner)
        return [
            Definition(*place, "regex", pattern.source, pattern.flags, **details)
            if isinstance(pattern, Regex)
            else Definition(*place, "expression", text_of(pattern), **details)
            for pattern in each_of(patterns)
        ]

    def value(self, node: Node | None) -> Value:
        if node is None:
            return UNKNOWN
        if node.type in {"parenthesized_expression", "parenthesized_statements"} and operands(node):
            return self.value(operands(node)[-1])
        if node.type in {"binary_expression", "binary"} and text(field(node, "operator")) == self.joiner:
            return text_of(self.value(field(node, "left"))) + text_of(self.value(field(node, "right")))
        if node.type == "array":
            return [self.value(item) for item in operands(node)]
        return self.literal(node)

    def pairs(self, nodes: Iterable[Node]) -> dict[str, Any]:
        return {
            text(field(node, "key")).strip("\"':"): self.value(field(node, "value"))
            for node in nodes
            if node.type == "pair"
        }

    def constant(self, name: str, owner: str = "") -> Value:
        """A constant's value, known only if one place assigns it: in the file named `owner`, here, or anywhere."""
        shared = self.neighbours if self.is_shared(name) else []
        owners = [source for source in shared if owner and f"/{owner}." in f"/{source.path}"]
        for sources in (owners, [self], shared):
            found = [(source, node) for source in sources for node in source._assignments(name)]
            if len(found) > 1:
                return UNKNOWN
            if found:
                source, node = found[0]
                return source._constant_value(node)
        return UNKNOWN

    def _assignments(self, name: str) -> list[Node]:
        if name not in self._declarations:
            self._declarations[name] = list(filter(None, map(self.assigned, self.occurrences([name]))))
        return self._declarations[name]

    def _constant_value(self, node: Node) -> Value:
        if node.id not in self._constants:
            self._constants[node.id] = UNKNOWN  # what a constant made of itself comes to
            self._constants[node.id] = self.value(node)
        return self._constants[node.id]

    def declarations(self) -> Iterator[Declaration]:
        if not (names := self.names()):
            return
        declared = {name.start_byte: found for name in self.occurrences(names) if (found := self.declared_at(name))}
        if declared:
            check_size(self.path, len(self.content))
        for found in declared.values():
            yield from found
        if not self.root.has_error:
            return
        for opening in _OPENS_A_DEFINITION.finditer(self.content):
            node = self.root.descendant_for_byte_range(*opening.span(1))
            if not node or opening.start(1) in declared or re.search("comment|heredoc|string_content", node.type):
                continue
            if self.has_whole_grammar:
                number = self.content.count(b"\n", 0, opening.start(1)) + 1
                yield unreadable(self.path, number, "a syntax error in this file hides the definition here")
            else:
                yield from self.definitions(node, UNKNOWN)

    def quoted(self, node: Node) -> str:
        return self.decoded(node.text or b"", line(node))

    def decoded(self, written: bytes, number: int) -> str:
        """A pattern's own text, which must be UTF-8 whatever the comments around it are."""
        try:
            return written.decode()
        except UnicodeDecodeError:
            raise BadFiles([Problem(self.path, "this text is not UTF-8; save the file as UTF-8", number)]) from None


def unreadable(path: str, number: int | None, cause: str) -> Fault:
    return Fault(Code.UNREADABLE_DEFINITION, path, number or 1, cause)


def field(node: Node | None, name: str) -> Node | None:
    return node.child_by_field_name(name) if node else None


def operands(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if not child.type.endswith("comment")] if node else []


def enclosing(node: Node | None, *types: str) -> Node | None:
    """The nearest node around this one that has one of the types."""
    while node and (node := node.parent):
        if node.type in types:
            return node
    return None


def text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def line(node: Node) -> int:
    return node.start_point[0] + 1


def unescape(sequence: str, **own: str) -> str:
    """The character that a backslash sequence in a string stands for. `own` holds one language's extra ones."""
    if code := re.fullmatch(r"\\(?:u+|x)\{?([0-9A-Fa-f]{1,5})\}?", sequence):
        return chr(int(code[1], 16))
    return (_ESCAPES | own).get(sequence[1:], sequence[1:])


def unescaped(body: str, **own: str) -> str:
    """The text of a string with backslash sequences, from what stands between its quotes."""
    return joined(unescape(part, **own) if index % 2 else part for index, part in enumerate(_ESCAPE.split(body)))


def joined(parts: Iterable[str]) -> str:
    """The parts as one string, with surrogate pairs joined: Java and JavaScript escape their halves one by one."""
    return "".join(parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


@lru_cache(maxsize=10_000)
def is_keyword(name: str) -> bool:
    return not name[0].islower() and _as_name(name) in _keyword_names()


def _as_name(keyword: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", keyword))).casefold()


@cache
def _keyword_names() -> frozenset[str]:
    dialects: Any = DIALECTS.values()
    kinds = [keyword.lower() for keyword in ENGLISH]
    return frozenset(_as_name(keyword) for dialect in dialects for kind in kinds for keyword in dialect[kind]) - {""}
