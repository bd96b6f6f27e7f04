import pytest

from wayline.service.core.fuzzy import best_matches

LABELS = ["Search in my own words", "Search by name", "Place an order", "Research the order of names"]


@pytest.mark.parametrize(("typed", "first"), [("serch nam", 1), ("order", 2), ("plord", 2), ("OWN search", 0)])
def test_the_closest_label_comes_first(typed, first):
    assert best_matches(typed, LABELS)[0] == first


def test_what_is_typed_is_no_pattern():
    assert best_matches("[^.*", LABELS) == []
