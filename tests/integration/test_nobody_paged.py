"""Ways in which a site could be down while nobody hears of it."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest

from tests.fixtures.alerts import Hook, fail_twice, incidents, let_pass, route, send_what_is_due, sql, told
from tests.fixtures.deployment import eventually
from tests.fixtures.monitors import PlayedRunner, ago, monitor_file
from wayline.service.client.operations import incidents as calls
from wayline.service.client.operations.pushes import PUSH_FROM_COMMIT
from wayline.service.storage import keys
from wayline.service.storage.store import EvidenceStore
from wayline.service.workflows.heartbeat import why_no_heartbeat
from wayline.workers.tasks.attempts import stop
from wayline.workers.tasks.watchman import Watchman

INBOX = "{ inbox { nodes { detail } } }"
OWN = "project_id = %(project)s"


def test_an_outage_on_every_runner_pages_although_one_runners_failure_was_acknowledged(project, deployment, web):
    eu, us, hook = PlayedRunner(project, "eu"), PlayedRunner(project, "us"), Hook(project, web)
    project.push(monitor_file("home") | {"wayline.toml": route()})
    fail_twice(eu)
    project.mutate(calls.INCIDENT_ACKNOWLEDGE, id="home")
    us.report("home")
    let_pass(deployment, project, "1 hour")
    assert len(told(deployment, project)) == 1

    fail_twice(us)
    spread = hook.hears(2)[1]
    assert (spread["event"], spread["incident"]["runners"]) == ("incident.spread", ["eu", "us"])
    assert "home is now down on every runner" in spread["message"]
    assert [incident["status"] for incident in incidents(project)] == ["OPEN"]
    fail_twice(us)
    project.mutate(calls.INCIDENT_ACKNOWLEDGE, id="home")
    us.report("home", "failed")
    assert [incident["status"] for incident in incidents(project)] == ["ACKNOWLEDGED"]
    assert len(told(deployment, project)) == 2


def test_an_outage_that_one_runner_confirms_after_the_other_pages_once(project, deployment):
    eu, us = PlayedRunner(project, "eu"), PlayedRunner(project, "us")
    project.push(monitor_file("home") | {"wayline.toml": route()})
    us.report("home", startedAt=ago(minutes=12))
    fail_twice(eu)
    fail_twice(us)
    let_pass(deployment, project, "11 minutes")
    assert told(deployment, project) == [("on-call", "OPENED")]


def test_the_death_of_the_last_runner_pages_although_another_has_long_been_dead(project, deployment, web):
    def dies(name):
        sql(
            deployment,
            project,
            f"UPDATE runners SET seen_at = now() - interval '4 min' WHERE {OWN} AND name = '{name}'",
        )

    PlayedRunner(project, "old")
    last, hook = PlayedRunner(project, "last"), Hook(project, web)
    project.push(monitor_file("home") | {"wayline.toml": route()})
    dies("old")
    hook.hears(1)
    last.report("home")
    dies("last")
    let_pass(deployment, project, "1 hour")
    assert "home is now silent on every runner" in hook.hears(2)[1]["message"]


def test_a_push_warns_of_routes_monitors_and_windows_that_page_nobody(project, web):
    def warnings_for(files):
        return project.mutate(PUSH_FROM_COMMIT, changes=project.changes(files))["warnings"]

    Hook(project, web)
    unrouted = "no route in wayline.toml pages for an outage of "
    assert warnings_for(monitor_file("home")) == []
    misspelt, home = warnings_for({"wayline.toml": route(owners=["team-shp"]) + route(on=["silent"])})
    assert "route 1, to on-call, fits no monitor" in misspelt and home == unrouted + "home"
    assert warnings_for(monitor_file("cart")) == [unrouted + "cart"]
    window = route() + '[[maintenance]]\nstart = "02:00"\ntimeZone = "UTC"\ndays = ["sat", "sun"]\n'
    assert warnings_for({"wayline.toml": window + 'for = "5d"'}) == []
    (endless,) = warnings_for({"wayline.toml": window + 'for = "6d"'})
    assert "never ends" in endless


def test_a_corrected_address_gets_what_was_given_up_while_the_site_is_still_down(project, deployment, web):
    runner, hook = PlayedRunner(project), Hook(project, web)
    hook.status = 404
    project.push(monitor_file("home") | {"wayline.toml": route()})
    fail_twice(runner)
    sql(deployment, project, f"UPDATE notifications SET created_at = now() - interval '25 hours' WHERE {OWN}")
    eventually(lambda: sql(deployment, project, f"SELECT 1 FROM notifications WHERE {OWN} AND due_at IS NULL"))
    web.pages["/new"] = "ok"
    project.mutate(calls.CHANNEL_ADD, name="on-call", url=f"{web.url}new", replace=True)
    eventually(lambda: any(visit.path == "/new" for visit in web.visits))


@pytest.fixture
def workerless(own_deployment, tmp_path):
    """A project whose deployment has no worker."""
    own_deployment.serve()
    project = own_deployment.new_project(tmp_path / "copy")
    project.push(monitor_file("home") | {"wayline.toml": route()})
    return project


@asynccontextmanager
async def watching(deployment, heartbeat_url):
    database = deployment.database()
    watchman = Watchman(database, EvidenceStore(str(deployment.home / "evidence"), keys.new_key()))
    loops = [asyncio.create_task(watchman.watch()), asyncio.create_task(watchman.beat(heartbeat_url))]
    try:
        yield
    finally:
        await stop(loops, repeat_after=0.2)
        await database.close()


async def test_a_project_that_cannot_be_assessed_keeps_no_other_from_paging(workerless, own_deployment, web, tmp_path):
    other = own_deployment.new_project(tmp_path / "other")
    other.push(monitor_file("home") | {"wayline.toml": route("other")})
    sql(own_deployment, workerless, "UPDATE monitors SET updated_at = now() - interval '1 min'")
    no_settings = f"(SELECT hash FROM files WHERE {OWN} AND path = 'monitors/home.toml')"
    sql(own_deployment, workerless, f"UPDATE files SET hash = {no_settings} WHERE {OWN} AND path = 'wayline.toml'")
    async with watching(own_deployment, f"{web.url}beat"):
        await asyncio.to_thread(eventually, lambda: told(own_deployment, other))
        other.push(monitor_file("cart"))
        sql(own_deployment, other, "UPDATE monitors SET updated_at = now() - interval '1 min'")
        await asyncio.to_thread(eventually, lambda: len(told(own_deployment, other)) == 2)
    assert web.visits == []


async def test_an_alert_that_no_worker_sends_shows_and_stops_the_heartbeat(workerless, own_deployment, web, caplog):
    project, database = workerless, own_deployment.database()
    fail_twice(PlayedRunner(project))
    assert await why_no_heartbeat(database) is None
    then = "now() - interval '6 minutes'"
    sql(own_deployment, project, f"UPDATE notifications SET created_at = {then}, due_at = {then}")
    assert "no worker has tried to send it" in project.get(INBOX)["nodes"][1]["detail"]
    assert 'wayline_notifications_undelivered{channel="on-call"} 1' in project.request("GET", "/metrics").text
    async with watching(own_deployment, f"{web.url}beat"):
        await asyncio.to_thread(eventually, lambda: "an incident has reached nobody through on-call" in caplog.text)
    assert web.visits == []
    project.mutate(calls.INCIDENT_ACKNOWLEDGE, id="home")
    assert await why_no_heartbeat(database) is None
    await database.close()


def test_pagerduty_gets_a_second_alert_when_an_incident_spreads(workerless, own_deployment, web, monkeypatch):
    """A trigger under the key of an open alert wakes nobody."""
    from apprise.plugins import pagerduty

    monkeypatch.setitem(pagerduty.PAGERDUTY_API_LOOKUP, "us", f"{web.url}v2/enqueue")
    monkeypatch.setenv("WAYLINE_HOME", str(own_deployment.home))
    web.pages["/v2/enqueue"] = (202, {}, '{"status": "success", "message": "Event processed"}')
    project = workerless
    project.mutate(calls.CHANNEL_ADD, name="on-call", url="pagerduty://routingkey@apikey")
    eu, us = PlayedRunner(project, "eu"), PlayedRunner(project, "us")
    fail_twice(eu)
    us.report("home")
    sql(own_deployment, project, "UPDATE notifications SET created_at = now() - interval '1 hour'")
    fail_twice(us)
    eu.report("home")
    us.report("home")
    asyncio.run(send_what_is_due(own_deployment))
    events = [(event["event_action"], event["dedup_key"]) for event in (json.loads(it.body) for it in web.visits)]
    first, second = dict.fromkeys(key for _, key in events)
    assert events == [("trigger", first), ("trigger", second), ("resolve", first), ("resolve", second)]
