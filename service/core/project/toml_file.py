"""Reads a TOML file into a model, reporting each fault at its line."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.shape import Shape
from wayline.service.core.text import decode, split_lines

KeyPath = Sequence[str | int]


class Section(Shape):
    """A TOML table that takes only its own keys."""

    model_config = ConfigDict(frozen=True, strict=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: Any, /) -> Any:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data if isinstance(data, dict) else ():
            if key not in known and key not in cls.model_fields:
                near = difflib.get_close_matches(key, known, n=1)
                hint = f"did you mean {near[0]}?" if near else f"the keys here are {', '.join(known)}"
                raise PydanticCustomError("unknown_key", "is not a known key; {hint}", {"key": key, "hint": hint})
        return data


S = TypeVar("S", bound=Section)


def read_toml(model: type[S], path: str, content: bytes) -> S:
    """The file as `model`. A validator's `ValueError` should continue a sentence that starts with its key."""
    text = decode(path, content)
    try:
        return model.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        numbers = [int(number) for number in re.findall(r"\d+", place)] or [len(split_lines(text))]
        message = f"this is not valid TOML: {cause}{_lookalike_at(text, *numbers)}"
        raise BadFiles([Problem(path, message, *numbers)]) from None
    except ValidationError as error:
        raise BadFiles(_problem(path, text, details) for details in error.errors()) from None


def _lookalike_at(text: str, line: int, column: int = 0) -> str:
    """Names the character at a fault if an editor would not show it for what it is, such as a no-break space."""
    found = "".join(text.split("\n")[line - 1 : line]).removesuffix("\r")[column - 1 : column] if column else ""
    if found == "\r":
        return "; a line ends with a carriage return alone, so save the file with LF or CRLF line ends"
    return "" if found.isascii() else f"; the character there is a {unicodedata.name(found, repr(found)).lower()}"


def line_of(text: str, keys: KeyPath) -> int | None:
    """The line that sets a key, or else the nearest table around it."""
    if not keys:
        return None
    lines = split_lines(text)
    mentions = [index for index, line in enumerate(lines) if isinstance(keys[-1], str) and keys[-1] in line]
    if _sets(text, keys):
        # A key's name may also stand in comments and strings: its own line is the last before which it is unset.
        for index in reversed(mentions):
            if _sets("".join(lines[:index]), keys) is False:
                return index + 1
    return line_of(text, keys[:-1])


def _sets(text: str, keys: KeyPath) -> bool | None:
    """Whether the text sets the key, or None when the text stops in the middle of a value."""
    try:
        value: Any = tomllib.loads(text)
        for key in keys:
            value = value[key]
    except tomllib.TOMLDecodeError:
        return None
    except (LookupError, TypeError):
        return False
    return True


def _problem(path: str, text: str, details: ErrorDetails) -> Problem:
    keys, message = fault_of(details)
    return Problem(path, message, line_of(text, keys))


def fault_of(details: ErrorDetails) -> tuple[KeyPath, str]:
    keys = [*details["loc"]]
    match details["type"]:
        case "unknown_key":
            keys.append(details["ctx"]["key"])
            cause = details["msg"]
        case "missing":
            cause = "is missing"
        case "value_error":
            cause = str(details["ctx"]["error"])
        case "model_type" | "dict_type":
            cause = "should be a table"
        case _:
            cause = re.sub(r"^\w+ (?=should)", "", details["msg"])
    name = next((key for key in reversed(keys) if isinstance(key, str)), "this file")
    return keys, f"{name} {cause}"
