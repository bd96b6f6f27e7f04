from datetime import UTC, datetime, timedelta

import pytest
from standardwebhooks.webhooks import Webhook

from tests.fixtures.alerts import Hook, fail_twice, incidents, let_pass, route, sql, told
from tests.fixtures.deployment import eventually
from tests.fixtures.monitors import PlayedRunner, ago, monitor_file
from wayline.service.client.operations import incidents as calls
from wayline.service.client.operations.monitors import MONITOR, MONITOR_RUN, RUNS
from wayline.service.domains.evidence import records
from wayline.service.domains.incidents import record
from wayline.service.workflows import watch

SOURCE = """[metadata.source]
journeyId = "j"
journeyName = "Buy a teapot"
version = 1
[[metadata.source.steps]]
name = "home"
gherkinStep = "Then I am charged $16.90"
scenarioId = "s"
scenarioName = "Paying"
promiseIds = ["PAY-1"]"""
INBOX = "{ inbox { nodes { kind title detail } } }"


@pytest.mark.quick
def test_two_failures_page_with_the_step_and_a_pass_resolves(project, deployment, web):
    runner, hook = PlayedRunner(project, "eu"), Hook(project, web)
    project.push(monitor_file("home", metadata=SOURCE) | {"wayline.toml": route(owners=["team-shop"])})
    runner.report("home", "failed")
    runner.report("home")
    first = runner.report("home", "failed")
    assert incidents(project) == []
    late = runner.run_of("home", "failed")
    runner.report("home", "failed")

    (opened,) = hook.hears(1)
    assert Webhook(hook.secret).verify(hook.visits[0].body, hook.visits[0].headers) == opened
    assert (opened["event"], opened["id"]) == ("incident.opened", hook.visits[0].headers["webhook-id"])
    id = opened["incident"]["id"]
    assert opened["incident"].items() >= {"monitor": "home", "kind": "down", "status": "open"}.items()
    for said in ("home is down", "Then I am charged $16.90", "Paying", "PAY-1", "Runners: eu", "Error: no heading"):
        assert said in opened["message"]
    assert "admin: Pushed 2 files" in opened["message"] and f"wayline incident show {id[:8]}" in opened["message"]
    assert project.get(calls.INCIDENT, id="home")["runId"] == first

    assert project.cli.json("incident", "ack", "home")["status"] == "acknowledged"
    project.cli("incident", "note", id[:8], "Rolled back")
    runner.report("home")
    assert [runner.send(late)["receipt"] for _ in range(2)] == ["ACCEPTED", "DUPLICATE"]
    runner.report("home", "failed", startedAt=late["startedAt"])
    (listed,) = project.cli.json("incident", "list")
    assert listed.items() >= {"id": id, "monitor": "home", "kind": "down", "status": "resolved"}.items()
    assert listed["openedAt"] < listed["resolvedAt"]
    assert told(deployment, project) == [("on-call", "OPENED"), ("on-call", "RESOLVED")]
    assert hook.hears(2)[1]["incident"].items() >= {"id": id, "status": "resolved"}.items()
    shown = project.cli("incident", "show", id).stdout
    assert all(said in shown for said in ("Resolved: home was down", "admin: Rolled back", "Sent the alert to on-call"))


def test_an_incident_keeps_its_first_evidence_whatever_retention_does(project):
    runner = PlayedRunner(project)
    project.push(monitor_file("home") | {"wayline.toml": "[monitors]\nfailedRunsKept = 1\n" + route(after=3)})
    first, *_, last = [runner.report("home", "failed") for _ in range(4)]
    assert [run["id"] for run in project.get(RUNS)["nodes"]] == [last]
    shown = project.cli.json("incident", "show", "home", "--out", "kept")
    assert (shown["runId"], shown["cause"]["error"]) == (first, "no heading")
    assert (project.folder / "kept" / "screenshot.png").read_bytes() == b"picture"


def test_each_route_has_its_own_monitors_kinds_and_threshold(project, deployment):
    eu, us = PlayedRunner(project, "eu"), PlayedRunner(project, "us")
    routes = [
        route("first"),
        route("all-agree", runners="100%"),
        route("authors", on=["broken"]),
        route("others", monitors=["blog-*"]),
    ]
    project.push(monitor_file("home") | monitor_file("cart") | {"wayline.toml": "".join(routes)})
    fail_twice(eu)
    assert told(deployment, project) == [("first", "OPENED")]
    fail_twice(us)
    fail_twice(us, "cart", "error")
    assert told(deployment, project)[1:] == [("all-agree", "OPENED"), ("authors", "OPENED")]
    eu.report("home")
    assert [(it["kind"], it["runners"]) for it in incidents(project, resolved=False)] == [
        ("BROKEN", ["us"]),
        ("DOWN", ["eu", "us"]),
    ]


