"""The tag vocabulary. Every function takes a scenario's tag names, inherited ones included, outermost first."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal

WIP = "@wip"
MANUAL = "@manual"
PROMISE = "@promise"
WIP_OWNER = "@wip-owner"
WIP_SINCE = "@wip-since"

Pass = Literal["gating", "wip"]
PASSES: tuple[Pass, ...] = ("gating", "wip")

_IDENTIFIER = "[A-Za-z0-9][A-Za-z0-9._-]*"
_IDENTIFIER_RULE = "of letters, digits, '.', '_' and '-' that starts with a letter or digit"
_VALUES = {
    PROMISE: (_IDENTIFIER, f"an identifier {_IDENTIFIER_RULE}, as in @promise:PR-CART-001"),
    "@qa": (_IDENTIFIER, f"a reference {_IDENTIFIER_RULE}, as in @qa:cart-12"),
    "@defect": ("0*[1-9][0-9]*", "a positive issue number, as in @defect:42"),
    WIP_OWNER: (r"\w[\w./-]*(\[bot\])?", "a handle, as in @wip-owner:team-cart"),
    WIP_SINCE: ("[0-9]{4}-[0-9]{2}-[0-9]{2}", "a real date written YYYY-MM-DD, as in @wip-since:2026-03-01"),
}


@dataclass(frozen=True, slots=True)
class Wip:
    """A `@wip` scenario's owner and date. Each is None where its tag is missing or malformed."""

    owner: str | None
    since: date | None

    def age_in_days(self, today: date) -> int | None:
        return (today - self.since).days if self.since else None


def promise_ids(tags: Iterable[str]) -> list[str]:
    """The well-formed `@promise:` identifiers, each once. Nothing here knows what one means."""
    return list(dict.fromkeys(_values(tags, PROMISE)))


def wip_of(tags: Iterable[str]) -> Wip | None:
    """The scenario's `@wip` details, or None if it is not `@wip`. The innermost owner and date win."""
    tags = list(tags)
    if WIP not in tags:
        return None
    owners, dates = _values(tags, WIP_OWNER), _values(tags, WIP_SINCE)
    return Wip(owners[-1] if owners else None, date.fromisoformat(dates[-1]) if dates else None)


def pass_of(tags: Iterable[str]) -> Pass | None:
    """The pass that runs a scenario; none runs a `@manual` one."""
    tags = set(tags)
    if MANUAL in tags:
        return None
    return "wip" if WIP in tags else "gating"


def path_tags(path: str) -> list[str]:
    """The tags that playwright-bdd takes from names such as `features/@admin/users.feature`."""
    return re.findall(r"@[^@\s/.]+", path)


def key_of(tag: str) -> str:
    """The part of a tag before its colon: `@promise` for `@promise:PR-1`."""
    return tag.partition(":")[0]


def fault_in(tag: str) -> str | None:
    """Why a tag is outside the vocabulary. Tags with keys of a team's own are free-form."""
    key, colon, value = tag.partition(":")
    if key in _VALUES:
        form, wanted = _VALUES[key]
        if not re.fullmatch(form, value) or (key == WIP_SINCE and not _is_date(value)):
            return f"{tag} is malformed: {key}: takes {wanted}"
    elif colon and key in {WIP, MANUAL}:
        return f"{tag} is malformed: {key} takes no value"
    elif colon and (meant := key.lower().replace("_", "-")) in _VALUES:
        return f"{tag} is malformed: write {meant}:{value}"
    return None


def _values(tags: Iterable[str], key: str) -> list[str]:
    return [tag.partition(":")[2] for tag in tags if key_of(tag) == key and not fault_in(tag)]


def _is_date(text: str) -> bool:
    try:
        date.fromisoformat(text)
    except ValueError:
        return False
    return True
