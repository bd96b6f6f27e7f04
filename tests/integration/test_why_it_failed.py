"""A failed run's status, logs, Web Vitals and replay, from a real runner to the command line and the terminal UI."""

import pytest

from tests.fixtures.deployment import eventually
from tests.fixtures.monitors import PlayedRunner, RunnerProcess, monitor_file
from tests.fixtures.terminal import terminal
from wayline.service.client.operations.monitors import MONITOR, RUN, RUNS

SCRIPT = """app.step("home"); app.soft(() => app.waitFor("input", { timeout: 0 }));
app.step("later"); app.waitFor("h1");"""


async def test_a_failed_run_says_what_its_page_met_and_its_retry_can_be_replayed(project, web):
    web.pages["/"] = (500, {}, "<h1>Sorry</h1><script src=/bundle.js></script><script>start()</script>")
    project.push(monitor_file("home", SCRIPT, url=web.url, interval="31d", spec="retries = 1"))
    with RunnerProcess(project, "one"):
        eventually(lambda: project.get(MONITOR, id="home")["states"])
        eventually(lambda: project.get('{ runner(id: "one") { upToDate } }')["upToDate"])
        printed = project.cli("monitor", "run", "home", status=1)
    (row,) = project.get(RUNS)["nodes"]
    run = project.get(RUN, id=row["id"])
    assert [(step["name"], step["result"]) for step in run["steps"]] == [("home", "FAILED"), ("later", "PASSED")]
    assert (run["page"]["status"], run["steps"][0]["ttfbMs"] > 0, run["attempts"][-1]["step"]) == (500, True, "home")
    for fact in ("answered 500.", f"  404 GET {web.url}bundle.js", "uncaught: ReferenceError", "home: TTFB"):
        assert fact in printed.stdout + printed.stderr

    async with terminal(project, "runs", size=(160, 44)) as tui:
        await tui.sees("the page answered 500", "TTFB")
        await tui.press("v")
        await tui.sees("look for input", "look for h1", 'heading "Sorry"')
        await tui.view.preview.of_run.switch("Output")
        await tui.sees("Console:", "uncaught: ReferenceError")


@pytest.mark.quick
def test_the_vitals_of_a_scheduled_run_are_metrics_and_a_monitor_without_evidence_keeps_no_log(project):
    project.push(monitor_file("home", spec="evidence = false"))
    runner = PlayedRunner(project)
    delivery = runner.run_of("home", "failed")
    steps = [{"name": "a", "durationMs": 9, "ttfbMs": 120, "lcpMs": 800, "cls": cls} for cls in (0.25, 0.1)]
    page = {"url": "http://shop.test/?key=1", "status": 503, "console": [{"level": "log", "text": "private"}]}
    delivery["result"] |= {"steps": steps, "page": page}
    assert runner.send(delivery)["receipt"] == "ACCEPTED"
    series = [line for line in project.request("GET", "/metrics").text.splitlines() if 'step="a"' in line]
    values = {line.partition("{")[0].removeprefix("wayline_monitor_step_"): float(line.split()[-1]) for line in series}
    assert values == {"duration_seconds": 0.018, "ttfb_seconds": 0.12, "lcp_seconds": 0.8, "cls": 0.25}
    kept = project.get(RUN, id=delivery["id"])["page"]
    assert kept == {"url": "http://shop.test/", "status": 503, "requests": [], "console": []}
