"""History, and the status page that shows it."""

import asyncio
import json
from xml.etree import ElementTree

import httpx
import pytest
import sqlalchemy as sa

from tests.fixtures.alerts import sql
from tests.fixtures.monitors import PlayedRunner, ago, monitor_file
from wayline.service.api.status.cache import StatusCache
from wayline.service.client.operations.pushes import PUSH_FROM_COMMIT

MOVE_BACK = "UPDATE run_rollups SET starts_at = starts_at - interval '{} days' WHERE project_id = %(project)s"


def uptimes(project, since="30d"):
    query = "query ($since: String!) { monitors { nodes { name uptime(since: $since) { uptime runs } } } }"
    return {node["name"]: tuple(node["uptime"].values()) for node in project.get(query, since=since)["nodes"]}


@pytest.mark.quick
def test_uptime_counts_each_scheduled_run_once_and_outlives_the_runs(project):
    kept = {"wayline.toml": "[monitors]\npassedRunsKept = 1"}
    project.push(kept | monitor_file("shop") | monitor_file("idle") | monitor_file("buggy"))
    runner = PlayedRunner(project)
    for minutes, result in enumerate(["passed", "passed", "error", "failed", "failed", *["passed"] * 4]):
        delivery = runner.run_of("shop", result, startedAt=ago(hours=minutes * 2))
        delivery["result"]["durationMs"] = 30_000 if result == "failed" else 100 * (minutes + 1)
        runner.send(delivery)
    assert runner.send(delivery)["receipt"] == "DUPLICATE"
    runner.report("buggy", "error")

    buggy, idle, shop = project.cli.json("monitor", "uptime")

    assert (shop["monitor"], shop["uptime"], shop["runs"], shop["failed"], shop["errors"]) == ("shop", 0.75, 9, 2, 1)
    assert (shop["p50Ms"], shop["p95Ms"]) == (pytest.approx(700, rel=0.02), pytest.approx(30_000, rel=0.02))
    assert (idle["uptime"], idle["runs"], idle["p50Ms"], buggy["uptime"], buggy["runs"]) == (None, 0, None, None, 1)
    assert "100%" in project.cli("monitor", "uptime", "shop", "--since", "3h").stdout
    assert [run["result"] for run in project.cli.json("monitor", "runs", "shop", "--since", "5h")] == [
        "passed",
        "error",
    ]


@pytest.mark.parametrize("shortest", [0, 2, 510])
def test_percentiles_hold_whatever_the_shortest_run_took(project, shortest):
    project.push(monitor_file("shop"))
    runner = PlayedRunner(project)
    for duration in (shortest, shortest, 300_000):
        delivery = runner.run_of("shop")
        delivery["result"]["durationMs"] = duration
        runner.send(delivery)

    (shop,) = project.get("{ uptimeByMonitor { uptime { p50Ms p95Ms } } }")

    assert shop["uptime"] == pytest.approx({"p50Ms": shortest, "p95Ms": 300_000}, rel=0.02, abs=1)


def test_a_run_that_made_others_be_skipped_stands_for_their_time_and_maintenance_for_none(project):
    project.push(monitor_file("shop"))
    runner = PlayedRunner(project)
    runner.report("shop", startedAt=ago(minutes=9))
    runner.report("shop", "failed", startedAt=ago(minutes=8), skipped=2)
    project.cli("maintenance", "add", "--monitors", "sh*", "--for", "30m")
    runner.report("shop", "failed")
    assert uptimes(project) == {"shop": (0.25, 2)}


def test_a_pass_does_not_stand_for_the_time_that_it_waited_on_a_busy_runner(project):
    project.push(monitor_file("shop", interval="10s"))
    runner = PlayedRunner(project)
    late = runner.run_of("shop", skipped=100)
    late["result"]["durationMs"] = 25_000
    runner.send(late)
    runner.report("shop", "failed")
    assert uptimes(project) == {"shop": (0.75, 2)}


def test_history_is_read_back_for_400_days_and_then_deleted(project, deployment):
    project.push(monitor_file("shop"))
    runner = PlayedRunner(project)
    runner.report("shop", "failed")
    sql(deployment, project, MOVE_BACK.format(7 * 56))  # whole weeks, so that each row stays in its place
    runner.report("shop")
    runner.check_in()

    found = [uptimes(project, since)["shop"] for since in ("391d", "9406h", "392d1h", "393d", "400d")]

    assert found == [(1, 1), (1, 1), (0.5, 2), (0.5, 2), (0.5, 2)]
    sql(deployment, project, MOVE_BACK.format(14))
    runner.check_in()
    assert sql(deployment, project, "SELECT sum(failed) FROM run_rollups WHERE project_id = %(project)s") == [(0,)]


