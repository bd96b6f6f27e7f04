"""A script's selector: checked, described for people, and compiled to Playwright's selector language."""

import json
import re
from difflib import get_close_matches
from typing import Any, Self

from pydantic import ConfigDict, model_validator

from wayline.service.core.shape import Shape
from wayline.workers.browser.in_page import ENGINE_NAME

# What `{ name }` alone can mean. Rows and cells are left out: they repeat the name of what they hold.
NAMED_ROLES = [
    *("button", "link", "textbox", "searchbox", "combobox", "listbox", "option", "checkbox", "radio", "switch"),
    *("slider", "spinbutton", "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "treeitem", "heading", "img"),
    *("dialog", "alertdialog", "alert", "status", "navigation", "region", "form", "group", "table", "list"),
]
_BOXES = {
    "checkbox": "input[type=checkbox]:not([role=switch])",
    "radio": "input[type=radio]",
    "switch": "input[type=checkbox][role=switch]",
}

_ARIA_ROLES = re.findall(
    r"\w+",
    """alert alertdialog application article banner blockquote button caption cell checkbox code columnheader
    combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure
    form generic grid gridcell group heading img insertion link list listbox listitem log main mark marquee
    math meter menu menubar menuitem menuitemcheckbox menuitemradio navigation none note option paragraph
    presentation progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox
    separator slider spinbutton status strong subscript superscript switch tab table tablist tabpanel term
    textbox time timer toolbar tooltip tree treegrid treeitem""",
)


class Options(Shape):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class RegExp(Options):
    source: str
    flags: str
    words: str | None = None
    """The words from which a ready-made step built this selector, which the step's author will recognise."""

    def __str__(self) -> str:
        return f"/{self.source}/{self.flags}" if self.words is None else show(self.words)


Text = str | RegExp


class Selector(Options):
    role: str | list[str] | None = None
    name: Text | None = None
    text: Text | None = None
    label: Text | None = None
    section: Text | None = None
    test_id: str | None = None
    css: str | None = None
    xpath: str | None = None
    has_text: Text | None = None
    within: "Selector | None" = None
    frame: "Selector | None" = None
    nth: int | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_css(cls, value: Any) -> Any:
        if value is None or (isinstance(value, dict) and "tag" in value):
            raise ValueError("this is no selector; what app.find returns is none either, so give the selector again")
        return {"css": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        ways = (self.role or self.name, self.text, self.label, self.section, self.test_id, self.css, self.xpath)
        if sum(map(bool, ways)) != 1:
            raise ValueError(
                "a selector needs exactly one of role and name, text, label, section, testId, css or xpath"
            )
        # A misspelt role would match nothing, and so pass every check of absence.
        for role in self.roles:
            if role.lower() not in _ARIA_ROLES:
                hint = "".join(f"; did you mean {near}?" for near in get_close_matches(role, _ARIA_ROLES, 1, 0.7))
                raise ValueError(f"{show(role)} is not an ARIA role{hint}")
        return self

    @property
    def roles(self) -> list[str]:
        return [self.role] if isinstance(self.role, str) else self.role or (NAMED_ROLES if self.name else [])

    def __str__(self) -> str:
        fields = type(self).model_fields
        return (
            "{ " + ", ".join(f"{fields[key].alias}: {show(value)}" for key, value in self if value is not None) + " }"
        )

    @property
    def words(self) -> str:
        """The selector for a reader, such as `button "Save"`. Of several roles, it names the first."""
        ways = {"text": self.text, "label": self.label, "section": self.section, "testId": self.test_id}
        parts = [f"{way} {show(value)}" for way, value in ways.items() if value]
        parts += filter(None, [self.css, self.xpath, self.roles[0] if self.role else None])
        parts += [show(self.name)] if self.name else []
        parts += [] if self.has_text is None else [f"with {show(self.has_text)}"]
        parts += [] if self.nth is None else [f"#{self.nth}"]
        parts += [f"in {outer.words}" for outer in (self.within, self.frame) if outer]
        return " ".join(parts)

    @property
    def frames(self) -> "list[Selector]":
        """The iframes to enter, outermost first."""
        return [*([*self.frame.frames, self.frame] if self.frame else []), *(self.within.frames if self.within else [])]

    def compile(self) -> str:
        """The matches inside one document, seen or not, and before `nth`."""
        parts = [self._engine()]
        if self.within:
            scope = [self.within.seen(), *([] if self.within.nth is None else [f"nth={self.within.nth}"])]
            # Playwright's own engines do not look into what a slot shows.
            slotted = [own_part(inside=bool(self.within.section)), f"internal:and={show(parts[0])}"]
            parts = [*scope, *(slotted if self.roles or self.test_id else parts)]
        if self.has_text is not None:
            parts.append(own_part(hasText=self.has_text))
        return " >> ".join(parts)

    def seen(self) -> str:
        return f"{self.compile()} >> {own_part(seen=True)}"

    def _engine(self) -> str:
        if self.roles:
            name = "" if self.name is None else f"[name={_attribute(self.name)}]"
            first, *others = [f"internal:role={role}{name}" for role in self.roles]
            if self.name and (boxes := [_BOXES[role] for role in self.roles if role in _BOXES]):
                others.append(own_part(undrawn={"name": self.name, "css": ", ".join(boxes)}))
            return " >> ".join([first, *(f"internal:or={show(other)}" for other in others)])
        if self.text:
            return own_part(text=self.text)
        if self.label:
            return own_part(label=self.label)
        if self.section:
            return own_part(section=self.section)
        if self.test_id:
            return f"internal:testid=[data-testid={_attribute(self.test_id)}]"
        return f"css={self.css}" if self.css else f"xpath={self.xpath}"


def own_part(**part: object) -> str:
    """A part of a selector that our own engine answers: one of `PARTS` in `page/finding.js`, with its argument."""
    return f"{ENGINE_NAME}={json.dumps(part, default=lambda pattern: pattern.model_dump(exclude={'words'}))}"


def show(value: object) -> str:
    """A value as a script would write it."""
    return str(value) if isinstance(value, RegExp | Selector) else json.dumps(value, ensure_ascii=False)


def _as_hex(match: re.Match[str]) -> str:
    character = match[1] or match[2]
    return f"\\x{ord(character):02x}" if character else match[0]


def _attribute(text: Text) -> str:
    if isinstance(text, RegExp):
        # Playwright splits a selector at ">>" and pairs up quotes before it sees a regular expression.
        source = re.sub(r"""\\?(["'`])|(?<=>)(>)|\\.""", _as_hex, text.source)
        return f"/{source}/{re.sub('[gy]', '', text.flags)}"
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"s'
