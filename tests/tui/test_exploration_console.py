"""Writing a monitor by choosing elements of a live page."""

from tests.fixtures.monitors import RunnerProcess
from tests.fixtures.terminal import terminal

FORM = """<h1>Greeter [/b]</h1><input id=who aria-label=Name>
<button onclick="document.querySelector('h1').textContent = 'Hello ' + who.value">Greet</button>
"""


async def test_chosen_elements_become_fragments_and_those_that_worked_a_monitor(project, web, monkeypatch):
    monkeypatch.chdir(project.folder)
    web.pages["/"] = FORM
    with RunnerProcess(project, "dmz", "--explore"):
        async with terminal(project, "runners") as tui:
            await tui.sees("dmz · ")
            await tui.press("enter")
            await tui.answer(web.url)
            await tui.sees('heading "Greeter [/b]"', "on dmz")

            await tui.press("j", "enter")
            await tui.sees('app.fill({ role: "textbox", name: "Name" }, "")')
            await tui.press(*"Ada", "enter")
            await tui.sees('value="Ada"', "1 fragment")
            await tui.press("j", "enter")
            await tui.sees('app.click({ role: "button", name: "Greet" })')
            await tui.press("enter")
            await tui.sees('heading "Hello Ada"', "2 fragments")

            await tui.press("i")
            await tui.until(lambda: tui.view.prompt.has_focus)
            await tui.press(*'app.assert(0, "not kept")', "enter")
            await tui.sees("✗ failed", "2 fragments")
            await tui.press("escape", "g", "w")
            await tui.sees('app.waitFor({ role: "heading", name: "Hello Ada" })')
            await tui.press("enter")
            await tui.sees("3 fragments", "not saved")

            await tui.press("t")
            await tui.sees("✓ passed · trial run")
            await tui.press("s")
            await tui.answer("greeter")
            await tui.sees("`wayline push` deploys it")
        assert project.cli.json("explore", "list") == []
    assert "not kept" not in (project.folder / "monitors/greeter.toml").read_text()
    assert project.cli.json("monitor", "run", "monitors/greeter.toml")["result"] == "passed"


async def test_with_no_runner_it_says_how_to_get_one(project):
    async with terminal(project, "runners", size=(80, 24)) as tui:
        await tui.sees("● live")
        await tui.palette("Explore a page, to write")
        await tui.answer("http://127.0.0.1:9/")
        await tui.sees("no exploration runner")
        await tui.press("p")
        await tui.sees("wayline runner --url", "--pair")
