"""Writes values into a script so that they stay data, whatever they hold."""

import json
import re

# Line breaks would end a comment; the rest is invisible, or would keep the script out of a plain TOML string.
_ESCAPED = re.compile("[\x00-\x1f\x7f-\xa0\u200b-\u200f\u2028-\u202e\u2066-\u2069\ud800-\uf8ff\ufeff]|(?<='')'")


class Code(str):
    """An expression that the import composed itself, from escaped parts."""


def expression(value: object) -> str:
    """The value as JavaScript. Keys of a dictionary are written bare, so they must never come from a recording."""
    match value:
        case Code():
            return value
        case dict():
            return f"{{ {', '.join(f'{key}: {expression(item)}' for key, item in value.items())} }}"
    return _escape(json.dumps(value, ensure_ascii=False))


def call(function: str, *arguments: object, **options: object) -> Code:
    """A JavaScript call, with the options as its last argument. Options that are None are left out."""
    given = {name: value for name, value in options.items() if value is not None}
    return Code(f"{function}({', '.join(map(expression, [*arguments, given] if given else arguments))})")


def comment(text: str) -> str:
    return f"// {_escape(text)}"


def _escape(text: str) -> str:
    return _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
