"""Two real runners in different zones, on the shared service."""

import io
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import psutil
import psycopg
import pytest

from tests.fixtures.deployment import eventually
from tests.fixtures.monitors import RunnerProcess, monitor_file
from tests.fixtures.project import Project
from wayline.service.client.operations.monitors import MONITOR, MONITOR_RUN, MONITORS, RUN, RUN_PROGRESS, RUNS
from wayline.service.client.operations.runners import RUNNERS
from wayline.service.client.service import Service
from wayline.service.stack import parts, ports

WORKLOAD = Path(__file__).parents[1] / "benchmarks" / "workload"
SECRET = "correct-horse-7731"
EU = '{ matchLabels = { zone = "eu" } }'
RARELY = "31d"


@dataclass
class Fleet:
    project: Project
    eu: RunnerProcess
    us: RunnerProcess

    def deploy(self, name, script, web, **options):
        self.project.push(monitor_file(name, script, **{"url": web.url, "selector": EU, "interval": RARELY} | options))

    def ask(self, name):
        return self.project.mutate(MONITOR_RUN, id=name)["requests"][0]["id"]

    def request(self, id):
        return self.project.get(RUN_PROGRESS.replace("subscription", "query"), id=id)

    def answer(self, id):
        return eventually(lambda: (it := self.request(id))["status"] not in {"WAITING", "RUNNING"} and it)

    def state(self, name):
        return self.project.get(MONITOR, id=name)["states"][0]


@pytest.fixture(scope="module")
def runners(deployment, tmp_path_factory):
    project = deployment.new_project(tmp_path_factory.mktemp("fleet") / "copy")
    secret = {"WAYLINE_SECRET_PASSWORD": SECRET, "WAYLINE_SECRET_PASSWORD_HOSTS": "127.0.0.1"}
    with (
        RunnerProcess(project, "eu", "--label", "zone=eu", "--explore", **secret) as eu,
        RunnerProcess(project, "us", "--label", "zone=us") as us,
    ):
        yield Fleet(project, eu, us)


@pytest.fixture
def fleet(runners):
    yield runners
    runners.project.push({monitor["path"]: None for monitor in runners.project.get(MONITORS)["nodes"]})


SANDBOX = "sandbox/child"
"""In the command line of a script's process. Two of those stay warm with the browser."""


def descendants(runner):
    found = []
    for process in psutil.Process(runner.process.pid).children(recursive=True):
        with suppress(psutil.Error):
            found.append((process, " ".join(process.cmdline())))
    return found


def test_a_runner_with_nothing_to_run_has_checked_in_and_holds_no_browser(fleet):
    eventually(lambda: all(runner["upToDate"] for runner in fleet.project.get(RUNNERS)["nodes"]))
    eu, us = fleet.project.get(RUNNERS)["nodes"]
    assert (eu["labels"], eu["explore"], us["explore"]) == ({"role": "synthetic-runner", "zone": "eu"}, True, False)
    assert (eu["status"], eu["concurrency"]) == ("HEALTHY", 2)
    assert eu["browserVersion"][0].isdecimal()
    assert descendants(fleet.eu) == []
    assert "running here already" in fleet.eu.cli("runner", status=1).stderr


def test_the_checkout_workload_passes_on_schedule_on_both_runners_and_on_request(fleet, tmp_path):
    port = ports.free_port()
    launch = parts.program([sys.executable, WORKLOAD / "shop.py", str(port)], tmp_path)
    text = (WORKLOAD / "checkout.toml").read_text().replace("18471", str(port))
    cli = fleet.project.cli
    with parts.running(parts.Part("shop", launch, lambda: parts.is_healthy(f"http://127.0.0.1:{port}")), tmp_path):
        fleet.project.push({"monitors/checkout.toml": text.replace('"5m"', '"5s"')})
        eventually(lambda: all(state["result"] for state in fleet.project.get(MONITOR, id="checkout")["states"]))
        fleet.project.push({"monitors/checkout.toml": text})
        runs = cli.json("monitor", "run", "checkout")
    assert [(run["runner"], run["result"], run["triggeredBy"], run["monitorVersion"]) for run in runs] == [
        ("eu", "passed", "admin", 2),
        ("us", "passed", "admin", 2),
    ]
    scheduled = [run for run in cli.json("monitor", "runs", "checkout") if not run["triggeredBy"]]
    assert {(run["runner"], run["result"]) for run in scheduled} == {("eu", "passed"), ("us", "passed")}


