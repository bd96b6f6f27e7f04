"""Retries and degraded runs, and what runners of the first release get of them."""

import json

import pytest

from tests.fixtures.deployment import eventually
from tests.fixtures.monitors import PlayedRunner, RunnerProcess, monitor_file
from wayline.service.client.operations.monitors import MONITOR, RUN, RUNS
from wayline.service.core.kinds.requests import TryMonitorArguments
from wayline.service.core.monitors.abilities import own_abilities
from wayline.service.core.monitors.read import read_monitor

RELEASED_KEYS = {"interval", "timeout", "selector", "browser", "evidence", "script"}


def specs_of(runner):
    definitions = [monitor["definition"] for monitor in runner.configuration["monitors"]]
    return {definition["metadata"]["name"]: definition["spec"] for definition in definitions}


def test_a_pass_on_a_retry_counts_once_and_keeps_the_evidence_of_the_failure(project, web):
    def home(visit):
        is_first = [earlier.path for earlier in web.visits].count("/") == 1
        return (200, {"Set-Cookie": "seen=1"}, "<h1>Sorry</h1>" if is_first else "<h1>Welcome</h1>")

    web.pages["/"] = home
    script = 'app.step("home");\napp.assert(app.text({ role: "heading" }) === "Welcome", "no welcome");'
    project.push(monitor_file("home", script, url=web.url, interval="31d", spec="retries = 2"))

    with RunnerProcess(project, "one"):
        eventually(lambda: project.get(MONITOR, id="home")["states"])
        eventually(lambda: project.get('{ runner(id: "one") { upToDate } }')["upToDate"])
        printed = project.cli("monitor", "run", "home").stdout

    (row,) = project.get(RUNS)["nodes"]
    run = project.get(RUN, id=row["id"])
    assert (run["result"], run["flaky"], run["error"]) == ("PASSED", True, None)
    assert [(it["result"], it["step"], it["error"]) for it in run["attempts"]] == [
        ("FAILED", "home", "no welcome"),
        ("PASSED", None, None),
    ]
    snapshot = next(piece for piece in run["evidence"] if piece["name"] == "snapshot.txt")
    assert "Sorry" in project.request("GET", snapshot["url"]).text
    assert ["cookie" in visit.headers for visit in web.visits if visit.path == "/"] == [False, False]
    assert "Attempt 1 failed: no welcome" in printed
    assert "home on one: passed (flaky)" in printed


@pytest.mark.quick
def test_only_a_slow_pass_is_degraded_whichever_runner_made_it(project):
    project.push(monitor_file("slow", spec='degradedAfter = "1s"') | monitor_file("fast", spec='degradedAfter = "2s"'))
    runner = PlayedRunner(project)

    ids = [runner.report("slow"), runner.report("fast"), runner.report("slow", "failed")]

    reasons = [project.get(RUN, id=id)["degradedReason"] for id in ids]
    assert reasons == ["it took 1,500 ms, above degradedAfter of 1s", None, None]


@pytest.mark.quick
def test_a_released_runner_gets_only_what_it_knows_until_it_is_upgraded(project):
    old = PlayedRunner(project, "old")
    files = monitor_file("retried", spec='retries = 1\ndegradedAfter = "5s"') | monitor_file("long", timeout="2m")

    long, retried = project.push(files, dry_run=True)["monitors"]

    assert (long["runners"], retried["runners"]) == ([], ["old"])
    assert "old cannot run it, as it does not support a timeout above 60s" in long["warnings"][0]
    assert "old gets it without retries and degradedAfter" in retried["warnings"][0]
    project.push(files)
    assert list(specs_of(old)) == ["retried"]
    assert set(specs_of(old)["retried"]) <= RELEASED_KEYS
    assert old.check_in()["configurationHash"] == old.configuration["hash"]

    project.push({"monitors/long.toml": None})
    hash_before = old.configuration["hash"]
    assert old.check_in(abilities=own_abilities())["configurationHash"] == old.configuration["hash"] != hash_before
    assert specs_of(old)["retried"]["retries"] == 1


def test_a_trial_names_no_key_that_its_file_does_not_set():
    ((path, text),) = monitor_file("home").items()
    spec = read_monitor(path, text.encode()).monitor.spec

    arguments = TryMonitorArguments(exploration_id="0" * 32, look=False, spec=spec)

    assert set(json.loads(arguments.model_dump_json())["spec"]) <= RELEASED_KEYS
