import random

import pytest

from wayline.service.core.project.merge import first_clash, merge

BASE = b"a\nb\nc\nd\ne\n"


@pytest.mark.parametrize(
    ("mine", "theirs", "merged"),
    [
        (b"A\nb\nc\nd\ne\n", b"a\nb\nc\nd\nE\n", b"A\nb\nc\nd\nE\n"),
        (b"a\nc\nd\ne\n", b"a\nb\nc\nd\ne\nf", b"a\nc\nd\ne\nf"),
        (b"a\nB\nc\nd\ne\n", b"a\nB\nc\nD\ne\n", b"a\nB\nc\nD\ne\n"),
        (b"a\nb\nc\nd\nx", b"a\nb\nc\nd\ny", b"a\nb\nc\nd\n<<<<<<< yours\nx\n=======\ny\n>>>>>>> theirs\n"),
        (b"a\nc\nd\ne\n", b"a\nB\nc\nd\ne\n", b"a\n<<<<<<< yours\n=======\nB\n>>>>>>> theirs\nc\nd\ne\n"),
        (b"x\n" + BASE, b"y\n" + BASE, b"<<<<<<< yours\nx\n=======\ny\n>>>>>>> theirs\n" + BASE),
    ],
    ids=["apart", "removal and addition", "alike", "no final newline", "removed and changed", "added at one place"],
)
def test_changes_are_joined_or_marked(mine, theirs, merged):
    assert merge(BASE, mine, theirs) == merged


def test_no_line_that_either_side_wrote_is_lost():
    chance, clashes = random.Random(1), set()
    base = [b"line %d\r\n" % n for n in range(12)]

    def edited(who):
        ways = ([[it], [], [who + it], [it, who + it]] for it in base)
        return [line for way in ways for line in chance.choices(way, weights=(20, 1, 1, 1))[0]]

    for _ in range(300):
        mine, theirs = edited(b"my "), edited(b"their ")
        merged = merge(*map(b"".join, (base, mine, theirs)))
        kept, written = set(mine) & set(theirs), {*mine, *theirs} - set(base)
        found = merged.splitlines(keepends=True)
        assert kept | written <= set(found)
        clashes.add(clash := bool(first_clash(merged)))
        assert clash or sorted(found) == sorted(kept | written)
    assert clashes == {True, False}
