"""The ways in which a value is written, as a regular expression for each of its parts.

Each part takes any escaping, whatever its neighbours took. An escape's own signs may be escaped in turn, as in `%2526`,
`&amp;amp;` and `\\u0026#39;`. Where a part can match more or less text, its longest match comes first.
"""

import base64
import json
import re
from collections.abc import Iterable
from functools import cache
from html.entities import html5
from urllib.parse import quote

SHORTEST_IN_BASE64 = 4
"""The Base64 of fewer bytes than this would be found by chance."""
_SPACES = " \t\r\n\xa0+"
_LETTER_ESCAPES = {"\n": "n", "\r": "r", "\t": "t", "\b": "b", "\f": "f", "\v": "v", "\xa0": "_"}
_PARTS = re.compile(r"""(\\*)(\+*\s[\s+]*|'+|"+|[^\\])|\\+""")
_BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_URL_SAFE = {"+": "-", "/": "_"}
# A run of backslashes is read as a whole, so the part before may have taken this escape's own.
_SHORT_ESCAPE = r"(?:\\++|(?<=\\))(?:u00|x)"
_LINE_BREAK = r"(?:\s|\\[rn]){0,2}"


def escaped_parts(value: str) -> list[str]:
    """The parts of a value in any case. A page may trim it, and may widen or narrow the white space inside it."""
    value = value.strip() or value
    parts = []
    for found in _PARTS.finditer(value):
        backslashes, run = found.groups()
        if not run:
            parts.append(_own_backslashes(len(found[0])))
            continue
        is_space = any(map(str.isspace, run))
        characters = "".join(dict.fromkeys(_SPACES + run)) if is_space else _in_both_cases(run[0])
        one = _character(characters)
        first = _after_backslashes(characters, len(backslashes)) if backslashes else one
        if is_space:
            # A field of one line drops line breaks.
            may_vanish = "\n" in run and not backslashes and found.start()
            parts.append(f"(?:{first}{one}{{0,{len(run) + 32}}}){'?' if may_vanish else ''}")
        elif run[0] in "'\"":
            # YAML, SQL and CSV double a quote. At the value's ends, a second one may as well be the text's own.
            is_inside = found.start() and found.end() < len(value)
            double = _any_of([_in_html_or_percent(characters), run[0]]) if backslashes else one
            parts.append(f"{first}{one}{{{len(run) - 1}}}{double}{{0,{len(run) if is_inside else 0}}}")
        else:
            parts.append(first)
    # This spares most of a text the first part's many ways, and reads a run of backslashes once, from its start.
    first_letters = "".join(text[0] for text in [value, *_misreadings(value[0]), *_SPACES * (value[0] in _SPACES)])
    parts[0] = rf"(?=[{re.escape(first_letters)}%&\\])(?!(?<=\\)\\){parts[0]}"
    return [f"(?i:{part})" for part in parts]


def base64_parts(value: str) -> list[list[str]]:
    """The parts of each Base64 form: of the value and its usual escapings, at each of the three alignments."""
    content = value.encode(errors="surrogateescape")
    contents = {content, quote(content, safe="!'()*").encode(), json.dumps(value)[1:-1].encode()}
    if max(value) <= "\xff":
        contents.add(value.encode("latin-1"))
    long_enough = [content for content in contents if len(content) >= SHORTEST_IN_BASE64]
    return [_aligned(content, offset) for content in long_enough for offset in range(3)]


def _aligned(content: bytes, offset: int) -> list[str]:
    """The digits at both ends share their bits with the neighbours, so each is one of several."""
    lowest, highest = (base64.b64encode(fill * offset + content + fill * 2).decode() for fill in (b"\x00", b"\xff"))
    first, last = offset * 8 // 6, ((offset + len(content)) * 8 - 1) // 6
    digits = [_base64_digit(lowest[place], highest[place]) for place in range(first, last + 1)]
    return [digits[0], *(_LINE_BREAK + digit for digit in digits[1:])]


@cache
def _base64_digit(lowest: str, highest: str) -> str:
    low, high = _BASE64.index(lowest), _BASE64.index(highest)
    digits = "".join(digit for bits, digit in enumerate(_BASE64) if bits & low == low and bits | high == high)
    marks = "".join(mark + safe for mark, safe in _URL_SAFE.items() if mark in digits)
    plain = f"[{re.escape(digits + marks)}]"
    return rf"(?:{plain}|(?=[%&\\])(?i:{_character(marks)}))" if marks else plain


def _in_both_cases(character: str) -> str:
    return "".join(case for case in (character, character.lower(), character.upper()) if len(case) == 1)