def test_a_promise_is_down_unless_the_run_got_past_its_steps(project):
    steps = [
        f'{{ name = "{name}", gherkinStep = "{name}", scenarioId = "1", scenarioName = "S", promiseIds = ["{id}"] }}'
        for name, id in (("find", "FIND-1"), ("pay", "PAY-1"))
    ]
    source = f'source = {{ journeyId = "j1", journeyName = "Buy", version = 1, steps = [{", ".join(steps)}] }}'
    project.push(monitor_file("buy", metadata=source) | monitor_file("by-hand"))
    runner = PlayedRunner(project)
    for result, reached in [
        ("passed", "find pay"),
        ("failed", "find pay"),
        ("failed", "find pay"),
        ("failed", "start"),
    ]:
        runner.report("buy", result, steps=reached.split())

    (journey,) = project.cli.json("monitor", "uptime", "--by", "journey")
    promises = project.cli.json("monitor", "uptime", "--by", "promise")

    assert (journey["journey"], journey["monitors"], journey["uptime"], journey["incidents"]) == (
        "Buy",
        ["buy"],
        0.25,
        1,
    )
    assert [(row["promise"], row["uptime"], row["failed"]) for row in promises] == [
        ("FIND-1", 0.75, 1),
        ("PAY-1", 0.25, 3),
    ]


def visit(project, suffix=""):
    return httpx.get(f"{project.url}/status/{project.name}{suffix}", trust_env=False, timeout=60)


def test_the_status_page_shows_the_listed_monitors_to_anyone_and_nothing_private(project):
    settings = {"wayline.toml": '[statusPage]\ntitle = "Tea <b>&</b> jam"\nmonitors = ["shop-*"]'}
    files = settings | monitor_file("internal")
    for name in ("shop-pay", "shop-find", "shop-late", "shop-blip", "shop-buggy"):
        files |= monitor_file(name, url="http://private.test/", metadata='description = "private words"')
    project.push(files)
    runner = PlayedRunner(project, "private-runner")
    runner.report("shop-find")
    runner.report("shop-late", startedAt=ago(hours=1))
    runner.report("shop-blip", "failed")
    for name, result in [("shop-pay", "failed"), ("internal", "failed"), ("shop-buggy", "error")] * 2:
        runner.report(name, result)

    page, data, badge = visit(project), visit(project, ".json"), visit(project, "/badge.svg")

    shown = data.json()
    states = {monitor["name"][5:]: monitor["state"] for monitor in shown["monitors"]}
    assert states == {"pay": "down", "find": "up", "late": "unknown", "blip": "degraded", "buggy": "unknown"}
    assert [(incident["monitor"], incident["kind"]) for incident in shown["incidents"]] == [("shop-pay", "down")]
    days = [day["uptime"] for day in shown["monitors"][2]["days"]]
    assert (len(days), [uptime for uptime in days if uptime is not None]) == (90, [1])
    assert "<h1>Tea &lt;b&gt;&amp;&lt;/b&gt; jam</h1>" in page.text and "shop-pay is down" in page.text
    assert ElementTree.fromstring(badge.text).get("aria-label") == "Tea <b>&</b> jam: down"
    assert "shop-find: up" in visit(project, "/badge.svg?monitor=shop-find").text
    assert visit(project, "/badge.svg?monitor=internal").status_code == 404
    for word in ("private", "internal", "no heading", "shop.test", "<script"):
        assert word not in page.text + data.text + badge.text


def test_a_push_warns_of_a_name_on_the_status_page_that_fits_no_monitor(project):
    def warnings_for(files):
        return project.mutate(PUSH_FROM_COMMIT, changes=project.changes(files))["warnings"]

    page = {"wayline.toml": '[statusPage]\nmonitors = ["shop-*", "chekout"]'}
    (misspelt,) = warnings_for(page | monitor_file("shop-pay") | monitor_file("checkout"))
    assert "'chekout', which fits no monitor" in misspelt
    assert "'shop-*'" in warnings_for({"monitors/shop-pay.toml": None})[0]


def test_a_project_that_lists_no_monitors_looks_like_one_that_does_not_exist(project):
    project.push(monitor_file("shop") | {"wayline.toml": "[statusPage]\nmonitors = []"})
    answers = [visit(project, suffix) for suffix in ("", ".json", "/badge.svg", "-not", "%00")]
    assert {(answer.status_code, answer.text) for answer in answers} == {(404, answers[0].text)}


async def test_a_crowd_costs_the_database_as_much_as_one_visitor(project, database):
    project.push(monitor_file("shop") | {"wayline.toml": '[statusPage]\nmonitors = ["shop"]'})
    statements = []

    def note(_connection, _cursor, statement, *_):
        statements.append(statement)

    sa.event.listen(database.engine.sync_engine, "before_cursor_execute", note)
    try:
        cache = StatusCache(database)
        pages = await asyncio.gather(*(cache.get(project.name) for _ in range(200)))
        pages.append(await cache.get(project.name))
    finally:
        sa.event.remove(database.engine.sync_engine, "before_cursor_execute", note)

    assert {json.loads(page.json)["state"] for page in pages} == {"unknown"}
    assert sum("FROM projects" in statement for statement in statements) == 1
