import re

import pytest

from tests.fixtures.pseudo_terminal import on_a_terminal
from tests.fixtures.terminal import terminal

PLAIN = {0, 1, 2, 3, 4, 7, 22, 23, 24, 27, 39, 49}
SIXTEEN = {*range(30, 38), *range(40, 48), *range(90, 98), *range(100, 108)}


def codes_in(printed):
    return {int(code or 0) for style in re.findall(r"\x1b\[([\d;]*)m", printed) for code in style.split(";")}


@pytest.mark.parametrize(
    ("settings", "coloured"),
    [({"TERM": "xterm", "COLORTERM": ""}, True), ({"TERM": "xterm-256color", "NO_COLOR": "1"}, False)],
    ids=["16 colours", "NO_COLOR"],
)
def test_the_real_process_keeps_to_the_terminals_colours_and_reverses_the_selected_row(library, settings, coloured):
    library.journey("Join", name="Become a member")
    printed = on_a_terminal(library.cli, "tui", quit_at="Become a member", **settings)
    assert codes_in(printed) <= PLAIN | SIXTEEN
    assert bool(codes_in(printed) & SIXTEEN) == coloured
    assert 7 in codes_in(re.findall(r"(\x1b\[[\d;]*m)Become a member", printed)[0])


async def test_a_chosen_theme_shows_at_once_and_at_the_next_start(project, monkeypatch):
    monkeypatch.setenv("WAYLINE_HOME", project.cli.settings["WAYLINE_HOME"])
    async with terminal(project) as tui:
        await tui.sees("No journeys yet")
        assert "#fcfcfc" not in tui.app.export_screenshot()
        await tui.palette("Theme")
        await tui.answer("light")
        await tui.until(lambda: "#fcfcfc" in tui.app.export_screenshot())
    printed = on_a_terminal(project.cli, "tui", quit_at="No journeys yet", TERM="xterm", COLORTERM="truecolor")
    assert "48;2;252;252;252" in printed
