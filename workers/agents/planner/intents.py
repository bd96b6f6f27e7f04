"""Stories that match a one-line intent."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from wayline.workers.agents.planner.accounts import account_story
from wayline.workers.agents.planner.features import as_written
from wayline.workers.agents.planner.flows import Flows
from wayline.workers.agents.planner.lifecycles import lifecycle_of
from wayline.workers.agents.planner.meaning import UNHAPPY
from wayline.workers.agents.planner.pools import ScenarioPool, Story, StoryStep
from wayline.workers.agents.planner.ranking import Index
from wayline.workers.agents.planner.scenarios import ParsedScenario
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
class _Clause:
    """The intent, or one clause of it."""

    text: str
    verb: Verb | None
    nouns: frozenset[str]
    relevance: dict[ParsedScenario, float]

    def met_by(self, scenario: ParsedScenario) -> float:
        """From 0 to 1: whether the scenario does this verb, and does it to the right entity."""
        if not self.verb:
            return 0
        verbs = {VERBS.get(term) for term in alike(stem(self.verb.base))} - {None}
        is_like = scenario.is_direct and scenario.stage is self.verb.stage and scenario.stage is not Stage.CHANGE
        if not is_like and verbs.isdisjoint(
            {scenario.verb, scenario.topic.verb if scenario.stage <= Stage.CHANGE else None}
        ):
            return float(not alike(stem(self.verb.base)).isdisjoint(scenario.title.acts_on))
        if scenario.stage.moves_on or not self.nouns:
            return 1
        heading = scenario.title if is_like or scenario.title.verb in verbs else scenario.topic
        acted_on = terms_of(" ".join(heading.acts_on))
        named = self.nouns & (scenario.title.terms | scenario.topic.terms) if acted_on & self.nouns else ()
        return (len(named) / len(self.nouns)) ** 2


class Intent:
    def __init__(self, text: str, suite: Suite) -> None:
        self._suite = suite
        self._index = Index([scenario.candidate for scenario in suite.scenarios])
        self._role, text = _role_in(text[:_MAX_LENGTH].lower(), suite)
        text = _SET_UP.sub("create", _FILLER.sub("", text))
        self._allows_unhappy = bool(UNHAPPY.search(text))
        self._whole = self._clause(text, text)
        self.relevance = self._whole.relevance
        clauses = _clauses(text)
        self._clauses = [self._clause(clause, self._with_object(clause, clauses)) for clause in clauses]
        self._nouns = frozenset(noun for clause in self._clauses for noun in clause.nouns)
        # The square root keeps one rare word from outweighing all the others.
        self._weights = {term: math.sqrt(self._index.rarity(term)) for term in terms_of(text)}
        # A verb is never rare, yet says as much as any noun.
        heaviest = max(self._weights.values(), default=0)
        self._weights |= {
            term: heaviest for term, weight in self._weights.items() if weight and term not in self._nouns
        }

    def stories(self, pool: ScenarioPool) -> Iterator[Story | None]:
        if not any(scenario in self.relevance for scenario in pool.scenarios):
            return
        flows = Flows(pool)
        if len(self._clauses) > 1 and (steps := self._clause_by_clause(pool)):
            yield flows.through(steps)
        for anchor in self._best(pool, self._whole)[:_MAX_ANCHORS]:
            yield flows.through([StoryStep(anchor, _MATCH)])
            yield as_written(pool, anchor, _MATCH)
            if anchor.subject and (self._names(anchor.subject) or anchor.is_direct):
                yield lifecycle_of(pool, anchor.subject, anchor)
        yield from (lifecycle_of(pool, entity) for entity in pool.about if entity and self._names(entity))
        yield account_story(pool)

    def coverage(self, story: Story) -> float:
        """From 0 to 1: how much of the intent the story says."""
        titled = {term for scenario in story.scenarios for term in scenario.title.terms | scenario.topic.terms}
        said = {
            term for scenario in story.scenarios for line in (*scenario.whens, *scenario.thens) for term in line.terms
        }
        shares = {term: 1 if alike(term) & titled else 0.6 * (term in said) for term in self._weights}
        for clause in self._clauses:
            if clause.verb:
                shares[stem(clause.verb.base)] = max(map(clause.met_by, story.scenarios))
        total = math.fsum(self._weights.values())
        return total and math.fsum(weight * shares[term] for term, weight in self._weights.items()) / total

    def focus(self, story: Story) -> float:
        """How much of the story is what was asked for, and whether it is told of the persona named."""
        on_topic = sum(_says(scenario, self._nouns) for scenario in story.scenarios) / len(story.steps)
        closest = max(self.relevance.get(scenario, 0) for scenario in story.scenarios)
        return 2 * on_topic + closest + 1.5 * (self._role is not None and story.pool.role == self._role)

    def _names(self, entity: tuple[str, ...]) -> bool:
        return not self._nouns.isdisjoint(terms_of(" ".join(entity)))

    def _clause(self, text: str, query: str) -> _Clause:
        scores = self._index.scores(query)
        best = max(scores.values(), default=1)
        relevance = {self._suite.scenarios[position]: score / best for position, score in scores.items()}
        verb = _verb_of(text)
        return _Clause(text, verb, terms_of(query) - {stem(verb.base) if verb else ""}, relevance)

    def _with_object(self, clause: str, clauses: list[str]) -> str:
        """The clause with its implied object: in "create and publish an article", both verbs have the article."""
        verb = _verb_of(clause)
        if len(terms_of(clause)) > 1 or not verb or verb.stage.is_of_a_session:
            return clause
        at = clauses.index(clause)
        nearest = clauses[at::-1] if re.search(r"\b(?:it|them)\b", clause) else clauses[at:]
        entities = (entity for other in nearest for entity in self._suite.line(other).entities)
        return " ".join([clause, *next(entities, ())])

    def _best(self, pool: ScenarioPool, clause: _Clause) -> list[ParsedScenario]:
        def fit(scenario: ParsedScenario) -> float:
            match = 2 * clause.relevance[scenario] + clause.met_by(scenario) + self.relevance.get(scenario, 0) / 2
            return match + scenario.plainness + 0.7 * (self._role in scenario.roles)

        scenarios = pool.scenarios if self._allows_unhappy else pool.happy
        return sorted(
            (scenario for scenario in scenarios if clause.relevance.get(scenario, 0) > 0.35), key=fit, reverse=True
        )

    def _clause_by_clause(self, pool: ScenarioPool) -> list[StoryStep]:
        steps: list[StoryStep] = []
        for clause in self._clauses:
            options = (scenario for scenario in self._best(pool, clause) if not clause.verb or clause.met_by(scenario))
            pool.insert(steps, len(steps), options, f"The intent asks for “{clause.text}”.")
        return steps


def _says(scenario: ParsedScenario, terms: frozenset[str]) -> bool:
    return not terms.isdisjoint(scenario.title.terms | scenario.topic.terms)


def _verb_of(clause: str) -> Verb | None:
    return next((VERBS.get(word.stem) for word in words_of(clause) if word.is_content), None)


def _clauses(text: str) -> list[str]:
    """The intent's clauses in the order that they happen: whoever pays with a voucher has the voucher first."""
    clauses = []
    for clause in _BETWEEN_CLAUSES.split(text):
        verb = _verb_of(clause)
        if verb and verb.stage.moves_on:
            action, *means = re.split(r"\b(?:with|using)\b", clause, maxsplit=1)
            clauses += [f"use{tool}" for tool in means]
            clauses.append(action)
        else:
            clauses.append(clause)
    return [clause.strip() for clause in clauses if terms_of(clause)][:_MAX_CLAUSES]


def _role_in(text: str, suite: Suite) -> tuple[str | None, str]:
    """The persona that "a librarian lends a book" opens with, and the rest."""
    roles = sorted(
        {role for scenario in suite.scenarios for role in scenario.roles}, key=lambda role: (-len(role), role)
    )
    for role in roles:
        opening = rf"\s*(?:as )?(?:(?:an?|the) )?(?:new )?{re.escape(role.lower())}s?,? (\w+)"
        if (match := re.match(opening, text)) and (_verb_of(match[1]) or not terms_of(match[1])):
            return role, text[match.start(1) :]
    return None, text
