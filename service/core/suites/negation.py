"""Tells which wordings of checks say the contrary of each other, as "should contain" and "should not contain" do."""

import re
from functools import lru_cache

HOLE = "\0"
"""Stands in a wording for a value."""

_NEGATIONS = {"not", "no", "never", "nicht", "kein", "keine", "keinen", "pas", "não", "non", "niet", "geen"}
_NEGATIONS |= {"inte", "ikke", "nie", "не"}
_FILLERS = {"do", "does", "did", "a", "an", "any", "the", "longer", "ne", "n", "ein", "eine", "einen"}
_CONTRACTIONS = {"can't": "can not", "cannot": "can not", "won't": "will not", "n't": " not"}
_CONTRARIES = {
    "hidden": "visible",
    "invisible": "visible",
    "disabled": "enabled",
    "absent": "present",
    "unchecked": "checked",
    "invalid": "valid",
    "unavailable": "available",
    "exclude": "include",
    "without": "with",
}
_STEMS = {"has": "have", "matches": "match"}
_PARAMETER = re.compile(r"\{[^{}]*\}|\((?!\?:)[^()]*[*+][^()]*\)")


@lru_cache(maxsize=20_000)
def polarity(wording: str) -> tuple[str, bool]:
    """What a wording speaks of, and whether it denies that. Opposites differ only in the second."""
    text = wording.casefold().replace("’", "'")
    for contraction, words in _CONTRACTIONS.items():
        text = text.replace(contraction, words)
    meaning = []
    is_negative = False
    for word in re.findall(rf"\w+|{HOLE}", text):
        stem = _STEMS.get(word, word).removesuffix("s")
        if word in _NEGATIONS or stem in _CONTRARIES:
            is_negative = not is_negative
        if word not in _NEGATIONS | _FILLERS:
            meaning.append(_CONTRARIES.get(stem, stem))
    return " ".join(meaning), is_negative


def is_negation(text: str) -> bool:
    """Whether the text is "not", "should" or the like, and so no value."""
    return text.strip().casefold() in {"not", "should", "should not", "shouldn't", "is not", "does not"}


def holes_in_pattern(pattern: str) -> str:
    """A simple pattern as a wording. That of an intricate one matches no step, and is of no harm."""
    return _PARAMETER.sub(HOLE, pattern.replace("{string}", '"{}"').removeprefix("^").removesuffix("$"))
