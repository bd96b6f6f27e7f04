"""The accessibility tree as text: one element a line, with roles and names as selectors take them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from rapidfuzz import fuzz, process, utils

from wayline.service.core.masking.masks import MASK
from wayline.workers.browser.selectors import RegExp, Selector, show

Node = dict[str, Any]
MAX_SNAPSHOT_CHARACTERS = 200_000
_FIELDS = {"textbox", "searchbox", "combobox", "spinbutton", "slider"}
_STATES = (
    "checked",
    "disabled",
    "expanded",
    "invalid",
    "pressed",
    "selected",
    "level",
    "url",
    "placeholder",
    "options",
)


def walk(nodes: list[Node | str], depth: int = 0) -> Iterator[tuple[int, Node]]:
    for child in nodes:
        node: Node = {"role": "text", "text": child} if isinstance(child, str) else child
        yield depth, node
        yield from walk(node.get("children", []), depth + 1)


def visible_only(nodes: list[Node | str]) -> list[Node | str]:
    """Keeps the nodes that selectors can match. A closed list's options become its `options` property."""
    kept: list[Node | str] = []
    for node in nodes:
        if isinstance(node, str) or not (box := node.pop("box", None)):
            kept.append(node)
            continue
        children = node.pop("children", [])
        if options := [
            child
            for child in children
            if isinstance(child, dict) and child["role"] == "option" and _boxless(child["box"])
        ]:
            node["options"] = [child.get("name", "") for child in options]
            node["text"] = next((child.get("name", "") for child in options if child.get("selected")), "")
        children = visible_only([child for child in children if child not in options])
        holds_something = children or node.get("text") or node.get("name")
        if (box["width"] and box["height"]) or (_boxless(box) and holds_something):
            kept.append(node | {"children": children} if children else node)
        else:
            kept += children or filter(None, [node.get("text")])
    return kept


def without_transparent(nodes: list[Node | str], elements: list[Node], texts: list[str]) -> list[Node | str]:
    """Drops the transparent elements, each given by its `box` and if need be its `text`, and the transparent texts."""

    def cleared(text: str) -> str:
        for unseen in sorted(texts, key=len, reverse=True):
            text = re.sub(rf"(?<!\w){re.escape(unseen)}(?!\w) ?", "", text).strip() if unseen in text else text
        return text

    kept: list[Node | str] = []
    for node in nodes:
        if isinstance(node, str):
            kept += filter(None, [cleared(node)])
            continue
        words = {None, node.get("name"), node.get("text")}
        if "box" in node and any(it["box"] == box_key(node) and it["text"] in words for it in elements):
            continue
        if "children" in node:
            node["children"] = without_transparent(node["children"], elements, texts)
        if "text" in node and node["role"] not in _FIELDS:
            node["text"] = cleared(node["text"])
        if node["role"] != "text" or node["text"]:
            kept.append(node)
    return kept


def hide_passwords(nodes: list[Node | str], passwords: Collection[str], in_names: Collection[str] = ()) -> None:
    """Masks each field that holds one of `passwords`, and the password in the names of the elements around it.

    Those of `in_names` are masked in every name.
    """
    values = {_plain(password) for password in passwords} - {""}
    ancestors: list[Node] = []
    for depth, node in walk(nodes):
        ancestors[depth:] = [node]
        for password in in_names:
            _hide_in_name(node, _plain(password))
        if node["role"] in _FIELDS and (value := _plain(node.get("text", ""))) in values:
            node["text"] = MASK
            for ancestor in ancestors[:-1]:
                _hide_in_name(ancestor, value)


def _hide_in_name(node: Node, password: str) -> None:
    if password and "name" in node:
        as_a_word = re.sub(rf"(?<!\S){re.escape(password)}(?!\S)", MASK, node["name"])
        node["name"] = as_a_word if as_a_word != node["name"] else node["name"].replace(password, MASK)


def _plain(text: str) -> str:
    return " ".join(re.sub("[\u200b\xad]", "", text).split())


def box_key(node: Node) -> str:
    """A node's box as the page writes it."""
    return ",".join(str(node["box"][side]) for side in ("x", "y", "width", "height"))


def _boxless(box: dict[str, int]) -> bool:
    """Whether an element has no box, as with `display: contents`. It is then as visible as what it holds."""
    return not any(box.values())


def snapshot_text(tree: list[Any]) -> str:
    """The tree as lines of text. A frame's elements are counted apart from the page's, as selectors see them."""
    text = "\n".join(_lines(tree, 0))
    return text if len(text) <= MAX_SNAPSHOT_CHARACTERS else f"{text[:MAX_SNAPSHOT_CHARACTERS]}\n… (cut short)"


def _lines(tree: list[Any], indent: int) -> Iterator[str]:
    nodes = list(walk(tree))
    counts = Counter(_title(node) for _, node in nodes if node.get("name"))
    for depth, node in nodes:
        parts = [_title(node)]
        if text := node.get("text"):
            parts.append(f"value={show(text)}" if node["role"] in _FIELDS else f"text={show(text)}")
        parts += [key if node[key] is True else f"{key}={show(node[key])}" for key in _STATES if node.get(key)]
        if counts[parts[0]] > 1:
            parts.append(f"({counts[parts[0]]} matches)")
        yield "  " * (indent + depth) + " ".join(parts).removeprefix("text " if node["role"] == "text" else "")
        yield from _lines(node.get("content", []), indent + depth + 1)


def _title(node: Node) -> str:
    return f"{node['role']} {show(node['name'])}" if node.get("name") else str(node["role"])


def nearest(tree: list[Any], selector: Selector) -> list[str]:
    """The elements whose names come closest to what a selector asked for."""
    wanted = selector.name or selector.label or selector.text or selector.section
    nodes = [node for _, node in walk(tree)]
    names = {_title(node): node["name"] for node in nodes if node.get("name") and node["role"] not in {"row", "cell"}}
    if selector.text:
        names |= {f"text {show(node['text'])}": node["text"] for node in nodes if 0 < len(node.get("text", "")) < 200}
    of_role = [title for title in names if title.partition(" ")[0] in selector.roles]
    if not wanted:
        return of_role[:5]
    query = (wanted.words or wanted.source) if isinstance(wanted, RegExp) else wanted
    ranked = process.extract(query, names, scorer=fuzz.WRatio, processor=utils.default_process, score_cutoff=50)
    return list(dict.fromkeys([*(title for _, _, title in ranked[:4]), *of_role]))[:5]
