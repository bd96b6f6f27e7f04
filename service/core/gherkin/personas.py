"""Who a feature is for: the role in its user story, or else the one that its steps sign in as."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from wayline.service.core.gherkin.model import Feature, Step

_MAX_WORDS = 5
_MAX_LINE = 300


@dataclass(frozen=True, slots=True)
class _Story:
    """How one language words a user story. Each field is a list of alternatives in a regular expression."""

    opening: str
    articles: str
    joiners: str
    endings: str
    """Words at which the role's name is over."""


_STORIES = {
    "en": _Story(
        r"as(?! (?:of|well|soon|long|far|such|per|if|though|part|much|many|it|we|i|you|they|there|this|\w+ed)\b)",
        "an?|the",
        "or|and",
        r"i|we|who|whose|that|which|with|without|in|on|at|from|for|by|to|so|when|called|named|using|"
        r"\w+ing (?:an?|the|my|to|for|on|in|at|with)|\w+ed (?:in|to|by|with|on|at|as)",
    ),
    "fr": _Story("en tant qu(?:e|')", "une?|l[ea]|l'", "ou|et", "je|j'|nous|qui|avec|sans|sur|afin|pour|connectée?"),
    "de": _Story("als", "eine?|der|die", "oder|und", "möchte|will|kann|muss|brauche|ich|mit|ohne|der|die|des|im|um"),
    "es": _Story("como", "una?|el|la", "o|u|y", "yo|quiero|necesito|deseo|puedo|me|que|con|sin|en|para"),
    "pt": _Story("(?:eu,? )?(?:como|sendo|enquanto)", "uma?|o|a", "ou|e", "eu|quero|gostaria|posso|que|com|sem|para"),
    "it": _Story("come|in qualità di", "un[oa]?|un'|il|l[oa]|l'", "o|e", "io|voglio|vorrei|posso|che|con|senza|per"),
    "nl": _Story("als", "een|de|het", "of|en", "wil|kan|moet|ik|die|dat|met|zonder|van|zodat"),
    "sv": _Story("som", "en|ett", "eller|och", "vill|kan|jag|som|med|utan|för"),
    "da": _Story("som", "en|et", "eller|og", "vil|ønsker|kan|jeg|som|der|med|uden|for"),
    "no": _Story("som", "en|et|ei", "eller|og", "vil|ønsker|kan|jeg|som|med|uten|for"),
    "pl": _Story("jako", "", "lub|albo|i", "chcę|chciał\\w+|mogę|któr\\w+|z|aby|żeby"),
    "cs": _Story("jako", "", "nebo|a", "chci|potřebuji|mohu|kter\\w+|s|abych"),
    "ru": _Story("(?:я,? )?как|в качестве", "", "или|и", "я|хочу|могу|котор\\w+|с|чтобы"),
    "uk": _Story("(?:я,? )?як", "", "або|чи|і|та", "я|хочу|можу|який|яка|з|щоб"),
    "id": _Story("sebagai", "seorang", "atau|dan", "saya|aku|ingin|yang|dengan|agar"),
}
# These put no space around the role, or name it before the marker.
_ENCLOSED = {
    "ja": re.compile(r"^(?:私は、?)?(.+?)として"),
    "zh": re.compile(r"(?:作[为為]|身[为為])\s*(?:一[个個名位])?([^，,。我]+)"),
    "ko": re.compile(r"^(?:나는 )?(.+?)으?로서"),
    "tr": re.compile(r"^(?:bir )?(.+?) olarak\b", re.IGNORECASE),
}
_QUOTED = re.compile(r'"[^"]*"|<[^>]*>')
_PUNCTUATION = re.compile(r"[,;:(!?]|\.(?!\w)| [-–—] ")
_SIGNED_STATE = re.compile(r"\b(?:(?:not )?(?:logged|signed)[ -](?:in|out|on)|authenticated) +(?=\w)", re.IGNORECASE)
_IN_A_STEP = re.compile(
    r"(?:I(?: am|'m) (?=an? |the )|(?:I(?: am|'m| have)? )?"
    r"(?:(?:log|sign)(?:ged|ed)?[ -]?(?:in|on)|authenticated?) as (?=an? |the |\"|\w+$))(.+)",
    re.IGNORECASE,
)
_NOBODY = {"someone", "result", "consequence", "rule", "follows", "usual", "always", "before", "above", "example"}
_SAME_ROLE = {"admin": "administrator", "admin user": "administrator"}


def personas_of(feature: Feature) -> list[str]:
    """The feature's personas, each once, in the order named."""
    told = [name for line in feature.description.splitlines() for name in _in_story(line, feature.language)]
    if told:
        return list(dict.fromkeys(told))
    backgrounds = dict.fromkeys(steps for scenario in feature.scenarios for steps in scenario.backgrounds)
    blocks = [*backgrounds, *(scenario.steps for scenario in feature.scenarios)]
    return personas_in_steps(step for steps in blocks for step in steps)


def personas_in_steps(steps: Iterable[Step]) -> list[str]:
    """The roles that English steps take on, as in "I am a writer" and "I sign in as an administrator"."""
    matches = (_IN_A_STEP.match(step.text[:_MAX_LINE]) for step in steps if step.kind != "then")
    return list(dict.fromkeys(name for match in matches if match for name in _names(match[1], _STORIES["en"])))


def persona_name(role: str) -> str:
    """The one spelling of a role: "store Owner" and "Store owner" are the same persona. Acronyms stay."""
    name = " ".join(word if word.isupper() and len(word) <= 4 else word.lower() for word in role.split())
    name = _SAME_ROLE.get(name.lower(), name)
    return name[:1].upper() + name[1:]


def _in_story(line: str, language: str) -> Iterator[str]:
    line = line.strip(" \t-*>")[:_MAX_LINE].replace("*", "").replace("’", "'")
    language = language.partition("-")[0]
    if (enclosed := _ENCLOSED.get(language)) and (match := enclosed.search(line)):
        yield persona_name(match[1])
        return
    # Teams often write the story in English above steps in their own language.
    for story in (_STORIES[code] for code in dict.fromkeys((language, "en")) if code in _STORIES):
        if match := _opening(story).search(line):
            yield from _names(line[match.end() :], story)
            return


@cache
def _opening(story: _Story) -> re.Pattern[str]:
    """Matches "as a" at the start of a line or a clause. After "In order to …" it counts only where "I" follows."""
    opening = rf"(?:{story.opening})(?:(?<=')|\s+)"
    return re.compile(rf"(?:^|[,.;:]\s+(?=.* (?:{story.endings})\b)){opening}|\s(?=as an? .* I )as ", re.IGNORECASE)


def _names(phrase: str, story: _Story) -> Iterator[str]:
    phrase = _SIGNED_STATE.sub("", _QUOTED.sub("", phrase))
    phrase = re.split(rf"\s(?:{story.endings})(?:(?<=')|(?![\w-]))", phrase, maxsplit=1, flags=re.IGNORECASE)[0]
    joiner = rf"\s*/\s*|,?\s+(?:{story.joiners})\s+"
    *listed, last = re.split(joiner, phrase, flags=re.IGNORECASE)
    for part in [*(role for roles in listed for role in roles.split(",")), last]:
        role = _PUNCTUATION.split(part)[0].strip()
        role = re.sub(rf"^(?:as\s+)?(?:{story.articles})(?:(?<=')|\s+|$)", "", role, flags=re.IGNORECASE)
        if role[:1].isalpha() and len(role.split()) <= _MAX_WORDS and role.lower() not in _NOBODY:
            yield persona_name(role)
