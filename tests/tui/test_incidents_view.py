from tests.fixtures.alerts import route
from tests.fixtures.monitors import PlayedRunner, monitor_file
from tests.fixtures.terminal import terminal
from wayline.service.client.operations.incidents import MAINTENANCE_WINDOWS


async def test_an_incident_comes_first_in_the_inbox_and_is_muted_acknowledged_and_resolved(
    project, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    runner = PlayedRunner(project, "eu")
    project.push(monitor_file("home") | monitor_file("cart") | {"wayline.toml": route("nobody")})
    async with terminal(project, "inbox") as tui:
        for monitor in ("home", "home", "cart"):
            runner.report(monitor, "failed")
        await tui.sees("✗ 1 incident", "open incident", "undelivered", "failing monitor")
        assert [row["title"] for row in tui.view.rows.rows] == ["home is down", "nobody", "cart"]
        await tui.press("g", "enter")
        await tui.sees("home · down · ✗ open", "no heading", "Timeline", "Could not send the alert to nobody")
        await tui.press("m")
        await tui.answer("2h")
        await tui.sees("muted until", "admin: Muted until")
        await tui.press("a")
        await tui.sees("● acknowledged", "admin: Acknowledged")
        inbox = project.get("{ inbox { nodes { title } } }")["nodes"]
        assert inbox[0]["title"] == "home is down, acknowledged by admin"
        await tui.press("n")
        await tui.answer("[b]ours")
        await tui.sees("admin: [b]ours")
        await tui.press("o")
        await tui.sees("Saved 2 files")
        runner.report("home")
        await tui.sees("✓ resolved", "Resolved, as it passes again")
        await tui.misses("1 incident")

    async with terminal(project.acting_as("viewer"), "monitors", (80, 24)) as tui:
        await tui.sees("! Incidents")
        await tui.press("!")
        await tui.sees("✓ resolved")
        await tui.press("n")
        await tui.sees("has the role viewer")


async def test_the_board_starts_maintenance_and_pauses_and_the_palette_tests_a_channel(project, web):
    PlayedRunner(project)
    project.push(monitor_file("home"))
    async with terminal(project, "monitors") as tui:
        await tui.sees("○ waiting")
        await tui.press("M")
        await tui.answer("h*")
        await tui.answer("2h")
        await tui.sees("Nobody is paged for h*", "In maintenance until")
        assert project.get(MAINTENANCE_WINDOWS)["nodes"][0]["monitors"] == ["h*"]
        await tui.palette("End a maintenance")
        await tui.answer("h")
        await tui.misses("In maintenance until")
        await tui.palette("Pause the monitor")
        await tui.sees("Stop running home")
        await tui.press("y")
        await tui.sees("- paused")
        await tui.palette("Resume the monitor")
        await tui.sees("○ waiting")

        await tui.palette("Add a channel")
        await tui.answer("on-call")
        await tui.answer(web.url)
        await tui.sees("whsec_")
        await tui.press("escape")
        await tui.palette("Test a channel")
        await tui.answer("on")
        await tui.sees("on-call took the test message")
