from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from wayline.tui.widgets.tail import rows_of


def test_a_line_breaks_between_words_and_only_a_word_wider_than_a_row_is_cut():
    assert rows_of("  the basket holds two books", 12) == ["  the basket", "holds two ", "books"]
    assert rows_of("see http://shop.test/basket", 12) == ["see ", "http://shop.", "test/basket"]


@given(st.lists(st.text("ab買é", min_size=1, max_size=5), min_size=1), st.integers(10, 40))
def test_rows_fit_and_hold_every_word_whole(words, width):
    rows = rows_of(" ".join(words), width)
    assert [word for row in rows for word in row.split()] == words
    assert max(map(cell_len, rows)) <= width