async def test_run_now_streams_its_steps_while_it_runs_and_leaves_state_and_metrics_alone(fleet, web):
    seen = threading.Event()
    web.pages["/held"] = lambda _: seen.wait(20) and "<h1>Held</h1>"
    script = 'app.step("first");\napp.step("held");\napp.navigate("/held");\napp.assert(false, "no way");'
    fleet.deploy("live", script, web)
    before = fleet.state("live"), fleet.project.request("GET", "/metrics").text

    async with Service(fleet.project.address) as service:
        async for update in service.subscribe(RUN_PROGRESS, id=fleet.ask("live")):
            steps = [(step["name"], step["status"]) for step in update["runnerRequest"]["progress"]]
            if steps[-1:] == [("held", "started")]:
                seen.set()

    assert seen.is_set()
    assert steps == [("first", "started"), ("first", "passed"), ("held", "started"), ("held", "failed")]
    assert (fleet.state("live"), fleet.project.request("GET", "/metrics").text) == before
    run_id = update["runnerRequest"]["run"]["id"]
    shown = fleet.project.cli("monitor", "evidence", run_id[:8], "--out", "saved").stdout
    assert "monitors/live.toml:17: no way\n" in shown
    assert '> app.assert(false, "no way");' in shown
    assert 'heading "Held"' in (fleet.project.folder / "saved" / "snapshot.txt").read_text()
    assert (fleet.project.folder / "saved" / "screenshot.png").read_bytes().startswith(b"\x89PNG")


def test_an_overlap_is_skipped_and_counted_and_run_now_waits_its_turn(fleet, web):
    released = threading.Event()
    web.pages["/"] = lambda _: released.wait(25) and "<h1>At last</h1>"
    fleet.deploy("slow", 'app.waitFor({ role: "heading" });', web, interval="5s")
    eventually(lambda: '"skipped":1' in (fleet.eu.folder / "status.json").read_text())
    request = fleet.ask("slow")
    eventually(lambda: fleet.request(request)["status"] == "RUNNING")
    released.set()

    manual = fleet.answer(request)["run"]
    first = fleet.project.get(RUNS, monitor="slow")["nodes"][-1]
    waited = datetime.fromisoformat(manual["startedAt"]) - datetime.fromisoformat(first["startedAt"])
    assert (manual["result"], first["result"], first["triggeredBy"]) == ("PASSED", "PASSED", None)
    assert waited.total_seconds() * 1000 >= first["durationMs"]
    assert fleet.state("slow")["skippedRuns"] >= 1


def test_scripts_that_misbehave_get_their_verdicts_while_a_silent_runner_is_reported(fleet, web):
    expected = {
        "loop": ("while (true) {}", "FAILED"),
        "bomb": ('const all = []; while (true) all.push("x".repeat(1 << 20) + all.length);', "ERROR"),
        "printer": ('while (true) print("more and more ".repeat(99));', "ERROR"),
        "caught": ('try { app.assert(false, "no"); } catch {}', "FAILED"),
        "sound": ('print("a\\0b\\ud83d"); app.waitFor({ role: "heading" });', "PASSED"),
    }
    for name, (script, _) in expected.items():
        fleet.deploy(name, script, web, timeout="3s" if name == "loop" else "20s")
    fleet.deploy("unheard", "print(1);", web, selector=EU.replace("eu", "us"))

    fleet.us.process.send_signal(signal.SIGSTOP)
    try:
        with ThreadPoolExecutor() as pool:
            unheard = pool.submit(fleet.project.cli.json, "monitor", "run", "unheard", status=3)
            requests = {name: fleet.ask(name) for name in expected}
            runs = {name: fleet.answer(id)["run"] for name, id in requests.items()}
    finally:
        fleet.us.process.send_signal(signal.SIGCONT)

    assert {name: run["result"] for name, run in runs.items()} == {name: it[1] for name, it in expected.items()}
    assert runs["sound"]["output"].startswith("a\ufffdb\ufffd")
    kept_warm = [process for process, line in descendants(fleet.eu) if SANDBOX in line]
    assert len(kept_warm) <= 2
    eventually(lambda: all(process.status() == psutil.STATUS_SLEEPING for process in kept_warm))
    (outcome,) = unheard.result()
    assert (outcome["status"], outcome["error"]) == ("unreachable", "the runner did not pick it up within 15 s")


