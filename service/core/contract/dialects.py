"""Rewrites each language's regular expressions for the `regex` module, keeping what they mean at home."""

import re
import warnings
from collections.abc import Iterator

from wayline.service.core.contract.definitions.model import Runner

_TOKEN = re.compile(
    r"""\\Q.*?(?:\\E|\Z) | \\[pPxuN]\{[^}]*\} | \\k<\w+> | \\c[A-Za-z] | \\x[0-9A-Fa-f]{2} | \\u[0-9A-Fa-f]{4}
    | \\[0-9]+ | \\. | \[:\^?[a-z]+:\] | \(\?[A-Za-z-]+[:)] | \{[0-9]*,?[0-9]*\} | .""",
    re.DOTALL | re.VERBOSE,
)
_ASCII = {r"\d": "[0-9]", r"\D": "[^0-9]", r"\w": "[0-9A-Za-z_]", r"\W": "[^0-9A-Za-z_]"}
_ASCII_SPACE = {r"\s": r"[ \t-\r]", r"\S": r"[^ \t-\r]"}
_ENDS = {r"\z": r"\Z", r"\Z": r"(?=\n?\Z)", r"\e": r"\x1b"}
_ESCAPES: dict[Runner, dict[str, str]] = {
    "java": _ASCII | _ASCII_SPACE | _ENDS | {r"\h": r"[\t\p{Zs}]", r"\H": r"[^\t\p{Zs}]"},
    "ruby": _ASCII | _ASCII_SPACE | _ENDS | {r"\h": "[0-9A-Fa-f]", r"\H": "[^0-9A-Fa-f]"},
    "go": _ASCII | _ASCII_SPACE | _ENDS,
    "php": _ASCII | _ASCII_SPACE | _ENDS,
    "csharp": _ENDS,
    "javascript": _ASCII | {f"\\{letter}": letter for letter in "aehglmqyzACEFGHIJKLMNOQRTUVXYZ"},
}
# To JavaScript, [] matches nothing and [^] anything. Elsewhere a bracket in that place is a member.
_EMPTY_CLASS_ENDS = {"": r"^\x00-\U0010ffff]", "^": r"[^\x00-\U0010ffff]]"}
_WITH_POSIX_CLASSES = {"ruby", "go", "php"}
_WITH_QUOTATIONS = {"java", "go", "php"}
# Inline flags that change no verdict, or that the translation has already heeded.
_IDLE_FLAGS: dict[Runner, str] = {"java": "[Udu]", "go": "U", "php": "[UJXn]", "csharp": "n"}
_JAVA_ASCII_CLASSES = "Alnum|Alpha|Blank|Cntrl|Digit|Graph|Lower|Print|Punct|Space|Upper|XDigit"


def translate(source: str, runner: Runner, flags: str = "") -> str:
    """The pattern, with its flags inline, for `regex.V1`. Raises `re.error` for what Python's runners refuse."""
    if runner == "ruby":
        flags = flags.replace("m", "s") + "m"
    elif runner == "java" and source.lstrip("^").startswith("(?U"):
        flags += "U"
    elif runner in {"php", "csharp"}:
        source = re.sub(r"\(\?'(\w+)'", r"(?P<\1>", source)
        flags = flags.replace("U", "").replace("u", "U")
    elif runner in {"behave", "pytest-bdd"}:
        with warnings.catch_warnings(action="ignore"):
            re.compile(source, re.VERBOSE if "x" in flags else 0)
    inline = "".join(flag for flag in "imsx" if flag in flags)
    return (f"(?{inline})" if inline else "") + "".join(_rewrite(source, runner, flags))


def tokens(source: str) -> list[str]:
    return _TOKEN.findall(source)


def _rewrite(source: str, runner: Runner, flags: str) -> Iterator[str]:
    nests = runner in {"java", "ruby"}
    pending = tokens(source)[::-1]
    depth = 0
    members = ""
    while pending:
        token = pending.pop()
        is_false_posix_class = token.startswith("[:") and not (depth and runner in _WITH_POSIX_CLASSES)
        is_false_quotation = token.startswith(r"\Q") and runner not in _WITH_QUOTATIONS and len(token) > 2
        if is_false_posix_class or is_false_quotation:
            head = 1 if token[0] == "[" else 2
            pending += tokens(token[head:])[::-1]
            token = token[:head]
        if token == "[" and (nests or not depth):
            depth += 1
            members = ""
            yield token
            continue
        if depth and token == "]" and (runner == "javascript" or members not in _EMPTY_CLASS_ENDS):
            depth -= 1
            yield _EMPTY_CLASS_ENDS.get(members, token)
        elif token[0] == "\\":
            yield _escape(token, runner, flags, in_class=depth > 0)
        elif depth:
            is_set_operator = token in "[]|~" or (token == "&" and not nests) or (token == "-" and members[-1:] == "-")
            yield f"\\{token}" if is_set_operator else token
        else:
            yield _outside_class(token, runner, flags)
        members = members[-2:] + token


def _escape(token: str, runner: Runner, flags: str, *, in_class: bool) -> str:
    if runner not in _ESCAPES:
        return token
    if runner == "javascript":
        if token[1] in "pPu" and token.endswith("}") and not {"u", "v"} & set(flags):
            return re.escape(token[1:])
        if token in {r"\b", r"\B"} and not in_class:
            return f"(?a:{token})"
    if runner in _WITH_QUOTATIONS and token.startswith(r"\Q"):
        return re.escape(token[2:].removesuffix(r"\E"))
    if runner == "java" and (posix := re.fullmatch(rf"\\([pP])\{{({_JAVA_ASCII_CLASSES})\}}", token)):
        return f"[{'^' if posix[1] == 'P' else ''}[:{posix[2].lower()}:]&&\\x00-\\x7f]"
    if "U" in flags and token in _ASCII | _ASCII_SPACE:
        return token
    if token[1] in "xu" and token.endswith("}"):
        return f"\\U{token[3:-1]:0>8}"
    if token.startswith(r"\k<"):
        return f"(?P={token[3:-1]})"
    if token[1] == "c" and len(token) == 3:
        return f"\\x{ord(token[2]) % 32:02x}"
    return _ESCAPES[runner].get(token, token)


def _outside_class(token: str, runner: Runner, flags: str) -> str:
    if token[0] == "{":
        # `regex` would read other braces, such as {s} and {d}, as fuzzy matching.
        counts = r"\{[0-9]+,?[0-9]*\}" if runner == "javascript" else r"\{,?[0-9]+,?[0-9]*\}"
        return token if re.fullmatch(counts, token) else f"\\{token}"
    if token == "$" and runner == "javascript" and "m" not in flags:
        return r"\Z"
    if token.startswith("(?") and runner == "ruby":
        return token.replace("m", "s")
    if token.startswith("(?") and runner in _IDLE_FLAGS:
        return re.sub(_IDLE_FLAGS[runner], "", token).replace("(?)", "")
    return token
