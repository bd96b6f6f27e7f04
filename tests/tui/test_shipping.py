from tests.fixtures.terminal import terminal
from wayline.service.client.client import Client
from wayline.service.client.mirror import mirror
from wayline.service.client.sync import pull


async def test_a_journey_is_shipped_from_the_palette_and_its_monitor_waits_for_git(lit_lamp):
    project = lit_lamp.project
    async with Client(project.address) as client:
        await pull(client, project.folder)
        await mirror(client, project.folder)
        async with terminal(project) as tui:
            await tui.sees("ready for review")
            await tui.palette("Ship: generate")
            await tui.sees("deploy it as a new monitor")
            await tui.press("y")
            await tui.sees("Shipped Lamp.", timeout=200)

            await tui.press("1")
            await tui.sees("◆ not in git", "monitors/lamp.toml", "not in git yet")
            await tui.press("enter")
            await pull(client, project.folder)
            await mirror(client, project.folder)
            await tui.misses("not in git")
