"""Finds scenarios by the words of an intent, with BM25 over names, tags and steps."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from wayline.workers.agents.planner.model import Candidate, Id
from wayline.workers.agents.planner.verbs import alike
from wayline.workers.agents.planner.words import terms_of

_SATURATION = 2.0
_LENGTH_EFFECT = 0.6
_SYNONYM_WORTH = 0.6


class Index:
    def __init__(self, candidates: Sequence[Candidate[Id]]) -> None:
        terms = cache(terms_of)
        self._documents: list[dict[str, float]] = []
        for candidate in candidates:
            scenario = candidate.scenario
            fields = [
                *((step.text, 0.2) for steps in scenario.backgrounds for step in steps),
                *((step.text, 0.5 if step.kind == "given" else 1) for step in scenario.steps),
                (" ".join([candidate.path.removesuffix(".feature"), scenario.rule or "", *scenario.tag_names]), 1),
            ]
            weights: dict[str, float] = {}
            for text, weight in fields:
                for term in terms(text):
                    weights[term] = max(weight, weights.get(term, 0))
            for text, weight in ((candidate.feature_name, 2), (scenario.name, 3)):
                for term in terms(text):
                    weights[term] = weights.get(term, 0) + weight
            self._documents.append(weights)
        self._lengths = [math.fsum(document.values()) for document in self._documents]

    def rarity(self, term: str) -> float:
        """The term's inverse document frequency, or 0 for a word that the suite does not use."""
        synonyms = alike(term)
        count = sum(not document.keys().isdisjoint(synonyms) for document in self._documents)
        return count and math.log(1 + (len(self._documents) - count + 0.5) / (count + 0.5))

    def scores(self, query: str) -> dict[int, float]:
        """Each candidate's score by its position, best first. Those that share no word with the query are left out."""
        scores: defaultdict[int, float] = defaultdict(float)
        average = math.fsum(self._lengths) / (len(self._lengths) or 1)
        for term in sorted(terms_of(query)):
            rarity, synonyms = self.rarity(term), alike(term)
            for position, document in enumerate(self._documents if rarity else ()):
                synonym_weights = [_SYNONYM_WORTH * document.get(synonym, 0) for synonym in synonyms]
                weight = max([document.get(term, 0), *synonym_weights])
                if weight:
                    length = 1 - _LENGTH_EFFECT + _LENGTH_EFFECT * self._lengths[position] / average
                    scores[position] += rarity * weight / (weight + _SATURATION * length)
        return dict(sorted(scores.items(), key=lambda item: (-item[1], item[0])))


def search(candidates: Sequence[Candidate[Id]], query: str, limit: int = 50) -> list[Candidate[Id]]:
    """The candidates that match the query, best first."""
    return [candidates[position] for position in Index(candidates).scores(query)][:limit]