def test_slow_passes_are_degraded_and_page_nobody_by_default(project, deployment):
    runner = PlayedRunner(project)
    project.push(monitor_file("home", spec='degradedAfter = "1s"') | {"wayline.toml": route()})
    fail_twice(runner, result="passed")
    (incident,) = incidents(project)
    assert incident["kind"] == "DEGRADED" and incident["cause"]["error"]
    assert told(deployment, project) == []


def test_reminders_and_escalation_go_on_until_muted_or_acknowledged(project, deployment):
    runner = PlayedRunner(project)
    project.push(monitor_file("home") | {"wayline.toml": route(remind="30m") + route("boss", delay="45m")})
    fail_twice(runner)
    let_pass(deployment, project, "31 minutes")
    assert told(deployment, project) == [("on-call", "OPENED"), ("on-call", "REMINDER")]
    assert project.cli.json("incident", "mute", "home", "--for", "1h")["mutedUntil"]
    let_pass(deployment, project, "15 minutes")
    assert len(told(deployment, project)) == 2
    project.mutate(calls.INCIDENT_MUTE, id="home")
    eventually(lambda: told(deployment, project)[2:] == [("boss", "OPENED")])
    project.mutate(calls.INCIDENT_ACKNOWLEDGE, id="home")
    let_pass(deployment, project, "2 hours")
    assert len(told(deployment, project)) == 3


def test_a_dead_runner_and_a_monitor_without_one_are_silent_and_never_passed(project, deployment, web):
    runner, hook = PlayedRunner(project), Hook(project, web)
    nowhere = monitor_file("lost", selector='{ matchLabels = { zone = "mars" } }')
    project.push(monitor_file("home") | nowhere | {"wayline.toml": route()})
    runner.report("home")
    sql(deployment, project, "UPDATE runners SET seen_at = now() - interval '4 min' WHERE project_id = %(project)s")
    sql(deployment, project, "UPDATE monitors SET updated_at = now() - interval '1 min' WHERE project_id = %(project)s")
    errors = {it["incident"]["monitor"]: (it["incident"]["kind"], it["incident"]["error"]) for it in hook.hears(2)}
    assert errors["home"] == ("silent", "no check-in from one")
    assert errors["lost"][0] == "silent" and "no runner has this monitor" in errors["lost"][1]
    assert [it["status"] for it in project.cli.json("monitor", "list")] == ["overdue", "no_runner"]
    assert "passed " not in project.cli("monitor", "show", "home").stdout
    metrics = project.request("GET", "/metrics").text
    assert "wayline_monitor_up{" not in metrics
    assert 'wayline_monitor_runners{monitor="lost",owner="team-shop"} 0' in metrics
    assert 'wayline_incident_open{kind="silent",monitor="home",owner="team-shop"} 1' in metrics
    assert [it["kind"] for it in project.get(INBOX)["nodes"]] == ["OPEN_INCIDENT", "OPEN_INCIDENT", "SILENT_RUNNER"]

    runner.check_in()
    project.push({"monitors/lost.toml": None})
    resolutions = {it["incident"]["monitor"]: it["incident"]["resolution"] for it in hook.hears(4)[2:]}
    assert resolutions == {"home": "it is no longer overdue", "lost": "the monitor was removed"}


def test_maintenance_pages_nobody_and_what_is_still_down_pages_at_its_end(project, deployment, web):
    runner, hook = PlayedRunner(project), Hook(project, web)
    project.push(monitor_file("shop-a") | monitor_file("blog") | {"wayline.toml": route()})
    assert "no monitor's name fits" in project.cli("maintenance", "add", "--monitors=x*", "--for=1h", status=1).stderr
    window = project.cli.json("maintenance", "add", "--monitors", "shop-*", "--for", "30m")
    project.push(monitor_file("shop-b"))
    for monitor in ("shop-a", "shop-b", "blog"):
        fail_twice(runner, monitor)
    runner.report("shop-a")
    assert len(told(deployment, project)) == 1
    assert project.cli.json("maintenance", "list") == [window]
    project.cli("maintenance", "end", window["id"][:8])
    hook.hears(2)
    assert hook.events == [("incident.opened", "blog"), ("incident.opened", "shop-b")]
    assert project.get(calls.MAINTENANCE_WINDOWS)["nodes"] == []