def _any_of(patterns: Iterable[str]) -> str:
    return f"(?:{'|'.join(dict.fromkeys(patterns))})"


def _sign(sign: str) -> str:
    """One of the signs that an escape is made of."""
    code = ord(sign)
    return rf"(?:%(?:25)?{code:x}|{_SHORT_ESCAPE}{code:x}|&#(?:0*{code}|x0*{code:x});|{re.escape(sign)})"


_PERCENT = f"(?:%|{_SHORT_ESCAPE}25|&#(?:0*37|x0*25);)(?:25){{0,2}}"
_AMPERSAND = f"{_sign('&')}(?:amp{_sign(';')}){{0,2}}"
_BACKSLASH = r"(?:\\++(?:u005c|x5c)?|%(?:25)?5c|&#(?:0*92|x0*5c);)"


def _character(characters: str) -> str:
    """Any one of these characters, in any spelling."""
    quoted = "" if characters.isalnum() else f"{_BACKSLASH}{{0,8}}"
    escaped = f"{_BACKSLASH}{{1,8}}{_after_a_backslash(characters)}"
    return _any_of([quoted + _in_html_or_percent(characters), escaped, quoted + _as_it_is(characters)])


def _after_backslashes(characters: str, count: int) -> str:
    """A value's own backslashes run into that of the next escape. As one part, they can be read in only one way."""
    ways = [_in_html_or_percent(characters), _after_a_backslash(characters), _as_it_is(characters)]
    return _own_backslashes(count) + _any_of(ways)


def _own_backslashes(count: int) -> str:
    backslash = "\\"
    one = rf"(?:\\++|{_in_html_or_percent(backslash)}){_after_a_backslash(backslash)}?"
    return f"(?:{one}){{1,{count * 4 + 4}}}"


def _in_html_or_percent(characters: str) -> str:
    return _any_of([_in_html(characters), _in_percent(characters)])


def _as_it_is(characters: str) -> str:
    texts = [text for character in characters for text in _misreadings(character)]
    return _any_of(map(re.escape, [*texts, *characters]))


def _misreadings(character: str) -> list[str]:
    """What becomes of a character whose bytes are read in another encoding, or whose capital is two letters."""
    if character.isascii():
        return []
    texts = [_utf8(character).decode(encoding, "replace") for encoding in ("latin-1", "cp1252")]
    if character <= "\xff":
        texts.append(character.encode("latin-1").decode(errors="surrogateescape"))
    return [*texts, character.upper()]


def _in_percent(characters: str) -> str:
    codes = []
    for character in characters:
        codes.append(_PERCENT.join(f"{byte:02x}" for byte in _utf8(character)))
        if not character.isascii():
            codes.append(f"{ord(character):02x}" if character <= "\xff" else _PERCENT.join(_utf16_escapes(character)))
    return _PERCENT + _any_of(codes)


def _in_html(characters: str) -> str:
    numbers = [number for code in map(ord, characters) for number in (f"x0*{code:x}", f"0*{code}")]
    names = [name for character in characters for name in _entity_names().get(character, [])]
    return f"{_AMPERSAND}{_any_of([_sign('#') + _any_of(numbers), *names])}{_sign(';')}?"


def _after_a_backslash(characters: str) -> str:
    """The escapes of JSON, JavaScript, Python, YAML, C and CSS, without their first backslash."""
    escapes = []
    between = f"{_BACKSLASH}{{1,8}}"
    for character in characters:
        code = ord(character)
        escapes.append(f"(?:u0*|x0?){code:x}")
        escapes.append(rf"u(?:\{{|%7b)0*{code:x}(?:\}}|%7d)")
        escapes.append(f"0{{0,5}}{code:x}(?:[ +]|%20)?")
        if code > 0xFFFF:
            escapes.append(between.join(_utf16_escapes(character)))
        if code > 0x7F:
            escapes.append(between.join(f"(?:x{byte:x}|{byte:o})" for byte in _utf8(character)))
        if code <= 0xFF:
            escapes.append(f"0{{0,2}}{code:o}")
    return _any_of([*escapes, *(_LETTER_ESCAPES[it] for it in characters if it in _LETTER_ESCAPES)])


def _utf8(character: str) -> bytes:
    return character.encode(errors="surrogateescape")


def _utf16_escapes(character: str) -> list[str]:
    return [f"u{unit}" for unit in character.encode("utf-16-be", "surrogatepass").hex(" ", 2).split()]


@cache
def _entity_names() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name in sorted(html5, key=len, reverse=True):
        names.setdefault(html5[name], []).append(name.removesuffix(";").lower())
    return names
