"""Users' text on its way in from files, and out to terminals and the database."""

import io
import re

from wayline.service.core.errors import BadFiles, Problem

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def decode(path: str, content: bytes) -> str:
    """The text of a UTF-8 file, without its byte-order mark."""
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadFiles([Problem(path, "this file is not UTF-8; save it as UTF-8", line)]) from None


def split_lines(text: str) -> list[str]:
    """Lines with their ends. Unlike `str.splitlines`, only CR, LF and CRLF end a line."""
    return io.StringIO(text, newline="").readlines()


def without_colour(text: str) -> str:
    return _COLOUR.sub("", text)


def printable(text: str) -> str:
    """Text that cannot drive a terminal. Tabs and line feeds stay."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n"))


def storable(text: str) -> str:
    """Text that PostgreSQL and UTF-8 accept."""
    return _UNSTORABLE.sub("\ufffd", text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def storable_json(value: object) -> object:
    """A JSON value in which every key and text is `storable`."""
    match value:
        case str():
            return storable(value)
        case dict():
            return {storable_json(key): storable_json(item) for key, item in value.items()}
        case list() | tuple():
            return [storable_json(item) for item in value]
    return value


def percentage(share: float | None) -> str:
    """An uptime in percent. It is rounded down, so that only a perfect one reads 100%."""
    if share is None:
        return "unknown"
    return "100%" if share == 1 else f"{min(int(round(share * 10_000, 6)), 9999) / 100:.2f}%"
