"""Decides what a mirror does with a file that the service wrote, and that git may not have had yet."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from wayline.service.core.project.file_path import content_hash
from wayline.service.core.project.merge import first_clash, merge

Content = bytes | None
"""A file's bytes, or None where there is no such file."""
SAME_FILE = 0.5
"""Above this likeness two contents are one file, as they are to git."""


class Standing(StrEnum):
    """How the service's change to a file stands to git."""

    IN_GIT = auto()
    KEPT = auto()
    MERGED = auto()
    CONFLICT = auto()
    OVERWRITTEN = auto()


@dataclass(frozen=True)
class Change:
    """The service's change to one file."""

    base: Content
    """The file as git last had it."""
    versions: Sequence[Content]
    """Each version that was written since, the oldest first. It is empty if that is not known."""
    current: Content


@dataclass(frozen=True)
class Reconciled:
    standing: Standing
    change: Change
    """The change afterwards. Its `current` is what the service is to hold."""


def reconcile(
    change: Change, in_tree: Content, in_history: Collection[str] = (), *, is_list: bool = False
) -> Reconciled:
    """Sets the service's change beside the tree's file. `in_history` has hashes that git has had since its base.

    `is_list` marks a file of entries, such as waivers, that both sides may start on their own and much alike.
    """
    change = _from_latest_in_git(change, in_tree, in_history, is_list)
    base, current = change.base, change.current
    if current in (base, in_tree):
        return Reconciled(Standing.IN_GIT, Change(in_tree, [], in_tree))
    if in_tree == base:
        return Reconciled(Standing.KEPT, change)
    if base is None or in_tree is None or current is None:
        return Reconciled(Standing.CONFLICT, change)
    merged = merge(base, in_tree, current)
    if first_clash(merged):
        return Reconciled(Standing.CONFLICT, change)
    if merged == in_tree:
        return Reconciled(Standing.IN_GIT, Change(in_tree, [], in_tree))
    return Reconciled(Standing.MERGED, Change(in_tree, [merged], merged))


def likeness(original: bytes, other: bytes) -> float:
    """The share of the longer file's lines that both have."""
    lines, others = _lines(original), _lines(other)
    return (lines & others).total() / max(lines.total(), others.total(), 1)


def _lines(content: bytes) -> Counter[bytes]:
    return Counter(filter(bytes.strip, content.splitlines()))


def _from_latest_in_git(change: Change, in_tree: Content, in_history: Collection[str], is_list: bool) -> Change:
    """The change, starting from the latest of the service's versions that git has had."""
    for position, version in reversed(list(enumerate(change.versions))):
        if version == in_tree or (version is not None and content_hash(version) in in_history):
            return Change(version, change.versions[position + 1 :], change.current)
    # A file that only the service made, and that the tree now has much the same, was pulled and then edited.
    first = change.versions[0] if change.versions else None
    if change.base is None and first and in_tree:
        was_pulled = _lines(first) <= _lines(in_tree) if is_list else likeness(first, in_tree) > SAME_FILE
        if was_pulled:
            return Change(first, change.versions[1:], change.current)
    return change
