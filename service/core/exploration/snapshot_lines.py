"""Reads a snapshot's text back into elements, each with a selector that finds it and no other."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

_STRING = r'"(?:[^"\\]|\\.)*"'
_LINE = re.compile(rf"(?P<indent> *)(?:(?P<role>[a-z]+)(?= |$)(?: (?P<name>{_STRING}))?)? ?(?P<rest>.*)")
_TEXT = re.compile(rf"text=({_STRING})")
_NO_ARIA_ROLE = {"", "iframe", "text"}


@dataclass(eq=False)
class Element:
    depth: int
    role: str
    """The element's role; empty for bare text."""
    name: str
    """The element's name in quotes, as a script writes it; empty for none."""
    rest: str
    parent: "Element | None" = None
    frame: "Element | None" = None
    position: Counter[object] = field(default_factory=Counter)
    """For each of its `_keys`, how many elements before it have that key."""

    @property
    def ancestors(self) -> Iterator["Element"]:
        """The element's ancestors within its frame, nearest first."""
        parent = self.parent
        while parent and parent is not self.frame:
            yield parent
            parent = parent.parent


class Snapshot:
    def __init__(self, text: str) -> None:
        self.elements: list[Element] = []
        self._counts: Counter[object] = Counter()
        trail: list[Element] = []
        for parts in filter(None, map(_LINE.fullmatch, text.split("\n") if text else ())):
            element = Element(len(parts["indent"]) // 2, parts["role"] or "", parts["name"] or "", parts["rest"])
            del trail[element.depth :]
            if trail:
                element.parent = trail[-1]
                element.frame = trail[-1] if trail[-1].role == "iframe" else trail[-1].frame
            for key in _keys(element):
                element.position[key] = self._counts[key]
                self._counts[key] += 1
            trail.append(element)
            self.elements.append(element)

    def selector(self, element: Element) -> str | None:
        """A selector for an element, as JavaScript.

        For bare text it is a guess: the snapshot joins text that several elements may hold.
        """
        parts = self._parts(element)
        if parts and element.frame:
            parts.append(f"frame: {self.selector(element.frame)}")
        return _object(parts) if parts else None

    def _parts(self, element: Element) -> list[str]:
        key = _keys(element)[0]
        text = _TEXT.match(element.rest)
        if element.role == "iframe":
            return ['css: "iframe"', f"nth: {element.position[key]}"]
        if element.role in _NO_ARIA_ROLE:
            return [f"text: {text[1]}"] if text else []
        if self._counts[key] == 1:
            return _title(element)
        for ancestor in element.ancestors:
            unique = self._counts[_keys(ancestor)[0]] == 1
            if unique and sum(ancestor in other.ancestors for other in self._sharing(key)) == 1:
                return [*_title(element), f"within: {_object(_title(ancestor))}"]
        if text and not element.name and self._only_holder(element, json.loads(text[1])):
            return [*_title(element), f"hasText: {text[1]}"]
        return [*_title(element), f"nth: {element.position[key]}"]

    def _sharing(self, key: object) -> Iterator[Element]:
        return (other for other in self.elements if key in other.position)

    def _only_holder(self, element: Element, text: str) -> bool:
        wanted = json.dumps(text, ensure_ascii=False)[1:-1].lower()
        return all(other is element or wanted not in f"{other.name} {other.rest}".lower() for other in self.elements)


def _keys(element: Element) -> list[object]:
    """The keys that an element is matched by, most exact first.

    A role alone also matches the elements that have a name.
    """
    by_role = (element.frame, element.role)
    return [(*by_role, element.name), by_role] if element.name and element.role != "iframe" else [by_role]


def _title(element: Element) -> list[str]:
    return [f'role: "{element.role}"', *([f"name: {element.name}"] if element.name else [])]


def _object(parts: list[str]) -> str:
    return f"{{ {', '.join(parts)} }}"
