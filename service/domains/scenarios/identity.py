"""Decides which scenario in new text is which stored one, so that ids outlast edits, renames and moves."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from uuid import UUID

from rapidfuzz import fuzz

from wayline.service.core.gherkin.model import steps_digest

_NO_STEPS = steps_digest(())
_MOST_COMPARISONS = 10_000
_STILL_THE_SAME = 70


@dataclass(frozen=True, slots=True, eq=False)
class Traits:
    feature_id: UUID
    name: str
    rule: str | None
    steps_digest: str
    text: str


Key = Callable[[Traits], Hashable | None]
_SIGNS: dict[str, Key] = {
    "untouched": lambda scenario: (scenario.feature_id, scenario.rule, scenario.text),
    "retagged": lambda scenario: (scenario.feature_id, scenario.name, scenario.steps_digest),
    "moved": lambda scenario: (scenario.name, scenario.steps_digest),
    "edited": lambda scenario: (scenario.feature_id, scenario.name) if scenario.name else None,
    "renamed": lambda scenario: (
        (scenario.feature_id, scenario.steps_digest) if scenario.steps_digest != _NO_STEPS else None
    ),
    "moved and renamed": lambda scenario: scenario.steps_digest if scenario.steps_digest != _NO_STEPS else None,
    "unnamed and edited": lambda scenario: None if scenario.name else scenario.feature_id,
    "moved and edited": lambda scenario: scenario.name or None,
}


def match(found: Sequence[Traits], live: Sequence[Traits], deleted: Sequence[Traits]) -> dict[Traits, Traits]:
    """The stored scenario that each found one continues. The surest evidence is used first."""
    pairs: dict[Traits, Traits] = {}
    rounds = [
        *((live, sign, 0) for sign in ("untouched", "retagged", "moved", "edited", "renamed")),
        *((deleted, sign, 0) for sign in ("untouched", "retagged", "moved", "edited")),
        (live, "moved and renamed", 0),
        (live, "unnamed and edited", 0),
        (live, "moved and edited", _STILL_THE_SAME),
    ]
    for stored, sign, likeness in rounds:
        key = _SIGNS[sign]
        taken = set(pairs.values())
        candidates = _groups([old for old in stored if old not in taken], key)
        for value, group in _groups([new for new in found if new not in pairs], key).items():
            pairs.update(_closest(group, candidates.get(value, []), likeness))
    return pairs


def _groups(scenarios: Sequence[Traits], key: Key) -> dict[Hashable, list[Traits]]:
    groups = defaultdict(list)
    for scenario in scenarios:
        if (value := key(scenario)) is not None:
            groups[value].append(scenario)
    return groups


def _closest(found: list[Traits], stored: list[Traits], likeness: int) -> Iterator[tuple[Traits, Traits]]:
    """Pairs the most alike first, and equals in their order."""
    if len(found) * len(stored) > _MOST_COMPARISONS or (len(found) == len(stored) == 1 and not likeness):
        yield from zip(found, stored, strict=False)
        return
    scored = [(fuzz.ratio(new.text[:2000], old.text[:2000]), new, old) for new in found for old in stored]
    taken: set[Traits] = set()
    for score, new, old in sorted(scored, key=lambda pair: -pair[0]):
        if score >= likeness and taken.isdisjoint((new, old)):
            taken |= {new, old}
            yield new, old
