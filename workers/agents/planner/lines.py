"""One step or title, read for its verb and the entities that it names."""

from dataclasses import dataclass
from functools import cache

from wayline.workers.agents.planner.entities import Entities, Entity, object_of
from wayline.workers.agents.planner.verbs import UNKNOWN_VERB, VERBS, Verb, verb_at
from wayline.workers.agents.planner.words import Word, without_values, words_of


@dataclass(frozen=True, eq=False, slots=True)
class Line:
    """The words of a step or a title. Steps that differ only in their example data share one `Line`."""

    text: str
    words: tuple[Word, ...]
    terms: frozenset[str]
    entities: tuple[Entity, ...]
    verb: Verb | None
    verb_stem: str | None
    acts_on: tuple[str, ...]
    acts_on_many: bool

    @property
    def is_first_person(self) -> bool:
        return bool(self.words) and self.words[0].written in {"i", "my", "we"}


class LineReader:
    """Suites repeat their steps, so each wording is read once."""

    def __init__(self, entities: Entities) -> None:
        self._entities = entities
        by_wording = cache(self._read)
        self.read = cache(lambda text: by_wording(without_values(text)))

    def _read(self, text: str) -> Line:
        words = words_of(text)
        at = verb_at(words)
        if at == 0 and tuple(word.noun for word in words[:2]) in self._entities.weight and len(words) > 1:
            at = None  # "Billing address" bills nobody.
        acted_on = object_of(words)
        return Line(
            text,
            words,
            terms=frozenset(word.stem for word in words if word.is_content),
            entities=tuple(self._entities.within(words if at is None else words[at + 1 :])),
            verb=None if at is None else VERBS.get(words[at].stem, UNKNOWN_VERB),
            verb_stem=None if at is None else words[at].stem,
            acts_on=tuple(word.noun for word in acted_on),
            acts_on_many=any(word.noun != word.written for word in acted_on[-1:]),
        )
