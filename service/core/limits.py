"""Checks on the short texts that users give to things."""

import re

from wayline.service.core.errors import BadInput

MAX_NAME = 200
MAX_NOTE = 20_000
IDENTIFIER_RULE = "up to 64 letters, digits, '.', '_' and '-', and starts with a letter or digit"


def name_of(text: str, field: str, limit: int = MAX_NAME) -> str:
    if not text.strip():
        raise BadInput(f"{field} is empty", field=field)
    return note_of(text, field, limit)


def note_of(text: str, field: str, limit: int = MAX_NOTE) -> str:
    if len(text) > limit:
        raise BadInput(f"{field} has {len(text):,} characters, but the limit is {limit:,}", field=field)
    return text.strip()


def is_identifier(text: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}", text))


def identifier_of(text: str, field: str) -> str:
    if not is_identifier(text):
        raise BadInput(f"{field} is {text[:80]!r}, but it takes {IDENTIFIER_RULE}", field=field)
    return text
