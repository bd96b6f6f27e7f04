"""Ranks labels against what a user has typed so far."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz, process

_CLOSE_ENOUGH = 75


def best_matches(typed: str, labels: Sequence[str], limit: int = 200) -> list[int]:
    """Indexes: labels that hold every word, then near misses, then those that hold the letters in order."""
    wanted = typed.casefold().split()
    if not wanted:
        return list(range(len(labels)))[:limit]
    phrase, folded = " ".join(wanted), [label.casefold() for label in labels]
    found = [index for index, label in enumerate(folded) if all(word in label for word in wanted)]
    found.sort(
        key=lambda index: (not folded[index].startswith(phrase), phrase not in folded[index], len(folded[index]))
    )
    if len(found) < limit:
        in_order = re.compile("".join(f"[^{it}]*+{it}" for it in map(re.escape, "".join(wanted))))
        spans = [(match.end(), index) for index, label in enumerate(folded) if (match := in_order.match(label))]
        near = process.extract(phrase, folded, scorer=fuzz.partial_ratio, score_cutoff=_CLOSE_ENOUGH, limit=limit)
        found += [index for _, _, index in near] + [index for _, index in sorted(spans)]
    return list(dict.fromkeys(found))[:limit]
