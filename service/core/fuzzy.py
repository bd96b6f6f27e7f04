"""Ranks labels against what a user has typed so far."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz, process

_CLOSE_ENOUGH = 75


def best_matches(typed: str, labels: Sequence[str], limit: int = 200) -> list[int]:
    """The indexes of labels that hold every word, then of near misses, then of those with the letters in order."""
    wanted = typed.casefold().split()
    if not wanted:
        return list(range(len(labels)))[:limit]
    phrase = " ".join(wanted)
    folded = [label.casefold() for label in labels]
    found = [index for index, label in enumerate(folded) if all(word in label for word in wanted)]
    found.sort(
        key=lambda index: (not folded[index].startswith(phrase), phrase not in folded[index], len(folded[index]))
    )
    if len(found) < limit:
        in_order = re.compile("".join(f"[^{letter}]*+{letter}" for letter in map(re.escape, "".join(wanted))))
        spans = [(match.end(), index) for index, label in enumerate(folded) if (match := in_order.match(label))]
        found += _near_misses(wanted, folded) + [index for _, index in sorted(spans)]
    return list(dict.fromkeys(found))[:limit]


def _near_misses(words: list[str], labels: list[str]) -> list[int]:
    """Labels in which every word stands with a typo at most, the closest first."""
    totals = dict.fromkeys(range(len(labels)), 0.0)
    for word in words:
        left = {index: labels[index] for index in totals}
        close = process.extract(word, left, scorer=fuzz.partial_ratio, score_cutoff=_CLOSE_ENOUGH, limit=None)
        totals = {index: totals[index] + score for _, score, index in close}
    return sorted(totals, key=lambda index: (-totals[index], len(labels[index])))
