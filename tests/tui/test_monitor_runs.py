"""Running a monitor from the board, and reading its runs."""

import threading

from tests.fixtures.monitors import PlayedRunner, RunnerProcess, monitor_file
from tests.fixtures.terminal import terminal
from tests.fixtures.web_pages import serve_pages

SCRIPT = """\
app.step("home");
print("saw [bold]" + app.text({ role: "heading" }));
app.step("slow");
app.request("GET", "/slow");
app.assert(false, "the cart is empty");"""


def shown(tui):
    return sorted((row["monitor"]["name"], row["runner"]["name"], row["result"]) for row in tui.view.rows.rows)


async def test_run_now_streams_its_steps_and_leads_to_the_line_output_and_evidence(project, web, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    released = threading.Event()
    PlayedRunner(project, "away")
    project.push(monitor_file("cart", SCRIPT, url=web.url, interval="31d", timeout="60s"))
    with serve_pages("127.0.0.2") as other, RunnerProcess(project, "eu"):
        web.pages |= {"/": f'<h1>Shop</h1><img src="{other.url}">', "/slow": lambda _: str(released.wait(40))}
        async with terminal(project.acting_as("editor", explore={}), "monitors") as tui:
            await tui.sees("○ away ○ eu")
            await tui.press("R")
            await tui.answer("eu")
            await tui.sees("● running on eu", "✓ home", "● slow")
            await tui.press("r")
            await tui.sees("the run that you asked for has not ended")
            released.set()
            await tui.sees("✗ failed on eu", "✗ slow", "cart: failed on eu")
            assert [it["runner"]["name"] for it in tui.view.preview.requests[tui.view.current["id"]]] == ["eu"]

            await tui.press("l")
            await tui.answer("just now")
            await tui.sees("asked by editor", "1 host blocked", "monitors/cart.toml:18", "app.assert(false")
            await tui.press("]")
            await tui.sees('✗  18  app.assert(false, "the cart is empty");', '14  app.step("home");')
            await tui.press("]")
            await tui.sees("saw [bold]Shop", "Blocked hosts", "127.0.0.2")
            await tui.press("]")
            await tui.sees('heading "Shop"')
            await tui.press("o")
            await tui.sees("Saved 2 files")
    (snapshot,) = tmp_path.glob("wayline-evidence/*/snapshot.txt")
    assert 'heading "Shop"' in snapshot.read_text()


async def test_runs_narrow_to_a_monitor_a_runner_and_a_result(project):
    eu, us = PlayedRunner(project, "eu"), PlayedRunner(project, "us")
    project.push(monitor_file("cart") | monitor_file("home"))
    for runner, monitor, result in [(eu, "cart", "passed"), (eu, "cart", "failed"), (us, "cart", "failed")]:
        runner.report(monitor, result)
    eu.report("home")
    async with terminal(project, "monitors") as tui:
        await tui.sees("cart v1")
        await tui.press("enter")
        await tui.sees("Runs · monitor cart")
        await tui.until(lambda: [it[0] for it in shown(tui)] == ["cart"] * 3)
        await tui.press("n")
        await tui.answer("eu")
        await tui.until(lambda: shown(tui) == [("cart", "eu", "FAILED"), ("cart", "eu", "PASSED")])
        await tui.press("F")
        await tui.answer("passed")
        await tui.until(lambda: shown(tui) == [("cart", "eu", "PASSED")])
        await tui.press("m")
        await tui.answer("home")
        await tui.until(lambda: shown(tui) == [("home", "eu", "PASSED")])
        eu.report("home")
        await tui.until(lambda: len(shown(tui)) == 2)


async def test_from_the_inbox_to_the_failing_run_its_scenario_and_journey_and_back(library):
    journey = library.journey("Borrow", name="Take a book home", approved=True)
    source = f"""\
[metadata.source]
journeyId = "{journey["id"]}"
journeyName = "Take a book home"
version = {journey["version"] + 1}
[[metadata.source.steps]]
name = "home"
gherkinStep = "Then it is on my shelf"
scenarioId = "{journey["steps"][0]["scenarioId"]}"
scenarioName = "Borrow"
promiseIds = ["LEND-1"]"""
    library.push(monitor_file("borrow", metadata=source))
    run = PlayedRunner(library).report("borrow", "failed")
    async with terminal(library, "inbox", (80, 24)) as tui:

        async def arrives(scope, id):
            await tui.until(lambda: (tui.view.scope, tui.view.current_id) == (scope, id))
            await tui.until(lambda: tui.view.in_preview or scope == "inbox")

        await tui.sees("failing monitor")
        await tui.press("enter")
        await tui.sees("borrow v1", "Outdated, as ")
        monitor = tui.view.current["id"]
        await tui.press("l")
        await tui.answer("failing run")
        await tui.sees("at Then it is on my shelf", "in Borrow", "LEND-1")
        for link, scope, id in [
            ("scenario", "scenarios", journey["steps"][0]["scenarioId"]),
            ("Its journey", "journeys", journey["id"]),
        ]:
            await tui.press("l")
            await tui.answer(link)
            await arrives(scope, id)
            await tui.press("escape")
            await arrives("runs", run)
        await tui.press("escape")
        await arrives("monitors", monitor)
        await tui.press("escape")
        await arrives("inbox", monitor)


async def test_whatever_a_run_holds_shows_as_text(project):
    odd = "[red]\x1b[2J日本語🛒" + "x" * 10_000
    project.push(monitor_file("cart", "// [/] 日本語 " + "y" * 10_000))
    runner = PlayedRunner(project)
    runner.report("cart", "failed", steps=[odd], line=99, output=odd)
    runner.report("cart", "error", steps=[], startedAt="2999-01-01T00:00:00Z")
    async with terminal(project, "runs") as tui:
        await tui.sees("! error", "no heading")
        await tui.press("j", "enter")
        await tui.sees("✗ [red]\ufffd[2J日本語🛒xxx")
        await tui.press("]")
        await tui.sees("// [/] 日本語")
        await tui.press("]")
        await tui.sees("[red]\ufffd[2J日本語🛒")
