from tests.fixtures.jobs import running_job
from tests.fixtures.terminal import terminal
from wayline.service.core.errors import Broken
from wayline.tui.widgets import tail


async def test_scrolling_up_pauses_a_tail_and_counts_new_lines_until_it_is_resumed(project, database):
    attempt = await running_job(database, project, "Talk")
    async with terminal(project, "jobs") as tui:
        await tui.sees("Talk", "following")
        await attempt.log("\n".join(f"line {number}" for number in range(1, 3001)))
        await tui.sees("line 3000")
        await tui.press("enter", "g")
        await tui.sees("paused, 0 new")
        await attempt.log("late [/one]\nlater")
        await tui.sees("paused, 2 new", "line 1 ")
        await tui.press("G")
        await tui.sees("late [/one]", "following")
        await attempt.log(f"start{' wide' * 30} end.")
        await tui.sees("start wide", "end.")
        await tui.press("w")
        await tui.misses("end.")
    await attempt.fail(Broken("the test is over"))


async def test_a_tail_keeps_its_latest_lines_and_a_paused_one_stays_where_it_is(project, database, monkeypatch):
    monkeypatch.setattr(tail, "KEPT_LINES", 200)
    attempt = await running_job(database, project, "Talk")
    await attempt.log("\n".join(f"line {number}." for number in range(1, 501)))
    async with terminal(project, "jobs") as tui:
        await tui.sees("line 500.", "last 200 of 500 lines", f"wayline job log {str(attempt.job.id)[:8]}")
        await tui.press("enter", "k")
        await tui.sees("paused, 0 new", "line 499.")
        await attempt.log("\n".join(f"line {number}." for number in range(501, 601)))
        await tui.sees("paused, 100 new", "last 200 of 600 lines", "line 499.")
        assert "line 500." not in tui.text
        await tui.press("g")
        await tui.sees("line 401.")
        await attempt.log("\n".join(["wide " * 2000] * 5))
        monkeypatch.setattr(tail, "_KEPT_CHARACTERS", 30_000)
        await attempt.log("wide " * 2000)
        await tui.sees("last 3 of 606 lines")
    await attempt.fail(Broken("the test is over"))
