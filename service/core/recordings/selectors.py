"""Chooses among the selectors that were recorded for an element, and says it in the script API's terms."""

import re
from dataclasses import dataclass

from wayline.service.core.recordings.read import Chain

Selector = dict[str, object]

_PREFERENCE = ["aria", "text", "css", "xpath", "pierce"]
_ARIA_ATTRIBUTE = re.compile(r"""\[\s*(role|name)\s*=\s*(["'])(.{0,1000}?)\2\s*\]""")
# Chrome also records roles that only its own accessibility tree has, such as generic and StaticText.
_ROLES = re.compile(
    "alert(dialog)?|article|banner|button|cell|checkbox|columnheader|combobox|complementary|contentinfo|dialog"
    "|figure|form|grid(cell)?|group|heading|img|link|list(box|item)?|main|menu(bar|item(checkbox|radio)?)?"
    "|navigation|option|paragraph|progressbar|radio(group)?|region|row(group|header)?|search(box)?|slider"
    "|spinbutton|status|switch|tab(le|list|panel)?|textbox|toolbar|tooltip|tree(grid|item)?"
)
# Chrome names these elements by their text, but a `{ name }` without a role does not find them.
_NOT_FOUND_BY_NAME = re.compile(r"(?:^|[ >/])(?:summary|td|th)(?:[.:\[][^ >/]*)?$")


@dataclass(frozen=True)
class Choice:
    selector: Selector
    alternatives: list[Chain]
    last_resort: bool


def choose(chains: list[Chain], frame: list[int]) -> Choice | None:
    """The best of an element's recorded selectors, or None when the script API can express none."""
    needs_role = any(
        _NOT_FOUND_BY_NAME.search(chain[-1]) for chain in chains if split(chain[-1])[0] in {"css", "xpath"}
    )
    for chain in sorted(chains, key=_rank):
        parts = [_translate(part) for part in chain]
        if all(parts) and not (needs_role and parts[-1].keys() == {"name"}):
            selector = _nest(parts) | ({"frame": _frames(frame)} if frame else {})
            others = [other for other in chains if other != chain]
            return Choice(selector, others, last_resort=_rank(chain) > _PREFERENCE.index("css"))
    return None


def split(part: str) -> tuple[str, str]:
    """The kind of a recorded selector, and what follows its prefix."""
    kind, slash, rest = part.partition("/")
    return (kind, rest) if slash and kind in _PREFERENCE else ("css", part)


def _rank(chain: Chain) -> int:
    return max(_PREFERENCE.index(split(part)[0]) for part in chain)


def _translate(part: str) -> Selector:
    kind, body = split(part)
    if not body.strip():
        return {}
    if kind == "aria":
        return _aria(body)
    # The script API's CSS already reaches into open shadow roots.
    return {"css" if kind == "pierce" else kind: body}


def _aria(body: str) -> Selector:
    attributes = {found[1]: found[3] for found in _ARIA_ATTRIBUTE.finditer(body)}
    name = " ".join((attributes.get("name") or _ARIA_ATTRIBUTE.sub("", body)).split())
    role = "img" if attributes.get("role") == "image" else attributes.get("role", "")
    if role and not _ROLES.fullmatch(role):
        return {}
    return {key: value for key, value in (("role", role), ("name", name)) if value}


def _nest(parts: list[Selector]) -> Selector:
    *outer, inner = parts
    return inner | {"within": _nest(outer)} if outer else inner


def _frames(path: list[int]) -> Selector:
    *outer, index = path
    return {"css": "iframe, frame", "nth": index} | ({"frame": _frames(outer)} if outer else {})
