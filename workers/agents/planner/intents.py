"""Stories told to order, from a one-line intent."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from wayline.workers.agents.planner.accounts import account_story
from wayline.workers.agents.planner.cast import Beat, Cast, Story
from wayline.workers.agents.planner.features import as_written
from wayline.workers.agents.planner.flows import Flows
from wayline.workers.agents.planner.lives import life_of
from wayline.workers.agents.planner.meaning import UNHAPPY
from wayline.workers.agents.planner.ranking import Index
from wayline.workers.agents.planner.scenes import Scene
from wayline.workers.agents.planner.suite import Suite
from wayline.workers.agents.planner.verbs import VERBS, Stage, Verb, alike
from wayline.workers.agents.planner.words import stem, terms_of, words_of

_BETWEEN_CLAUSES = re.compile(r"[,;.]\s|->|→|\b(?:and|then)\b")
_FILLER = re.compile(r"\b(?:manag(?:e|es|ing)|handl(?:e|es|ing)|journey|flow|happy path|end.to.end|own)\b")
_SET_UP = re.compile(r"\bset(?:s|ting)? ?up\b")
_MATCH = "This is the closest match for the intent."
_MAX_ANCHORS = 5
_MAX_CLAUSES = 8
_MAX_LENGTH = 500


@dataclass(frozen=True, slots=True)
class _Ask:
    """The intent, or one clause of it."""

    text: str
    verb: Verb | None
    nouns: frozenset[str]
    relevance: dict[Scene, float]

    def met_by(self, scene: Scene) -> float:
        """From 0 to 1: whether the scenario does this verb, and does it to the right thing."""
        if not self.verb:
            return 0
        verbs = {VERBS.get(term) for term in alike(stem(self.verb.base))} - {None}
        is_like = scene.is_direct and scene.stage is self.verb.stage and scene.stage is not Stage.CHANGE
        if not is_like and verbs.isdisjoint({scene.verb, scene.topic.verb if scene.stage <= Stage.CHANGE else None}):
            return float(not alike(stem(self.verb.base)).isdisjoint(scene.title.acts_on))
        if scene.stage.moves_on or not self.nouns:
            return 1
        acted_on = terms_of(" ".join((scene.title if is_like or scene.title.verb in verbs else scene.topic).acts_on))
        named = self.nouns & (scene.title.terms | scene.topic.terms) if acted_on & self.nouns else ()
        return (len(named) / len(self.nouns)) ** 2


class Intent:
    def __init__(self, text: str, suite: Suite) -> None:
        self._suite = suite
        self._index = Index([scene.candidate for scene in suite.scenes])
        self._role, text = _role_in(text[:_MAX_LENGTH].lower(), suite)
        text = _SET_UP.sub("create", _FILLER.sub("", text))
        self._allows_unhappy = bool(UNHAPPY.search(text))
        self._whole = self._ask(text, text)
        self.relevance = self._whole.relevance
        clauses = _clauses(text)
        self._clauses = [self._ask(clause, self._with_object(clause, clauses)) for clause in clauses]
        self._nouns = frozenset(noun for clause in self._clauses for noun in clause.nouns)
        # The square root keeps one rare word from outweighing all the others.
        self._weights = {term: math.sqrt(self._index.rarity(term)) for term in terms_of(text)}
        # A verb is never rare, yet says as much as any noun.
        heaviest = max(self._weights.values(), default=0)
        self._weights |= {
            term: heaviest for term, weight in self._weights.items() if weight and term not in self._nouns
        }

    def stories(self, cast: Cast) -> Iterator[Story | None]:
        if not any(scene in self.relevance for scene in cast.scenes):
            return
        flows = Flows(cast)
        if len(self._clauses) > 1 and (beats := self._clause_by_clause(cast)):
            yield flows.through(beats)
        for anchor in self._best(cast, self._whole)[:_MAX_ANCHORS]:
            yield flows.through([Beat(anchor, _MATCH)])
            yield as_written(cast, anchor, _MATCH)
            if anchor.subject and (self._names(anchor.subject) or anchor.is_direct):
                yield life_of(cast, anchor.subject, anchor)
        yield from (life_of(cast, thing) for thing in cast.about if thing and self._names(thing))
        yield account_story(cast)

    def coverage(self, story: Story) -> float:
        """From 0 to 1: how much of the intent the story says."""
        titled = {term for scene in story.scenes for term in scene.title.terms | scene.topic.terms}
        said = {term for scene in story.scenes for line in (*scene.whens, *scene.thens) for term in line.terms}
        shares = {term: 1 if alike(term) & titled else 0.6 * (term in said) for term in self._weights}
        for clause in self._clauses:
            if clause.verb:
                shares[stem(clause.verb.base)] = max(map(clause.met_by, story.scenes))
        total = math.fsum(self._weights.values())
        return total and math.fsum(weight * shares[term] for term, weight in self._weights.items()) / total

    def focus(self, story: Story) -> float:
        """How much of the story is what was asked for, and whether it is told of the persona named."""
        on_topic = sum(_says(scene, self._nouns) for scene in story.scenes) / len(story.beats)
        closest = max(self.relevance.get(scene, 0) for scene in story.scenes)
        return 2 * on_topic + closest + 1.5 * (self._role is not None and story.cast.role == self._role)

    def _names(self, thing: tuple[str, ...]) -> bool:
        return not self._nouns.isdisjoint(terms_of(" ".join(thing)))

    def _ask(self, text: str, query: str) -> _Ask:
        scores = self._index.scores(query)
        best = max(scores.values(), default=1)
        relevance = {self._suite.scenes[position]: score / best for position, score in scores.items()}
        verb = _verb_of(text)
        return _Ask(text, verb, terms_of(query) - {stem(verb.base) if verb else ""}, relevance)

    def _with_object(self, clause: str, clauses: list[str]) -> str:
        """In "create and publish an article" and "write an article, then publish it", each verb has the article."""
        verb = _verb_of(clause)
        if len(terms_of(clause)) > 1 or not verb or verb.stage.is_of_a_session:
            return clause
        at = clauses.index(clause)
        nearest = clauses[at::-1] if re.search(r"\b(?:it|them)\b", clause) else clauses[at:]
        things = (thing for other in nearest for thing in self._suite.line(other).things)
        return " ".join([clause, *next(things, ())])

    def _best(self, cast: Cast, ask: _Ask) -> list[Scene]:
        def fit(scene: Scene) -> float:
            match = 2 * ask.relevance[scene] + ask.met_by(scene) + self.relevance.get(scene, 0) / 2
            return match + scene.plainness + 0.7 * (self._role in scene.roles)

        scenes = cast.scenes if self._allows_unhappy else cast.happy
        return sorted((scene for scene in scenes if ask.relevance.get(scene, 0) > 0.35), key=fit, reverse=True)

    def _clause_by_clause(self, cast: Cast) -> list[Beat]:
        beats: list[Beat] = []
        for clause in self._clauses:
            options = (scene for scene in self._best(cast, clause) if not clause.verb or clause.met_by(scene))
            cast.insert(beats, len(beats), options, f"The intent asks for “{clause.text}”.")
        return beats


def _says(scene: Scene, terms: frozenset[str]) -> bool:
    return not terms.isdisjoint(scene.title.terms | scene.topic.terms)


def _verb_of(clause: str) -> Verb | None:
    return next((VERBS.get(word.stem) for word in words_of(clause) if word.is_content), None)


def _clauses(text: str) -> list[str]:
    """In the order that they happen: whoever pays with a voucher has the voucher first."""
    clauses = []
    for clause in _BETWEEN_CLAUSES.split(text):
        verb = _verb_of(clause)
        deed, *means = re.split(r"\b(?:with|using)\b", clause, maxsplit=1) if verb and verb.stage.moves_on else [clause]
        clauses += [*(f"use{each}" for each in means), deed]
    return [clause.strip() for clause in clauses if terms_of(clause)][:_MAX_CLAUSES]


def _role_in(text: str, suite: Suite) -> tuple[str | None, str]:
    """The persona that "a librarian lends a book" opens with, and the rest."""
    roles = sorted({role for scene in suite.scenes for role in scene.roles}, key=lambda role: (-len(role), role))
    for role in roles:
        opening = rf"\s*(?:as )?(?:(?:an?|the) )?(?:new )?{re.escape(role.lower())}s?,? (\w+)"
        if (match := re.match(opening, text)) and (_verb_of(match[1]) or not terms_of(match[1])):
            return role, text[match.start(1) :]
    return None, text
