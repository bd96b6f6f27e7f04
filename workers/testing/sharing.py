"""Shares scenarios out among the shards of a CI job, and among the executions that run at once.

A journey is never split, because its scenarios share their state.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from wayline.service.core.errors import BadInput
from wayline.workers.testing.local import Batch


@dataclass(frozen=True, slots=True)
class Shard:
    number: int
    """The shard's number, from 1."""
    total: int

    def __str__(self) -> str:
        return f"{self.number}/{self.total}"


def read_shard(text: str) -> Shard:
    found = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise BadInput(f"--shard is {text!r}, but it takes a number from 1 and the count of shards, such as 2/4")
    return Shard(int(found[1]), int(found[2]))


def batches_of(shard: Shard, batches: Sequence[Batch]) -> list[Batch]:
    """The shard's part. Scenarios and whole journeys are dealt to the shards in turn."""
    is_ours = (turn % shard.total == shard.number - 1 for turn in count())
    dealt = []
    for batch in batches:
        if not batch.journey:
            dealt.append(replace(batch, pickles=[pickle for pickle in batch.pickles if next(is_ours)]))
        elif next(is_ours):
            dealt.append(batch)
    return [batch for batch in dealt if batch.pickles]


def split_for(jobs: int, batches: Sequence[Batch]) -> list[Batch]:
    """The same scenarios, with those that are not a journey's dealt into `jobs` batches."""
    split = []
    for batch in batches:
        hands = 1 if batch.journey else min(jobs, len(batch.pickles))
        split += [replace(batch, pickles=batch.pickles[start::hands]) for start in range(hands)]
    return split
