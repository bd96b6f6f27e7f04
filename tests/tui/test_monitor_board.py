"""The Monitors board, with runners that the tests play."""

import asyncio
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest

from tests.fixtures.monitors import PlayedRunner, ago, monitor_file
from tests.fixtures.terminal import terminal
from wayline.service.client.operations.monitors import MONITOR
from wayline.service.client.operations.tui.monitors import BOARD
from wayline.tui.screens.monitors.health import sparkline
from wayline.tui.widgets import paced

SMALL = (80, 24)


def line_of(tui, name):
    """Its line on the board, with single spaces."""
    found = (it for it in tui.text.splitlines() if it[2:].startswith(f"{name} ") and " · every " not in it)
    return " ".join(next(found, "").strip("│▌").split())


def names(tui):
    return [row["name"] for row in tui.view.rows.rows]


def many(count):
    return {path: text for it in range(count) for path, text in monitor_file(f"m{it:03}", timeout="1s").items()}


async def test_a_line_tells_the_result_on_each_runner_and_what_is_amiss(project):
    eu, us = PlayedRunner(project, "eu"), PlayedRunner(project, "us", busy="yes")
    busy = monitor_file("busy", interval="30s", selector='{ matchLabels = { busy = "yes" } }')
    project.push(monitor_file("cart") | monitor_file("alone", selector='{ matchLabels = { zone = "mars" } }') | busy)
    us.check_in(concurrency=1)
    eu.report("cart")
    us.report("cart", "error")
    us.report("cart", "failed")
    async with terminal(project, "monitors") as tui:
        await tui.sees("✗ 1 of 3 failing", "2 runners", "! us overloaded", "no heading", "failing since")
        assert names(tui) == ["cart", "alone", "busy"]
        assert line_of(tui, "cart").startswith("cart ✗ failed ✓ eu ✗ us •!✗ ▁▁▁ 1.5s since ")
        assert line_of(tui, "alone") == "alone ? no runner selects nobody"
        assert line_of(tui, "busy") == "busy ○ waiting ○ us overload"
        await tui.press("j")
        await tui.sees("It runs nowhere: no runner has zone=mars")


@pytest.mark.quick
async def test_a_new_failure_rises_to_the_top_and_the_selection_stays(project):
    runner = PlayedRunner(project)
    project.push(many(3))
    async with terminal(project, "monitors", SMALL) as tui:
        await tui.sees("0 of 3 failing", "m002")
        await tui.press("j")
        runner.report("m002", "failed")
        await tui.until(lambda: names(tui) == ["m002", "m000", "m001"])
        assert tui.view.current["name"] == tui.view.rows.selected["name"] == "m001"
        await tui.press("F")
        await tui.answer("failing")
        await tui.until(lambda: names(tui) == ["m002"])


async def test_a_wall_board_shows_what_fails_and_what_went_quiet_without_any_event(project, deployment, monkeypatch):
    monkeypatch.setattr(paced, "BETWEEN_TICKS", 0.2)
    runner = PlayedRunner(project)
    project.push(many(70))
    runner.report("m030", "failed")
    runner.report("m000")
    runner.report("m001", startedAt=ago(minutes=16))
    async with terminal(project, "monitors", SMALL, readonly=True) as tui:
        await tui.sees("1 of 70 failing", "? 1 overdue", "✓ passed")
        assert names(tui)[:3] == ["m030", "m001", "m000"]
        assert line_of(tui, "m001").startswith("m001 ? overdue")
        assert "run now" not in tui.text
        runner.report("m030")
        runner.report("m069", "failed")
        await tui.until(lambda: line_of(tui, "m069").startswith("m069 ✗ failed") and not line_of(tui, "m030"))

        with psycopg.connect(deployment.settings["WAYLINE_DATABASE_URL"]) as db:
            id = tui.view.current["states"][0]["runner"]["id"]
            db.execute("UPDATE runners SET seen_at = now() - interval '4 minutes' WHERE id = %s", [id])
        await tui.sees("! one silent", "? 69 overdue")
        await tui.until(lambda: line_of(tui, "m000") == "m000 ? overdue ? one • ▁ runner silent 100%")
        assert line_of(tui, "m069").startswith("m069 ✗ failed")