def test_a_run_whose_browser_dies_is_an_error_and_the_next_one_passes(fleet, web):
    killed = threading.Event()
    web.pages["/"] = lambda _: killed.wait(20) and "<h1>Home</h1>"
    fleet.deploy("victim", 'app.waitFor({ role: "heading" });', web)
    request = fleet.ask("victim")
    eventually(lambda: web.visits)
    before = [(process, line) for process, line in descendants(fleet.eu) if SANDBOX not in line]
    for process, line in before:
        if "--wayline-instance" in line:
            process.kill()
    assert fleet.answer(request)["run"]["result"] == "ERROR"
    killed.set()
    assert fleet.answer(fleet.ask("victim"))["run"]["result"] == "PASSED"
    assert [line for process, line in before if process.is_running() and process.status() != "zombie"] == []


def test_a_secret_reaches_the_page_and_no_row_log_or_result(fleet, web, deployment):
    web.pages["/"] = '<form action="/in"><input name="password" aria-label="Password"><button>Go</button></form>'
    web.pages["/in"] = lambda visit: f"<h1>Wrong: {visit.path}</h1>"
    script = """\
app.fill({ label: "Password" }, app.secret("password"));
app.click({ role: "button" });
const said = app.text({ role: "heading" });
app.step(said); print(said, app.url()); app.assert(false, said);"""
    fleet.deploy("sign-in", script, web)
    run = fleet.answer(fleet.ask("sign-in"))["run"]

    assert any(SECRET in visit.path for visit in web.visits)
    assert run["error"] == "Wrong: /in?password=***"
    with psycopg.connect(deployment.settings["WAYLINE_DATABASE_URL"]) as db:
        tables = db.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
        rows = [text for (table,) in tables for (text,) in db.execute(f'SELECT t::text FROM "{table}" t')]
    files = [file.read_text() for file in fleet.eu.home.rglob("*") if file.is_file()]
    evidence = [fleet.project.request("GET", it["url"]).text for it in run["evidence"]]
    assert "password=***" in "".join(rows) and "password=***" in "".join(evidence)
    assert SECRET not in "".join([*rows, *files, *evidence, deployment.log])


def test_a_huge_screenshot_is_shrunk_to_fit_and_none_is_taken_without_evidence(fleet, web):
    from PIL import Image

    web.pages["/"] = """<canvas width=1280 height=800></canvas><script>
    const pen = document.querySelector("canvas").getContext("2d"), noise = pen.createImageData(1280, 800);
    noise.data.forEach((_, at) => noise.data[at] = at % 4 == 3 ? 255 : Math.random() * 256);
    pen.putImageData(noise, 0, 0);</script>"""
    fleet.deploy("noisy", 'app.assert(false, "look");', web)
    fleet.deploy("private", 'app.assert(false, "look");', web, spec="evidence = false")
    noisy, private = (fleet.answer(id)["run"] for id in [fleet.ask("noisy"), fleet.ask("private")])
    picture = Image.open(io.BytesIO(fleet.project.request("GET", noisy["evidence"][0]["url"]).content))
    assert (picture.format, picture.size) == ("JPEG", (1280, 800))
    assert sum(item["size"] for item in noisy["evidence"]) <= 2 * 1024 * 1024
    assert (private["result"], private["evidence"]) == ("FAILED", [])


def test_a_runner_that_cannot_write_its_spool_says_so_and_keeps_monitoring(fleet, web):
    spool = fleet.eu.folder / "spool"
    eventually(lambda: not fleet.eu.spooled)
    with suppress(FileNotFoundError):
        spool.rmdir()
    spool.write_text("Root may write anywhere, but nobody can write below a file.")
    fleet.deploy("steady", "print(1);", web)

    run = fleet.answer(fleet.ask("steady"))["run"]
    assert fleet.project.get(RUN, id=run["id"])["result"] == "PASSED"
    assert "cannot write to" in eventually(lambda: fleet.project.get(RUNNERS)["nodes"][0]["problems"])[0]
    spool.unlink()
    fleet.answer(fleet.ask("steady"))
    eventually(lambda: fleet.project.get(RUNNERS)["nodes"][0]["status"] == "HEALTHY")
