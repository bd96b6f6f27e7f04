import asyncio
from dataclasses import replace
from pathlib import Path

from tests.fixtures.project import LIBRARY
from tests.fixtures.terminal import terminal
from wayline.tui.key_table import key_table


async def test_an_empty_view_names_the_key_that_fills_it(project):
    async with terminal(project, "jobs", greeting="The shop is open") as tui:
        await tui.sees("● live", "No job has run yet", "The shop is open")
        await tui.press("/", *"zz")
        await tui.sees("Nothing matches")
        await tui.misses("The shop is open")
        await tui.press("escape", "?")
        await tui.sees("Retry the job")


async def test_a_refused_token_gives_one_screen_with_the_remedy(project):
    async with terminal(replace(project, token="wl_unknown")) as tui:
        await tui.sees("does not know this token", "WAYLINE_TOKEN")
        assert "Journeys" not in tui.text


async def test_it_waits_for_an_absent_service_and_catches_up_after_losing_it(own_deployment, tmp_path):
    service = own_deployment.serve()
    project = own_deployment.new_project(tmp_path / "copy")
    project.push(LIBRARY)
    service.kill()
    service.wait()
    async with terminal(project) as tui:
        await tui.sees("The service does not answer", "wayline up", "Trying again")
        assert "Journeys" not in tui.text
        service = await asyncio.to_thread(own_deployment.serve)
        await tui.sees("● live", "No journeys yet")
        service.kill()
        await tui.sees("reconnecting")
        await asyncio.to_thread(own_deployment.serve)
        project.journey("Join", name="Made meanwhile")
        await tui.sees("● live", "Made meanwhile")


def test_the_page_on_keys_is_current():
    page = Path(__file__).parents[2] / "docs" / "keys.md"
    assert page.read_text() == key_table(), "run `python -m wayline.tui.key_table > docs/keys.md`"


async def test_keys_typed_ahead_of_a_preview_act_in_it(library):
    for name in ("First", "Second", "Third"):
        library.journey("Join", "Borrow", name=name)
    async with terminal(library) as tui:
        await tui.sees("First · Member")
        await tui.view.idle()
        await tui.press("j", "enter", "j")
        await tui.sees("Second · Member", "▌●  2 Borrow")
