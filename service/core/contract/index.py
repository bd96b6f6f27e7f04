"""Finds the few patterns that a step could match, by the words that each pattern needs."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")
_FEW = 3


@dataclass(slots=True)
class _Node(Generic[T]):
    entries: list[tuple[frozenset[str], T]] = field(default_factory=list)
    children: dict[str, "_Node[T]"] = field(default_factory=dict)


class WordIndex(Generic[T]):
    """A tree that branches on each entry's rarest word first. Unlike a prefix, that works for `{actor} pays` too."""

    def __init__(self, entries: Iterable[tuple[frozenset[str], T]]) -> None:
        self._root = _Node(list(entries))
        counts = Counter(word for words, _ in self._root.entries for word in words)
        self._vocabulary = frozenset(counts)
        self._found: dict[frozenset[str], list[T]] = {}
        crowded: list[tuple[_Node[T], frozenset[str]]] = [(self._root, frozenset())]
        while crowded:
            node, asked = crowded.pop()
            groups = defaultdict(list)
            for words, value in node.entries:
                groups[min(words - asked, key=counts.__getitem__, default="")].append((words, value))
            node.entries = groups.pop("", [])
            node.children = {word: _Node(group) for word, group in groups.items()}
            crowded += [(child, asked | {word}) for word, child in node.children.items() if len(child.entries) > _FEW]

    def candidates(self, text: str) -> list[T]:
        """The entries whose words the text has. Steps that differ only in their values share one search."""
        words = self._vocabulary.intersection(text.casefold().split())
        if words not in self._found:
            self._found[words] = self._search(words)
        return self._found[words]

    def _search(self, words: frozenset[str]) -> list[T]:
        found = []
        nodes = [self._root]
        for node in nodes:
            found += [value for needed, value in node.entries if needed <= words]
            nodes += [node.children[word] for word in words if word in node.children]
        return found
