from tests.fixtures.terminal import terminal


async def test_an_empty_view_names_the_key_that_fills_it(project):
    async with terminal(project, "jobs") as tui:
        await tui.sees("● live", "No job has run yet")
        await tui.press("/", *"zz")
        await tui.sees("Nothing matches")
        await tui.press("escape", "?")
        await tui.sees("Retry the job")