def test_a_recurring_window_follows_the_project_file(project, deployment):
    def windows():
        return project.get(calls.MAINTENANCE_WINDOWS)["nodes"]

    runner = PlayedRunner(project)
    start = datetime.now(UTC) + timedelta(hours=9, minutes=-5)
    nightly = f'[[maintenance]]\nstart = "{start:%H:%M}"\nfor = "1h"\ntimeZone = "Asia/Tokyo"\n'
    project.push(monitor_file("home") | {"wayline.toml": route() + nightly})
    fail_twice(runner)
    assert told(deployment, project) == []
    assert [it["status"] for it in windows()] == ["ACTIVE", "SCHEDULED"]
    project.mutate(calls.MAINTENANCE_END, id=windows()[1]["id"])
    project.push(monitor_file("cart"))
    assert [it["status"] for it in windows()] == ["ACTIVE"]
    project.push({"wayline.toml": route()})
    assert windows() == []
    eventually(lambda: told(deployment, project) == [("on-call", "OPENED")])


async def test_the_next_occurrence_of_a_window_is_added_once_the_last_has_begun(project, deployment, database):
    def starts():
        return [window["startsAt"] for window in project.get(calls.MAINTENANCE_WINDOWS)["nodes"]]

    start = datetime.now(UTC) + timedelta(hours=12)
    nightly = f'[[maintenance]]\nstart = "{start:%H:%M}"\nfor = "1h"\ntimeZone = "UTC"\n'
    project.push(monitor_file("home") | {"wayline.toml": nightly})
    (coming,) = starts()
    day_back = "starts_at = starts_at - interval '24 hours', ends_at = ends_at - interval '24 hours'"
    for table in ("quiet_periods", "maintenance_windows"):
        sql(deployment, project, f"UPDATE {table} SET {day_back} WHERE project_id = %(project)s")
    await watch.schedule_maintenance(database)
    assert starts() == [coming]
    ahead = "SELECT count(*) FROM quiet_periods WHERE project_id = %(project)s AND starts_at > now()"
    assert sql(deployment, project, ahead) == [(1,)]


async def test_an_incident_and_the_evidence_that_it_kept_are_deleted_after_400_days(project, deployment, database):
    async def kept_after(days):
        aged = f"UPDATE incidents SET resolved_at = now() - interval '{days} days' WHERE project_id = %(project)s"
        sql(deployment, project, aged)
        async with database.transaction() as db:
            await records.forget(db, await record.prune(db))
        owners = sql(deployment, project, "SELECT owner_id::text FROM evidence WHERE project_id = %(project)s")
        return len(incidents(project)), {owner for (owner,) in owners}

    runner = PlayedRunner(project)
    project.push(monitor_file("home") | {"wayline.toml": "[monitors]\nfailedRunsKept = 1\n" + route()})
    first, last = fail_twice(runner)
    runner.report("home")
    assert await kept_after(399) == (1, {first, last})
    assert await kept_after(401) == (0, {last})


def test_a_paused_monitor_leaves_its_runners_until_it_is_resumed(project, deployment):
    runner = PlayedRunner(project)
    project.push(monitor_file("home") | {"wayline.toml": route()})
    fail_twice(runner)
    assert project.cli.json("monitor", "pause", "home")["status"] == "paused"
    project.push(monitor_file("home", interval="6m"))
    assert runner.configuration["monitors"] == []
    assert "is paused" in project.refused(MONITOR_RUN, id="home")["message"]
    assert [it["status"] for it in incidents(project)] == ["RESOLVED"]
    assert told(deployment, project)[-1] == ("on-call", "RESOLVED")
    project.cli("monitor", "resume", "home")
    assert project.get(MONITOR, id="home")["status"] == "WAITING"
    paused = "SELECT reason, ends_at > starts_at FROM quiet_periods WHERE project_id = %(project)s"
    assert sql(deployment, project, paused) == [("PAUSE", True)]


def test_results_that_a_cut_off_runner_brings_late_double_no_incident(project):
    eu, us = PlayedRunner(project, "eu"), PlayedRunner(project, "us")
    project.push(monitor_file("home"))
    for runner, lag in ((eu, 0), (us, 1)):
        for seconds, result in ((50, "failed"), (40, "failed"), (30, "passed")):
            runner.report("home", result, startedAt=ago(seconds=seconds - lag))
    assert [it["status"] for it in incidents(project)] == ["RESOLVED"]


async def test_a_list_of_incidents_takes_the_same_queries_however_long_it_is(project, count_queries):
    runner = PlayedRunner(project)
    query = "{ incidents { nodes { message evidence { id } timeline { text } monitor { status maintenanceUntil } } } }"
    counts = []
    for names in (["a"], ["b", "c", "d"]):
        for name in names:
            project.push(monitor_file(name))
            fail_twice(runner, name)
        counts.append(await count_queries(project, query))
    assert counts[0] == counts[1]
    pages = [project.get(calls.INCIDENTS, first=3)]
    pages.append(project.get(calls.INCIDENTS, after=pages[0]["pageInfo"]["endCursor"]))
    assert [it["monitor"]["name"] for page in pages for it in page["nodes"]] == ["d", "c", "b", "a"]
