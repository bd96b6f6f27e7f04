import pytest

from tests.fixtures.lamp import Lamp
from tests.fixtures.monitors import RunnerProcess
from tests.fixtures.terminal import terminal
from wayline.service.client.operations.replays import BUGS
from wayline.service.client.sync import read_local


async def test_with_no_model_the_demo_goes_from_discovery_to_a_first_monitor_result(project, demo_shop):
    project.push({path: it for path, it in read_local(demo_shop.folder).items() if not path.startswith("monitors/")})
    async with terminal(project) as tui:
        await tui.sees("No journeys yet")
        await tui.press("D")
        for answer in ("remove", "Customer", ""):
            await tui.answer(answer)
        await tui.sees("Working by rules", "✓ succeeded")

        await tui.press("2")
        await tui.sees("○ draft", "test: ○ not ready")
        await tui.press("A")
        await tui.sees("Approved")
        await tui.press("t")
        await tui.sees("✓ accepted", "✓ The proof holds", "✓ proven", "first two gates only", timeout=450)
        await tui.sees("test: ◆ ready for review")

        await tui.press("1")
        await tui.sees("its new test passed")
        await tui.press("enter")
        await tui.sees("navigate", "Network")
        await tui.until(lambda: tui.view.query_one("ReplayTab").stored["opened"])
        await tui.press("a")
        await tui.sees("✓ reviewed by admin")
        await tui.press("1")
        await tui.sees("Nothing waits for you")

        await tui.press("2")
        await tui.sees("test: ✓ reviewed")
        await tui.press("P")
        for answer in ("", "5s", ""):
            await tui.answer(answer)
        await tui.sees("No runner matches", "Every run writes to its target", timeout=450)
        with RunnerProcess(project, "edge"):
            await tui.sees("edge · ✓ passed")


async def test_a_bug_is_reported_at_an_action_and_element_and_its_fix_brings_a_new_replay(lit_lamp):
    lamp = lit_lamp
    async with terminal(lamp.project, "runs", size=(80, 24)) as tui:
        await tui.sees("v replay")
        await tui.press("a")
        await tui.sees("open its trace first")
        await tui.press("v")
        await tui.sees('When I click "Switch"', 'heading "Lamp"')
        await tui.press("}", "}", "}", "c", "c")
        await tui.sees(f"303 POST {lamp.web.url}named")
        await tui.press("{", "{", "j", "b")
        await tui.answer("paragraph lit")
        await tui.answer("Too [/dim]")
        await tui.sees("Reported.")
        (bug,) = lamp.project.get(BUGS)["nodes"]
        assert (bug["action"], bug["locator"]) == ("look for p", '{ role: "paragraph" }')

        await tui.press("2", "enter")
        await tui.sees("test: ✗ bug reported")
        await tui.press("]")
        await tui.sees("Too [/dim]")
        await tui.press("b")
        await tui.answer("I have fixed")
        await tui.answer("New bulb")
        await tui.sees("✓ fixed Too [/dim]", "New bulb", "test: ◆ ready for review")
        assert lamp.waiting == [lamp.project.get(BUGS)["nodes"][0]["replayId"]]


@pytest.mark.quick
async def test_a_blocked_test_shows_its_verdict_and_is_accepted_by_a_waiver(project, web):
    Lamp(project, web, steps='Then("it is lit", () => app.waitFor("h1"));')
    async with terminal(project) as tui:
        await tui.sees("test: ○ not ready")
        await tui.press("P")
        await tui.sees("has no accepted test")
        await tui.press("]")
        await tui.sees("✗ blocked", "✗ unproven Light it", "✓ proven Name it")
        await tui.palette("Waive")
        await tui.answer("Light")
        await tui.answer("Seen by eye")
        await tui.sees("waived: Seen by eye", "✓ accepted", "test: ◆ ready for review")
