"""Text as words that can be compared."""

import re
from functools import lru_cache
from typing import NamedTuple

_VALUE = re.compile(r'"([^"]*)"|“([^”]*)”|(?<!\w)\'([^\']*)\'(?!\w)|<[^<>]*>')
# Chinese and Japanese put no spaces between words, so each character counts as one.
_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]|[^\W\d_]+(?:['’]t\b)?|[,;:(]|['’]s\b")
_PHRASAL = re.compile(r"\b(?:(?:sign|log)(?:s|g?ed|g?ing)?[ -]?(in|out|up|off)(?:to)?|check(?:s|ed|ing)?[ -](out))\b")
_JOINED = {"in": "signin", "out": "signout", "off": "signout", "up": "register"}
_IRREGULAR = {
    "bought": "buy",
    "paid": "pay",
    "sent": "send",
    "made": "make",
    "chose": "choose",
    "chosen": "choose",
    "found": "find",
    "seen": "see",
    "written": "write",
    "withdrawn": "withdraw",
    "people": "person",
    "children": "child",
}


def listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = listed("a an the my its their his her our your this that these those some another any all each every")
_FUNCTION_WORDS = DETERMINERS | listed(
    "i me we you he she it they them there am is are was were be been being has have had having do does did "
    "should can could will would must may able want wants to of in on at by for from with without as into about "
    "after before during when while if then and or but not no so than also only still just which who whose what "
    "where whether via per up out back again already now one two three using based named called 's ’s , ; : ("
)


class Word(NamedTuple):
    stem: str
    noun: str
    """The word in the singular. Unlike the stem, it tells a booking from a book."""
    written: str
    is_content: bool


def stem(word: str) -> str:
    """The word without its inflection. A full stemmer would make "edition" an edit and "publication" public."""
    word = singular(_IRREGULAR.get(word, word))
    word = re.sub(r"(?<=..)ied$", "y", word)
    base = re.sub(r"(?:ing|(?<!e)ed)$", "", word)
    word = base if len(base) > 1 and re.search("[aeiouy]", base) else word
    word = re.sub(r"(?<=..)([b-df-hj-np-rt])\1$", r"\1", word)
    return word.removesuffix("e") if len(word) > 2 and not word.endswith("ee") else word


def singular(word: str) -> str:
    if len(word) < 4 or word.endswith(("ss", "us", "is", "news")):
        return word
    return re.sub(r"(?:(?<=ss)|(?<=x)|(?<=[cs]h)|(?<=tus))es$|s$", "", re.sub(r"(?<=..)ies$", "y", word))


def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


def without_values(text: str) -> str:
    return _VALUE.sub(" ", text)


def values_in(text: str) -> list[str]:
    """The example data of a step: what it quotes."""
    return [value for groups in _VALUE.findall(text) for value in groups if value]


def words_of(text: str) -> tuple[Word, ...]:
    return tuple(map(_word, _WORD.findall(_PHRASAL.sub(_join, text.lower()))))


@lru_cache(maxsize=20_000)
def _word(written: str) -> Word:
    return Word(stem(written), singular(_IRREGULAR.get(written, written)), written, written not in _FUNCTION_WORDS)


def _join(verb: re.Match[str]) -> str:
    """Makes one word of "logs in" and "signs in", and keeps the tense."""
    joined = "checkout" if verb[2] else _JOINED[verb[1]]
    if "ed" in verb[0]:
        return f"{joined}ed"
    if verb[0].startswith(("signs", "logs", "checks")):
        return f"{joined}s"
    return joined


def terms_of(text: str) -> frozenset[str]:
    return frozenset(word.stem for word in words_of(text) if word.is_content)
