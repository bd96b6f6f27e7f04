"""The entities that a suite is about, learned from its titles: whatever its scenarios add, edit or view."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import dropwhile, groupby, takewhile

from wayline.workers.agents.planner.verbs import VERBS, verb_at
from wayline.workers.agents.planner.words import DETERMINERS, Word, singular, stems

Entity = tuple[str, ...]
"""A kind of entity, such as an order or a book club, as the words of its name in the singular."""

_MAX_WORDS = 3
_QUALIFIERS = stems(
    "upcoming new existing multiple single simple own current many several first last same other different"
)
_ASPECTS = stems("detail list page information summary validation data tab index screen form management step")


def is_state(word: Word) -> bool:
    """Whether the word names a state, as in "a submitted claim" or "a draft letter"."""
    return word.written == "draft" or (word.stem in VERBS and word.written.endswith(("ed", "aid", "awn")))


def _is_noun(word: Word) -> bool:
    return word.is_content and word.stem not in _QUALIFIERS and not is_state(word)


def phrases(words: Iterable[Word]) -> list[tuple[Word, ...]]:
    """The noun phrases. A book's "details page" is about the book."""
    found = []
    for is_noun, run in groupby(words, _is_noun):
        phrase = list(run)
        while phrase and phrase[-1].stem in _ASPECTS:
            phrase.pop()
        if is_noun and phrase:
            found.append(tuple(phrase))
    return found


def object_of(words: tuple[Word, ...]) -> tuple[Word, ...]:
    """What a title's verb acts on. A title with no verb is its own object."""
    at = verb_at(words)
    after = words if at is None else words[at + 1 :]
    rest = dropwhile(lambda word: word.written in DETERMINERS or word.written in {"for", "about", "at"}, after)
    named = takewhile(lambda word: word.is_content or word.written.endswith(("'s", "’s")), rest)
    return tuple(word for word in named if _is_noun(word))


class Entities:
    def __init__(self, titles: Iterable[tuple[Word, ...]]) -> None:
        verbs: defaultdict[Entity, set[str]] = defaultdict(set)
        spellings: defaultdict[Entity, Counter[tuple[str, str]]] = defaultdict(Counter)
        for title in titles:
            at = verb_at(title)
            acted_on = object_of(title)
            for phrase in phrases(title if at is None else title[at + 1 :]):
                entity = tuple(word.noun for word in phrase)
                spellings[entity][_spelling(phrase, title)] += 1
                verbs[entity].add(title[at].stem if at is not None and phrase == acted_on[: len(phrase)] else "")
        known = {
            entity
            for entity, used in verbs.items()
            if len(entity) <= _MAX_WORDS and (len(used) > 1 or spellings[entity].total() > 2)
        }
        # "Paperback book" is a kind of book, not an entity of its own, unless much is done to it.
        self.weight = {
            entity: len(verbs[entity])
            for entity in known
            if entity[1:] not in known or (len(entity) == 2 and len(verbs[entity]) > 3)
        }
        self.names = {entity: _name(spellings[entity]) for entity in self.weight}

    def within(self, words: Iterable[Word]) -> Iterator[Entity]:
        """The entities named, the longest name winning: "book club" is not also a book."""
        found = tuple(word.noun if word.is_content else "" for word in words)
        start = 0
        while start < len(found):
            names = (found[start : start + size] for size in range(_MAX_WORDS, 0, -1))
            entity = next((name for name in names if name in self.weight), ())
            if entity:
                yield entity
            start += len(entity) or 1


def _spelling(phrase: tuple[Word, ...], title: tuple[Word, ...]) -> tuple[str, str]:
    """The phrase in the singular, and what follows it in a name such as "letter of credit"."""
    *qualifiers, head = (word.written for word in phrase)
    after = title[title.index(phrase[-1]) + 1 :][:2]
    goes_on = len(after) == 2 and after[0].written in {"of", "for"} and after[1].is_content
    return " ".join([*qualifiers, singular(head)]), "".join(f" {word.written}" for word in after if goes_on)


def _name(spellings: Counter[tuple[str, str]]) -> str:
    ((name, ending), _), *others = spellings.most_common()
    return name if others else name + ending
