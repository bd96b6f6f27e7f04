"""Stories told to order, from a one-line intent."""

import math
import re
from collections.abc import Iterator
from itertools import islice

from wayline.workers.agents.planner.cast import Beat, Cast, Story
from wayline.workers.agents.planner.flows import Flows
from wayline.workers.agents.planner.lives import life_of
from wayline.workers.agents.planner.ranking import Index
from wayline.workers.agents.planner.scenes import UNHAPPY, Scene, Suite
from wayline.workers.agents.planner.verbs import SYNONYMS
from wayline.workers.agents.planner.words import terms_of

_BETWEEN_CLAUSES = re.compile(r"(?:[,;.>→]\s|->|\b(?:and|then)\b)", re.IGNORECASE)
_MAX_ANCHORS = 6
_MAX_CLAUSES = 8


class Intent:
    def __init__(self, text: str, suite: Suite) -> None:
        self._suite = suite
        self._index = Index([scene.candidate for scene in suite.scenes])
        self.role, text = _role_in(text, suite)
        self._allows_unhappy = bool(UNHAPPY.search(text))
        self._rarities = {term: self._index.rarity(term) for term in terms_of(text)}
        self.relevance = self._relevance(text)
        clauses = [clause.strip() for clause in _BETWEEN_CLAUSES.split(text) if terms_of(clause)][:_MAX_CLAUSES]
        self._clauses = {clause: self._relevance(self._with_object(clause, clauses)) for clause in clauses}

    def stories(self, cast: Cast) -> Iterator[Story]:
        flows = Flows(cast)
        if len(self._clauses) > 1 and (beats := self._clause_by_clause(cast)):
            yield flows.through(beats)
        for anchor in islice(self._best(cast, self.relevance), _MAX_ANCHORS):
            yield flows.through([Beat(anchor, "This is the closest match for the intent.")])
            if anchor.subject and (story := life_of(cast, anchor.subject, anchor)):
                yield story

    def coverage(self, story: Story) -> float:
        """From 0 to 1: how much of the intent the story's titles say, or failing that its actions."""
        titled = {term for scene in story.scenes for term in scene.title.terms | scene.topic.terms}
        done = {term for scene in story.scenes for line in (*scene.whens, *scene.thens) for term in line.terms}

        def share(term: str) -> float:
            alike = SYNONYMS.get(term, {term})
            return 1 if not titled.isdisjoint(alike) else 0 if done.isdisjoint(alike) else 0.6

        total = math.fsum(self._rarities.values())
        return total and math.fsum(rarity * share(term) for term, rarity in self._rarities.items()) / total

    def _relevance(self, text: str) -> dict[Scene, float]:
        scores = self._index.scores(text)
        best = max(scores.values(), default=1)
        return {self._suite.scenes[position]: score / best for position, score in scores.items()}

    def _with_object(self, clause: str, clauses: list[str]) -> str:
        """In "create and publish an article" and "write an article, then publish it", each verb has the article."""
        if len(terms_of(clause)) > 1:
            return clause
        at = clauses.index(clause)
        nearest = clauses[at::-1] if re.search(r"\b(?:it|them)\b", clause) else clauses[at:]
        line = self._suite.line(clause)
        things = (thing for other in nearest for thing in self._suite.line(other).things[:1])
        thing = next(things, None) if line.verb and not line.things and not line.verb.stage.is_of_a_session else None
        return f"{clause} {self._suite.things.names[thing]}" if thing else clause

    def _best(self, cast: Cast, relevance: dict[Scene, float]) -> list[Scene]:
        scenes = cast.scenes if self._allows_unhappy else cast.happy
        matches = [scene for scene in scenes if relevance.get(scene, 0) > 0.5]
        return sorted(matches, key=lambda scene: -3 * relevance[scene] - cast.appeal(scene))

    def _clause_by_clause(self, cast: Cast) -> list[Beat]:
        beats: list[Beat] = []
        for clause, relevance in self._clauses.items():
            cast.insert(beats, len(beats), self._best(cast, relevance), f"The intent asks for “{clause}”.")
        return beats


def _role_in(text: str, suite: Suite) -> tuple[str | None, str]:
    """The persona that "A librarian lends a book" opens with, and the rest."""
    roles = sorted({role for scene in suite.scenes for role in scene.roles}, key=lambda role: (-len(role), role))
    for role in roles:
        if match := re.match(
            rf"\s*(?:as )?(?:(?:an?|the) )?(?:new )?{re.escape(role)}s?,? (?=\w+s\b|I |can |wants? )",
            text,
            re.IGNORECASE,
        ):
            return role, text[match.end() :]
    return None, text
