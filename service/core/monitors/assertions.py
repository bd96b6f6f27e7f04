"""Which assertions of a script another version of it changes or removes.

An assertion is a call of one of `_CHECKS`, a `throw`, or a call of a function that holds one of these. Its grounds
are the conditions, loops and functions around it, whatever sets the variables that it reads, and all of a `Then`
that holds it. Layout, comments and the kind of quotes make no difference.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from itertools import accumulate
from typing import TypeVar

import tree_sitter_javascript
from rapidfuzz.distance import LCSseq
from tree_sitter import Language, Node, Parser

from wayline.service.core.errors import BadInput
from wayline.service.core.shape import Shape

_CHECKS = {"waitFor", "waitForResponse", "assert", "eventually", "soft"}
_FUNCTIONS = {"function_declaration", "function_expression", "arrow_function", "method_definition"}
_BODIES = {"program", "statement_block", "else_clause", "switch_case", "class_body", "object", "array"}
_EXITS = {"return_statement", "break_statement", "continue_statement"}
_NAMES = {"identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern", "property_identifier"}
_DECLARED = {"variable_declarator": "name", "function_declaration": "name"}
_ASSIGNED = {
    "assignment_expression": "left",
    "augmented_assignment_expression": "left",
    "update_expression": "argument",
}
_LAYOUT = {"comment", ";", ",", '"', "'", "`"}
_LONGEST_QUOTE = 300
_MOST_WORK = 2_000_000
T = TypeVar("T")


class AssertionChangeKind(StrEnum):
    REMOVED = auto()
    CHANGED = auto()
    AFFECTED = auto()
    MOVED = auto()


class AssertionChange(Shape):
    kind: AssertionChangeKind
    line: int
    text: str
    new_line: int | None = None
    new_text: str | None = None


@dataclass(frozen=True)
class _Assertion:
    node: Node
    words: int
    grounds: int


def changed_assertions(old_script: str, new_script: str) -> list[AssertionChange]:
    """The assertions that an edit changes, in the old script's order. Lines count from each script's first."""
    old = _Script(old_script)
    new = _Script(new_script)
    partners = _pair(old.assertions, new.assertions)
    overtaken = _Overtaking(old.actions, new.actions)
    changes = []
    for was in old.assertions:
        if not (now := partners.get(was)):
            kind = AssertionChangeKind.REMOVED
        elif now.words != was.words:
            kind = AssertionChangeKind.CHANGED
        elif now.grounds != was.grounds:
            kind = AssertionChangeKind.AFFECTED
        elif overtaken.by(was.node, now.node):
            kind = AssertionChangeKind.MOVED
        else:
            continue
        change = AssertionChange(kind=kind, line=was.node.start_point.row + 1, text=_quote(was.node))
        if now:
            change.new_line = now.node.start_point.row + 1
            change.new_text = _quote(now.node)
        changes.append(change)
    return changes


def count_assertions(script: str) -> int:
    return len(_Script(script).assertions)


def _pair(old: list[_Assertion], new: list[_Assertion]) -> dict[_Assertion, _Assertion]:
    """Pairs old assertions with new ones.

    Those that stand in the same order, then those that read the same anywhere, then those in the same gap.
    """
    partners: dict[_Assertion, _Assertion] = {}
    gaps: list[tuple[list[_Assertion], list[_Assertion]]] = [([], [])]
    old_keys = [hash((assertion.words, assertion.grounds)) for assertion in old]
    new_keys = [hash((assertion.words, assertion.grounds)) for assertion in new]
    for span in LCSseq.opcodes(old_keys, new_keys):
        before = old[span.src_start : span.src_end]
        after = new[span.dest_start : span.dest_end]
        if span.tag == "equal":
            partners.update(zip(before, after, strict=True))
            gaps.append(([], []))
        else:
            gaps[-1][0].extend(before)
            gaps[-1][1].extend(after)
    free = defaultdict(list)
    for _, after in gaps:
        for assertion in after:
            free[assertion.words].append(assertion)
    for before, _ in gaps:
        for assertion in before:
            if free[assertion.words]:
                partners[assertion] = free[assertion.words].pop(0)
    taken = set(partners.values())
    for before, after in gaps:
        unpaired = [assertion for assertion in before if assertion not in partners]
        untaken = [assertion for assertion in after if assertion not in taken]
        partners.update(zip(unpaired, untaken, strict=False))
    return partners


class _Overtaking:
    """Whether an assertion now comes before an action that it used to follow, and so no longer checks it."""

    def __init__(self, old: dict[int, int], new: dict[int, int]) -> None:
        kept = sorted((place, new[words]) for words, place in old.items() if words in new)
        self._places = [place for place, _ in kept]
        self._latest = [0, *accumulate((place for _, place in kept), max)]

    def by(self, was: Node, now: Node) -> bool:
        return self._latest[bisect_left(self._places, was.start_byte)] > now.start_byte


class _Script:
    def __init__(self, script: str) -> None:
        root = Parser(Language(tree_sitter_javascript.language())).parse(script.encode()).root_node
        self._work = 0
        self._parents = {child: node for node in self._walk(root) for child in node.children}
        self._words = cache(self._words_of)
        self._reads = cache(self._read_by)
        self._around = cache(self._headers)
        self._exits = cache(self._exits_of)
        self._setters: dict[str, list[tuple[Node, Node]]] = defaultdict(list)
        calls: dict[str, list[Node]] = defaultdict(list)
        for node in self._walk(root):
            if target := node.child_by_field_name((_DECLARED | _ASSIGNED).get(node.type, "")):
                functions = (it for it in self._above(node) if it.type in _FUNCTIONS and node.type in _DECLARED)
                scope = next(functions, root)
                for name in {_text(it) for it in self._walk(target) if it.type in _NAMES}:
                    self._setters[name].append((node, scope))
            elif node.type in {"call_expression", "throw_statement"}:
                calls[_callee(node)].append(node)
        checking = self._checking(calls)
        found = sorted((node for name in checking for node in calls[name]), key=lambda it: it.start_byte)
        self.assertions = [_Assertion(it, self._words(it), self._grounds(it)) for it in found]
        done = [it for name, nodes in calls.items() if name not in {*checking, "step"} for it in nodes]
        done = [it for it in done if self._parents[it].type == "expression_statement"]
        repeats = Counter(map(self._words, done))
        self.actions = {self._words(it): it.start_byte for it in done if repeats[self._words(it)] == 1}

    def _above(self, node: Node) -> Iterator[Node]:
        while parent := self._parents.get(node):
            self._paid([])
            yield (node := parent)

    def _checking(self, calls: dict[str, list[Node]]) -> set[str]:
        """The names of the checks, and of the functions that lead to one."""
        names = set()
        waiting = ["throw", *_CHECKS]
        while waiting:
            if (name := waiting.pop()) not in names:
                names.add(name)
                holders = {it for call in calls[name] for it in self._above(call) if it.type in _FUNCTIONS}
                waiting += filter(None, map(self._name_of, holders))
        return names

    def _name_of(self, function: Node) -> str:
        places = ((node, field) for node in (function, self._parents[function]) for field in ("name", "key", "left"))
        named = next(filter(None, (node.child_by_field_name(field) for node, field in places)), None)
        return _last_name(named) if named else ""

    def _grounds(self, assertion: Node) -> int:
        around = [it for node in (assertion, *self._above(assertion)) for it in self._around(node)]
        # Any edit in a Then can bring about what it checks, or take it to a page where that always holds.
        around += [it for it in self._above(assertion) if it.type == "call_expression" and _callee(it) == "Then"]
        # What a helper checks is compared inside it, so its other lines do not count against each of its calls.
        direct = _callee(assertion) in {"throw", *_CHECKS}
        own = assertion if direct else assertion.child_by_field_name("arguments") or assertion
        setters: set[Node] = set()
        waiting = [own, *around]
        while waiting:
            fresh = {*self._paid(self._reads(waiting.pop()))} - setters
            setters |= fresh
            waiting += fresh
        outer = {assertion, *self._above(assertion)}
        return hash((*map(self._words, around), *sorted(map(self._words, setters - outer))))

    def _headers(self, node: Node) -> list[Node]:
        """What, in a node's parent, decides whether it runs and whether its failure counts."""
        if not (parent := self._parents.get(node)) or parent.type == "expression_statement":
            return []
        if parent.type in _BODIES:
            return [it for it in self._paid(self._exits(parent)) if it.end_byte <= node.start_byte]
        return [it for it in self._paid(parent.children) if it != node and it.type not in _BODIES | _LAYOUT]

    def _read_by(self, node: Node) -> list[Node]:
        uses = (it for it in self._walk(node) if it.type in _NAMES - {"property_identifier"})
        return list(
            {
                setter
                for use in uses
                for setter, scope in self._paid(self._setters[_text(use)])
                if scope.start_byte <= use.start_byte < scope.end_byte and setter != self._parents[use]
            }
        )

    def _exits_of(self, body: Node) -> list[Node]:
        """The statements of a body that may leave it early."""
        return [it for it in body.children if any(part.type in _EXITS for part in self._walk(it, _FUNCTIONS))]

    def _words_of(self, node: Node) -> int:
        return hash(tuple(it.text for it in self._walk(node, _LAYOUT) if not it.child_count))

    def _walk(self, node: Node, skip: Iterable[str] = ()) -> Iterator[Node]:
        waiting = [node]
        while waiting:
            if (node := waiting.pop()).type not in skip:
                yield node
                waiting += reversed(self._paid(node.children))

    def _paid(self, items: list[T]) -> list[T]:
        """Bounds the work of comparing scripts.

        Thousands of variables that all rest on each other would take minutes.
        """
        self._work += len(items) + 1
        if self._work > _MOST_WORK:
            raise BadInput("the script is too intricate to compare its assertions; simplify it, or push the file")
        return items


def _callee(call: Node) -> str:
    function = call.child_by_field_name("function")
    return _last_name(function) if function else "throw"


def _last_name(node: Node) -> str:
    part = node.child_by_field_name("property") or node.child_by_field_name("index") or node
    return _text(part).strip("\"'`")


def _text(node: Node) -> str:
    return (node.text or b"").decode()


def _quote(node: Node) -> str:
    text = " ".join(_text(node).split())
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
