import psycopg

from tests.fixtures.monitors import PlayedRunner, monitor_file
from tests.fixtures.terminal import terminal
from wayline.service.client.operations.runners import RUNNERS


async def test_a_runner_shows_its_health_and_leads_to_its_monitors_and_runs(project):
    eu, us = PlayedRunner(project, "eu", zone="eu"), PlayedRunner(project, "us")
    only_eu = monitor_file("cart", interval="30s", selector='{ matchLabels = { zone = "eu" } }')
    project.push(monitor_file("home") | only_eu)
    eu.check_in(concurrency=1, browserVersion="150.0", browserSandboxed=False, spooled=3, problems=["[disk] is full"])
    eu.report("cart", "failed")
    us.report("home")
    async with terminal(project, "runners") as tui:
        await tui.sees("! degraded", "! [disk] is full", "1.10 !", "Overloaded", "zone=eu", "150.0 · sandbox off")
        await tui.sees("has yet to apply", "3 results", "✗ failed  cart", "○ waiting home")
        eu.check_in(appliedHash=eu.configuration["hash"])
        await tui.sees("up to date", "eu · ✓ healthy")

        await tui.press("j")
        await tui.sees("us · ✓ healthy")
        await tui.press("m")
        await tui.sees("Monitors · on us")
        await tui.until(lambda: [it["name"] for it in tui.view.rows.rows] == ["home"])
        await tui.press("escape")
        await tui.sees("us · ✓ healthy")
        await tui.press("r")
        await tui.sees("Runs · runner us", "home · us")
        assert len(tui.view.rows.rows) == 1


async def test_a_silent_runner_opens_from_the_inbox_and_is_removed_after_asking(project, deployment):
    PlayedRunner(project, "alive"), PlayedRunner(project, "gone")
    gone = project.get(RUNNERS, search="gone")["nodes"][0]["id"]
    with psycopg.connect(deployment.settings["WAYLINE_DATABASE_URL"]) as db:
        db.execute("UPDATE runners SET seen_at = now() - interval '4 minutes' WHERE id = %s", [gone])
    async with terminal(project, "inbox", (80, 24)) as tui:
        await tui.sees("silent runner")
        await tui.press("enter")
        await tui.sees("gone · ✗ silent", "It no longer checks in")
        await tui.press("x")
        await tui.sees("Take gone off the lists")
        await tui.press("y")
        await tui.sees("gone · - removed")
    assert [it["name"] for it in project.get(RUNNERS)["nodes"]] == ["alive"]