async def test_a_flood_of_results_costs_few_reads_and_only_of_the_pages_in_sight(project):
    runner = PlayedRunner(project)
    project.push(many(220))
    report = runner.run_of("m218")
    async with terminal(project, "monitors", SMALL) as tui:
        await tui.sees("m000")
        await tui.press("G")
        await tui.sees("m219")
        assert len(set(names(tui))) == len(names(tui)) == 220
        get, reads = tui.app.client.get, []

        async def counting(call):
            if call.operation is BOARD:
                reads.append(call.variables["after"])
            return await get(call)

        tui.app.client.get = counting
        started = asyncio.get_running_loop().time()
        for _ in range(20):
            await asyncio.to_thread(runner.send, report | {"id": str(uuid4())})
        await tui.until(lambda: len(tui.view.rows.rows[218]["recentResults"]) == 20)
        repeated = len(reads) - len(set(reads))  # the large page that G read is first read anew as small ones
        assert repeated <= 2 * (asyncio.get_running_loop().time() - started + 1) + 1
        assert None not in reads
        runner.report("m100", "failed")
        await tui.sees("1 of 220 failing")
        await tui.press("g")
        await tui.until(lambda: names(tui)[:2] == ["m100", "m000"])
        assert len(names(tui)) < 60


async def test_versions_show_their_changes_and_a_rollback_deploys_one(project):
    project.push(monitor_file("cart", 'app.step("old");'))
    project.push(monitor_file("cart", 'app.step("new");'))
    async with terminal(project, "monitors") as tui:
        await tui.sees("cart v2")
        await tui.palette("Versions")
        await tui.sees('- app.step("old");', '+ app.step("new");')
        await tui.press("escape")
        await tui.misses("Versions of")
        await tui.palette("Roll back")
        await tui.sees('- app.step("new");', '+ app.step("old");')
        await tui.press("enter")
        await tui.sees("Deploy v1 of cart")
        await tui.press("y")
        await tui.sees("Deployed v1 as v3", "cart v3")
        await tui.press("s")
        await tui.sees("monitors/cart.toml", 'app.step("old");')
    assert project.get(MONITOR, id="cart")["current"]["script"] == 'app.step("old");\n'


async def test_run_now_says_why_it_is_blocked(project):
    PlayedRunner(project)
    project.push(monitor_file("cart"))
    async with terminal(project.acting_as("viewer"), "monitors") as tui:
        await tui.sees("cart v1")
        await tui.press("r")
        await tui.sees("viewer lacks the explore grant for one")


@pytest.mark.parametrize(
    ("took", "bars"), [([], ""), ([0, 0], "▁▁"), ([1000, 1050, 990], "▁▁▁"), ([1000, 5000, 9000], "▁▄▇")]
)
def test_a_sparkline_shows_slow_runs_and_not_jitter(took, bars):
    assert sparkline([{"durationMs": it} for it in took]).plain == bars


async def test_a_recording_is_imported_through_the_editor_and_replaces_no_monitor(project, editor, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[1] / "data" / "recordings")
    editor("s/Buy two teapots/Buy some tea/")
    async with terminal(project, "monitors") as tui:
        await tui.sees("No monitors yet")
        for outcome in ("Deployed.", "there is a monitor teapots already"):
            await tui.palette("Import a recording")
            await tui.answer("buy_teapots.json")
            await tui.answer("teapots")
            await tui.sees("Converted to monitors/teapots.toml")
            await tui.press("y")
            await tui.sees(outcome, "teapots v1", "Buy some tea")
            editor("s/Buy two teapots/Buy a cup/")


async def test_the_board_shows_uptime_and_charts_it_with_each_steps_duration(project):
    runner = PlayedRunner(project)
    project.push(monitor_file("cart"))
    runner.report("cart", "failed", startedAt=ago(hours=2))
    for hours in (5, 4, 1):
        runner.report("cart", startedAt=ago(hours=hours), steps=["open [b]", "pay"])
    async with terminal(project, "monitors", SMALL) as tui:
        await tui.until(lambda: line_of(tui, "cart").endswith("75.00%"))
        await tui.press("u")
        await tui.sees("Day · 75.00% · 1 of 4 runs failed", "Week", "Month", "···██·✗█·", "open [b]", "250ms")
