"""A process that stood still blames no target. Here its machine is suspended; `test_faults.py` stops real processes."""

import time
import uuid
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import parse_feature
from wayline.service.core.monitors.model import Monitor, Spec
from wayline.service.core.project.project_file import Target
from wayline.service.core.results.runs import RunResult
from wayline.workers.engine_api import pauses
from wayline.workers.engine_api.monitors import MonitorRun, RunOptions
from wayline.workers.engine_api.scenarios import ExecutionOptions, Scenarios
from wayline.workers.engines.browser import BrowserEngine
from wayline.workers.engines.choice import Engines
from wayline.workers.engines.paused_run import excuse_pause
from wayline.workers.runner.engine import Engine
from wayline.workers.runner.scheduler import Scheduled, Scheduler
from wayline.workers.testing.proof import prove

STEPS = """
When("I switch", () => void app.request("GET", "/switch"));
Then("it is lit", () => app.assert(app.request("GET", "/lamp").status === 200, "still dark"));
"""
FEATURE = "Feature: F\n@no-browser\nScenario: S\nWhen I switch\nThen it is lit"


@pytest.fixture
def suspend(monkeypatch):
    """`suspend(answer)` lets ten minutes pass on the wall clock alone, and gives the answer."""
    monkeypatch.delenv("WAYLINE_IGNORE_PAUSES")
    slept = []
    clocks = SimpleNamespace(time=lambda: time.time() + sum(slept), monotonic=time.monotonic, sleep=time.sleep)
    monkeypatch.setattr(pauses, "time", clocks)
    return lambda answer: slept.append(600) or answer


def history(*stretches):
    """The pauses of a process that is in turn awake and stopped for so many seconds."""
    found, now = pauses.Pauses(0, 0), 0
    for position, seconds in enumerate(stretches):
        for step in [seconds] if position % 2 else [0.2] * round(seconds * 5):
            now += step
            found.tick(now, now)
    return found


@pytest.mark.parametrize(
    ("stretches", "is_at_fault"),
    [
        ([60], False),
        ([50, 3, 0.4], True),
        ([1, 40, 20], True),
        ([1, 3, 30], False),
        ([9, 1, 0], False),
        ([0.2, 0.8] * 10, True),
        ([5, 0.5] * 10, False),
    ],
)
def test_a_pause_is_at_fault_if_it_is_long_and_the_target_had_little_time_after_it(stretches, is_at_fault):
    assert bool(history(*stretches).at_fault(0, least=2)) == is_at_fault


def test_a_pause_counts_only_for_what_began_before_it_and_for_a_suite_however_long_ago():
    assert history(1, 30, 1).at_fault(31.5, least=2) == 0
    assert history(1, 3, 30).at_fault(0, least=2, at_any_time=True) == pytest.approx(2.9)
    assert history(*[5, 0.5] * 10).at_fault(0, least=2, at_any_time=True) == 0


@pytest.mark.parametrize(
    ("kind", "script", "status", "expected"),
    [
        ("browser", 'app.assert(app.text("h1") === "Home")', 200, "error"),
        ("browser", 'app.assert(app.text("h1") === "Away")', 200, "passed"),
        ("http", 'app.assert(app.request("GET", "/").status === 201)', 200, "error"),
        ("http", "", 408, "error"),
        ("http", "", 503, "failed"),
        ("http", "", 200, "passed"),
    ],
)
async def test_a_suspended_runner_blames_a_site_only_for_what_it_said(
    web, warm_browser, suspend, kind, script, status, expected
):
    web.pages["/"] = lambda visit: suspend((status, {}, "<h1>Away</h1>"))
    place = {"browser": {"startUrl": web.url}} if kind == "browser" else {"http": {"baseUrl": web.url}}
    spec = Spec.model_validate({"interval": "1m", "selector": {}, "script": script, **place})
    async with Engines() as engines:
        engines._in_browser = BrowserEngine(lambda _: nullcontext(warm_browser))
        result = (await engines.run(spec, RunOptions(evidence="none"))).result
    assert result.result == expected
    assert expected != "error" or result.error.message.startswith("this machine stood still for")


async def test_a_runner_that_is_paused_in_every_run_still_reports_an_outage(web, suspend):
    statuses = iter([408, 408, 408, 408, 200, 408])
    web.pages["/"] = lambda visit: suspend((next(statuses), {}, ""))
    spec = {"interval": "1m", "selector": {}, "http": {"baseUrl": web.url}}
    given = {"apiVersion": "v1alpha1", "kind": "Monitor", "metadata": {"name": "home"}, "spec": spec}
    entry = Scheduled(uuid.uuid4(), 1, Monitor.model_validate(given), schedule=None, last_run=None)
    scheduler = Scheduler("runner", Engine(1), spawn=None, on_result=None, on_skip=None, earlier_runs={})
    async with scheduler.engine.engines:
        results = [(await scheduler.run(entry)).result.result for _ in range(6)]
    assert results == ["error", "error", "failed", "failed", "passed", "error"]


@pytest.mark.parametrize(("took", "expected"), [(4_000, "passed"), (602_000, "error"), (609_000, "passed")])
def test_a_pass_is_an_error_only_if_the_pause_made_it_slow(suspend, took, expected):
    given = {"interval": "1m", "selector": {}, "http": {"baseUrl": "http://shop.test"}, "degradedAfter": "5s"}
    run = MonitorRun(RunResult(result="passed", duration_ms=took), [])
    excuse_pause(run, Spec.model_validate(given), suspend(pauses.PauseWatch()))
    assert run.result.result == expected


def test_pauses_can_be_ignored(suspend, monkeypatch):
    heeding = pauses.PauseWatch()
    monkeypatch.setenv("WAYLINE_IGNORE_PAUSES", "1")
    ignoring = suspend(pauses.PauseWatch())
    assert heeding.at_fault() > 599
    assert ignoring.at_fault() == ignoring.total() == 0


@pytest.fixture
def lamp(web, warm_browser):
    web.pages |= {"/switch": "on", "/lamp": "lit"}
    pickles = compile_pickles(parse_feature("lamp.feature", FEATURE))
    scenarios = Scenarios(pickles, [("steps.js", STEPS)], Target.model_validate({"baseUrl": web.url}), False)
    return BrowserEngine(lambda _: nullcontext(warm_browser)), scenarios


async def test_a_suspended_execution_is_an_error(web, lamp, suspend):
    engine, scenarios = lamp
    web.pages["/lamp"] = lambda visit: suspend((500, {}, ""))
    result = (await engine.execute(scenarios, ExecutionOptions())).result
    assert (result.result, result.error.cause, result.error.line) == ("error", "runner", 3)


@pytest.mark.parametrize(("paused_tries", "verdict"), [(1, "unproven"), (3, "inconclusive")])
async def test_a_probe_that_fails_while_suspended_has_noticed_nothing(web, lamp, suspend, paused_tries, verdict):
    passing = await lamp[0].execute(lamp[1], ExecutionOptions(watch=True))
    tries = iter(range(100))
    web.pages["/lamp"] = lambda visit: suspend((500, {}, "")) if next(tries) < paused_tries else "lit"
    assert (await prove(*lamp, passing)).scenarios[0].verdict == verdict
