import base64
import html
import json
import random
import string
from html.entities import codepoint2name
from urllib.parse import quote, quote_plus

import pytest
import yaml

from wayline.service.core.masking.masks import Masks

SECRET = "Tr0ub4dor&3 x@y/z'Q"
ALPHABET = string.ascii_letters + string.digits + string.punctuation * 2 + "\\%& " * 5 + "éßЖ€😀"


def utf16(character):
    return "".join(f"\\u{unit}" for unit in character.encode("utf-16-be").hex(" ", 2).split())


def percent(character):
    return "".join(f"%{byte:02X}" for byte in character.encode())


CHARACTER_ESCAPES = [
    str,
    percent,
    utf16,
    quote_plus,
    html.escape,
    lambda c: percent(c).lower(),
    lambda c: quote(percent(c)),
    lambda c: json.dumps(c)[1:-1].replace("/", "\\/"),
    lambda c: ascii(c)[1:-1],
    lambda c: repr(c.encode())[2:-1],
    lambda c: f"\\u{{{ord(c):x}}}",
    lambda c: f"\\U{ord(c):08x}",
    lambda c: f"\\{ord(c):x} ",
    lambda c: f"\\{ord(c):06X}",
    lambda c: c if c.isalnum() else f"\\{c}",
    lambda c: f"&#{ord(c):03};",
    lambda c: f"&#X{ord(c):X};",
    lambda c: f"&{codepoint2name[ord(c)]};" if ord(c) in codepoint2name else c,
]
TEXT_ESCAPES = [str, html.escape, quote, quote_plus, lambda text: json.dumps(text)[1:-1].replace("&", "\\u0026")]


def secrets(seed, count):
    chance = random.Random(seed)
    made = ["".join(chance.choices(ALPHABET, k=chance.choice([6, 12, 30]))) for _ in range(count)]
    return chance, [SECRET, *(f"k{value}7" for value in made)]


def test_a_value_is_masked_with_each_character_in_any_escaping_and_then_escaped_again():
    chance, values = secrets(1, 20)
    for value in values:
        masks = Masks([value])
        for _ in range(60):
            written = "".join(chance.choice(CHARACTER_ESCAPES)(character) for character in value)
            written = chance.choice(TEXT_ESCAPES)(written)
            assert masks.apply(f"<{written}>") == "<***>", value


def test_a_value_is_masked_in_base64_at_any_alignment_and_its_neighbours_are_not():
    chance, values = secrets(1, 20)
    for value in [*values, "4711"]:
        masks = Masks([value])
        for before in range(6, 9):
            content = chance.randbytes(before) + value.encode() + chance.randbytes(7)
            for encode in (base64.b64encode, base64.urlsafe_b64encode):
                escape = chance.choice(TEXT_ESCAPES)
                start, mask, end = masks.apply(escape(encode(content).decode())).partition("***")
                assert start == escape(encode(content).decode()[: before * 8 // 6]), value
                assert end == escape(encode(content).decode()[-(-(len(content) - 7) * 8 // 6) :]), value
                assert mask


@pytest.mark.parametrize(
    ("written", "masked"),
    [
        ("Tr0ub4dor&3%20x@y/z'Q", "***"),
        ('{"k":"Tr0ub4dor\\u00263 x@y\\/z\'Q"}', '{"k":"***"}'),
        ("Tr0ub4dor&amp;3 x@y/z&#039;Q", "***"),
        (yaml.dump(SECRET, default_style="'"), "'***'\n"),
        (repr(f'"{SECRET}'), "'\"***'"),
        (SECRET.upper().replace(" ", "\xa0\n "), "***"),
        (base64.b64encode(quote(SECRET, safe="'").encode()).decode().rstrip("="), "***"),
        (base64.encodebytes(b"\0" * 48 + SECRET.encode()).decode(), f"{'A' * 64}***==\n"),
        ("{key: Tr0ub4d…y/z'Q}", "{key: ***…***}"),
        ("Tr0ub4dor&3 x@y/z'R", "Tr0ub4dor&3 x@y/z'R"),
    ],
)
def test_what_real_programs_write_is_masked_and_a_near_miss_is_not(written, masked):
    assert Masks([SECRET]).apply(written) == masked


def test_values_that_overlap_leave_nothing_of_either():
    assert Masks(["tiger-lily", "lily-pond", "tiger"]).apply("a tiger-lily-pond.") == "a ***."


def test_a_cut_never_leaves_the_start_of_a_value():
    text = f"ab {quote(SECRET)} cd"
    cuts = {Masks([SECRET]).apply(text, keep) for keep in range(len(text) + 1)}
    assert cuts == {"", "a", "ab", "ab ", "ab ***", "ab *** ", "ab *** c", "ab *** cd"}


def test_a_long_value_is_masked_and_another_with_its_beginning_is_not():
    token = "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9." + random.Random(1).randbytes(1500).hex()
    assert Masks([token]).apply(f"{token[:-1]}x {token}") == f"{token[:-1]}x ***"


@pytest.mark.parametrize("piece", ["\\", '\\"', "%25", "&amp;", " +", "'", "a"])
def test_a_value_and_a_text_that_repeat_themselves_do_not_take_for_ever(piece):
    """Backtracking over sixty pieces would outlast the test's timeout by years."""
    value = f"{piece * 60}z"
    assert "z" not in Masks([value]).apply(f"{json.dumps(piece)[1:-1] * 1000}.{value}")
