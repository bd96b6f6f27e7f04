"""The elements of a trace's page, each with the selector that a script would write."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from wayline.service.core.text import storable
from wayline.service.core.traces.model import Element

_LONGEST_TEXT = 80


def elements_of(tree: list[Any]) -> list[Element]:
    nodes = list(_walk(tree, 0))
    totals = Counter(key for _, node in nodes for key in _matched_by(node))
    seen = Counter[tuple[str, str]]()
    elements = []
    for depth, node in nodes:
        role = node["role"]
        name = storable(node.get("name", ""))
        text = storable(node.get("text", ""))
        key = (role, node.get("name", ""))
        fields: dict[str, object] = {"role": role, "name": name} if name else {"role": role}
        if role == "text" or (text and not name and totals[key] > 1):
            fields = {"text": text[:_LONGEST_TEXT]}
        elif totals[key] > 1:
            fields["nth"] = seen[key]
        seen.update(_matched_by(node))
        written = ", ".join(f"{field}: {json.dumps(value, ensure_ascii=False)}" for field, value in fields.items())
        elements.append(Element(depth=depth, role=role, name=name, text=text, selector=f"{{ {written} }}"))
    return elements


def _matched_by(node: dict[str, Any]) -> set[tuple[str, str]]:
    """The (role, name) selectors that match a node. One with a role alone also matches elements that have a name."""
    return {(node["role"], ""), (node["role"], node.get("name", ""))}


def _walk(nodes: list[Any], depth: int) -> Iterator[tuple[int, dict[str, Any]]]:
    for child in nodes:
        node: dict[str, Any] = {"role": "text", "text": child} if isinstance(child, str) else child
        yield depth, node
        yield from _walk(node.get("children", []), depth + 1)
