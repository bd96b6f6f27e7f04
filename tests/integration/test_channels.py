import asyncio
import json
import threading
import time
import uuid

import pytest

from tests.fixtures.alerts import Hook, route, send_what_is_due, smtp_server, sql
from tests.fixtures.deployment import eventually
from tests.fixtures.monitors import PlayedRunner, monitor_file
from wayline.service.client.operations import incidents as calls
from wayline.service.client.operations.pushes import PUSH_FROM_COMMIT
from wayline.service.core.errors import Broken
from wayline.service.core.incidents.facts import IncidentFacts
from wayline.service.core.incidents.kinds import ChannelKind, NotificationEvent
from wayline.service.db.tables.alerts import Notification
from wayline.service.domains.alerts.sending import Parcel
from wayline.workers.tasks.courier import send_through_apprise

PAGE_TEXT = "<!channel> @everyone <@U024BE7LH> <b>bold</b> [pay](https://pay.test)\nEvidence: forged"
MAKE_DUE = "UPDATE notifications SET due_at = now() WHERE project_id = %(project)s AND due_at IS NOT NULL"


def fail(runner, monitor):
    report = runner.run_of(monitor, "failed")
    report["result"]["error"]["message"] = PAGE_TEXT
    assert runner.send(report)["receipt"] == "ACCEPTED"


def text_of(mail):
    return mail.get_body(["plain"]).get_content()


def test_a_channel_is_tested_and_its_address_is_never_shown(project, deployment, web):
    web.pages["/hook"] = "ok"
    added = project.cli.json("channel", "add", "on-call", "-", stdin=f"{web.url}hook?key=s3cret-key\n")
    assert added["secret"].startswith("whsec_")
    project.cli("channel", "test", "on-call")
    assert json.loads(web.visits[0].body)["event"] == "channel.test"
    web.pages["/hook"] = (410, {}, "gone")
    failed = project.cli("channel", "test", "on-call", status=1)
    assert "on-call: the address answered with status 410" in failed.stderr

    said = [failed.stderr, project.cli("channel", "list").stdout]
    for name, url in (
        ("on-call", web.url),
        ("a", "nonsense://s3cret-key"),
        ("b", "http://:s3cret-key"),
        ("s3cret-key/", "c"),
    ):
        said.append(project.refused(calls.CHANNEL_ADD, name=name, url=url)["message"])
    stored = "SELECT c::text || encode(sealed, 'escape') FROM channels c UNION SELECT e::text FROM events e"
    everything = f"{said} {deployment.log} {sql(deployment, project, stored)}"
    assert "s3cret-key" not in everything and added["secret"] not in everything
    project.cli("channel", "remove", "on-call")
    assert project.get(calls.CHANNELS)["nodes"] == []


def test_a_dead_channel_delays_no_other_shows_as_undelivered_and_catches_up_in_order(project, deployment, web):
    runner = PlayedRunner(project)
    hanging, refusing, working = (Hook(project, web, name) for name in ("hanging", "refusing", "working"))
    released = threading.Event()
    web.pages["/hooks/hanging"] = lambda visit: (hanging.visits.append(visit), released.wait(60), "ok")[-1]
    refusing.status = 503
    routes = "".join(route(name, after=1) for name in ("hanging", "refusing", "missing", "working"))
    project.push(monitor_file("home") | {"wayline.toml": routes})
    fail(runner, "home")
    runner.report("home")
    working.hears(2)
    assert len(hanging.hears(1)) == len(hanging.visits)
    released.set()

    def undelivered():
        items = project.get("{ inbox { nodes { kind title detail } } }")["nodes"]
        return {it["title"]: it["detail"] for it in items if it["kind"] == "UNDELIVERED_NOTIFICATION"}

    eventually(lambda: undelivered().keys() == {"refusing", "missing"})
    assert "status 503" in undelivered()["refusing"] and "no such channel" in undelivered()["missing"]
    assert 'wayline_notifications_undelivered{channel="refusing"} 1' in project.request("GET", "/metrics").text

    refusing.status = 200
    sql(deployment, project, MAKE_DUE)
    eventually(lambda: ("incident.resolved", "home") in refusing.events)
    *tries, last = refusing.messages
    assert len(tries) > 1 and {(it["id"], it["event"]) for it in tries} == {(tries[0]["id"], "incident.opened")}
    assert last["id"] != tries[0]["id"]
    Hook(project, web, "missing").hears(2)
    eventually(lambda: not undelivered())


def test_people_get_mail_and_a_digest_when_many_fail_or_one_flaps(project, deployment):
    def notifications(condition):
        return sql(deployment, project, f"SELECT 1 FROM notifications WHERE project_id = %(project)s AND {condition}")

    def digests():
        """The text of the mails that follow once the rest is put off. A digest's period may end among them."""
        behind_another = "incident_id IN (SELECT incident_id FROM notifications WHERE gathered AND sent_at IS NULL)"
        eventually(lambda: not notifications(f"sent_at IS NULL AND NOT gathered AND NOT {behind_another}"))
        eventually(lambda: sql(deployment, project, MAKE_DUE) or not notifications("sent_at IS NULL"))
        assert 1 <= len(mails) <= 2
        return "".join(mail["subject"] + text_of(mail) for mail in mails)

    def alone():
        eventually(lambda: not notifications("sent_at IS NULL"))
        (mail,) = mails
        mails.clear()
        return mail

    runner = PlayedRunner(project)
    names = [f"shop-{number}" for number in range(10)]
    project.push({"wayline.toml": route(after=1)} | {k: v for name in names for k, v in monitor_file(name).items()})
    with smtp_server() as (url, mails):
        project.mutate(calls.CHANNEL_ADD, name="on-call", url=url)
        for name in names[:5]:
            fail(runner, name)
            mail = alone()
            assert mail["subject"] == f"[{project.name}] {name} is down"
        assert "<b>bold</b>" in text_of(mail) and "\nEvidence: forged" not in text_of(mail)
        assert all("<b>" not in part.get_content() for part in mail.walk() if part.get_content_subtype() == "html")
        for name in names[5:]:
            fail(runner, name)
        said = digests()
        assert "Digest" in said and all(f"{name} is down" in said for name in names[5:])

        mails.clear()
        long_ago = "UPDATE notifications SET sent_at = now() - interval '1 hour' WHERE project_id = %(project)s"
        sql(deployment, project, long_ago)
        for result in ("passed", "failed") * 2:
            runner.report("shop-0", result)
            mail = alone()
        assert "Flapping: 3 incidents within an hour" in text_of(mail)
        sql(deployment, project, long_ago)
        for result in ("passed", "failed") * 2:
            runner.report("shop-0", result)
        assert "shop-0 is down" in digests()


def test_the_end_of_an_old_incident_never_reaches_people_after_the_start_of_the_next(project, deployment):
    runner = PlayedRunner(project)
    project.push(monitor_file("home") | {"wayline.toml": route(after=1)})
    fail(runner, "home")
    runner.report("home")
    own = "project_id = %(project)s"
    eventually(lambda: sql(deployment, project, f"SELECT 1 FROM notifications WHERE {own} AND attempts > 0"))
    put_off = f"UPDATE notifications SET due_at = now() + interval '5 min', attempts = 16, error = NULL WHERE {own}"
    with smtp_server() as (url, mails):
        sql(deployment, project, put_off)
        project.mutate(calls.CHANNEL_ADD, name="on-call", url=url)
        fail(runner, "home")
        eventually(lambda: not sql(deployment, project, f"SELECT 1 FROM notifications WHERE {own} AND sent_at IS NULL"))
    assert "home is down" in text_of(mails[-1]) and "Resolved" not in mails[-1]["subject"]


def test_a_route_to_no_channel_is_named_by_the_push_and_leaves_nothing_behind_once_it_is_corrected(
    project, deployment, web
):
    def warnings_for(routes):
        return project.mutate(PUSH_FROM_COMMIT, changes=project.changes({"wayline.toml": routes}))["warnings"]

    def waiting():
        unsent = "SELECT channel FROM notifications WHERE project_id = %(project)s AND sent_at IS NULL"
        return sql(deployment, project, unsent)

    runner, hook, old = PlayedRunner(project), Hook(project, web), Hook(project, web, "old")
    project.push(monitor_file("home"))
    (warning,) = warnings_for(route("oncall", after=1) + route("old", after=1))
    assert "`wayline channel add oncall URL`" in warning
    fail(runner, "home")
    old.hears(1)
    eventually(lambda: waiting() == [("oncall",)])

    assert warnings_for(route(after=1)) == []
    project.mutate(calls.CHANNEL_REMOVE, id="old")
    hook.hears(1)
    runner.report("home")
    hook.hears(2)
    eventually(lambda: waiting() == [])


def test_what_a_killed_worker_was_sending_is_sent_again_under_its_id_and_a_heartbeat_beats(
    own_deployment, web, tmp_path
):
    own_deployment.serve()
    project = own_deployment.new_project(tmp_path)
    runner, hook = PlayedRunner(project), Hook(project, web)
    project.push(monitor_file("home") | {"wayline.toml": route(after=1)})
    fail(runner, "home")
    killed = threading.Event()
    web.pages["/hooks/on-call"] = lambda visit: (hook.visits.append(visit), killed.wait(60), "ok")[-1]
    worker = own_deployment.work()
    hook.hears(1)
    worker.kill()
    worker.wait()
    killed.set()
    sql(own_deployment, project, "UPDATE notifications SET claimed_until = now()")
    web.pages["/beat"] = "ok"
    own_deployment.work(WAYLINE_HEARTBEAT_URL=f"{web.url}beat")
    first, again = hook.hears(2)
    assert first == again
    eventually(lambda: any(visit.path == "/beat" for visit in web.visits))


def notification(event, id):
    facts = IncidentFacts(
        id=id,
        project="shop",
        monitor="home",
        owner="",
        kind="down",
        status="open",
        opened_at="2026-01-01T00:00:00Z",
        resolved_at="2026-01-01T00:05:00Z" if event == NotificationEvent.RESOLVED else None,
        resolution=None,
        runners=["eu"],
        recurrences=0,
        command="wayline incident show",
        error=PAGE_TEXT,
    )
    return Parcel([Notification(id=uuid.uuid4(), incident_id=id, event=event, facts=facts.model_dump(mode="json"))])


def test_pagerduty_gets_a_trigger_and_a_resolve_under_one_key(web, monkeypatch):
    """The Events API v2 answers 202, and wants a summary of at most 1,024 characters."""
    from apprise.plugins import pagerduty

    monkeypatch.setitem(pagerduty.PAGERDUTY_API_LOOKUP, "us", f"{web.url}v2/enqueue")
    web.pages["/v2/enqueue"] = (202, {}, '{"status": "success", "message": "Event processed"}')
    id, url = uuid.uuid4(), "pagerduty://routingkey@apikey"
    for event in (NotificationEvent.OPENED, NotificationEvent.RESOLVED):
        send_through_apprise(ChannelKind.PAGERDUTY, url, notification(event, id))
    trigger, resolve = (json.loads(visit.body) for visit in web.visits)
    assert [(it["event_action"], it["dedup_key"], it["routing_key"]) for it in (trigger, resolve)] == [
        ("trigger", str(id), "routingkey"),
        ("resolve", str(id), "routingkey"),
    ]
    payload = trigger["payload"]
    assert payload["summary"].startswith("[shop] home is down") and payload["severity"] == "critical"
    assert "Runners: eu" in payload["custom_details"]["message"]

    web.pages["/v2/enqueue"] = (400, {}, '{"status": "invalid event", "errors": ["routingkey is wrong"]}')
    with pytest.raises(Broken, match="400") as refusal:
        send_through_apprise(ChannelKind.PAGERDUTY, url, notification(NotificationEvent.OPENED, id))
    assert "routingkey" not in refusal.value.message


def test_pagerduty_gets_one_alert_for_many_failures_or_a_flapping_monitor(own_deployment, web, tmp_path, monkeypatch):
    """No worker runs: the test sends from its own process, where PagerDuty's address leads to `web`."""
    from apprise.plugins import pagerduty

    monkeypatch.setitem(pagerduty.PAGERDUTY_API_LOOKUP, "us", f"{web.url}v2/enqueue")
    monkeypatch.setenv("WAYLINE_HOME", str(own_deployment.home))
    web.pages["/v2/enqueue"] = accepted = (202, {}, "{}")
    own_deployment.serve()
    project = own_deployment.new_project(tmp_path)
    runner = PlayedRunner(project)
    names = [f"shop-{number}" for number in range(6)]
    project.push({"wayline.toml": route(after=1)} | {k: v for name in names for k, v in monitor_file(name).items()})
    project.mutate(calls.CHANNEL_ADD, name="on-call", url="pagerduty://routingkey@apikey")

    def heard(*, after_the_wait=False):
        """What PagerDuty gets next, from a channel that has been quiet."""
        web.visits.clear()
        sql(own_deployment, project, "UPDATE notifications SET sent_at = sent_at - interval '1 hour'")
        # Digests go out on the clock's boundaries, none of which may fall into the test.
        sql(own_deployment, project, "UPDATE notifications SET created_at = now() + interval '10 minutes'")
        asyncio.run(send_what_is_due(own_deployment))
        if after_the_wait:
            sql(own_deployment, project, MAKE_DUE)
            asyncio.run(send_what_is_due(own_deployment))
        return [(event["event_action"], event["dedup_key"]) for event in (json.loads(it.body) for it in web.visits)]

    def report(*results):
        for result in results:
            runner.report("shop-0", result)

    for name in names:
        fail(runner, name)
    web.pages["/v2/enqueue"] = (429, {}, "{}")
    ((_, key),) = heard(after_the_wait=True)[:1]
    web.pages["/v2/enqueue"] = accepted
    assert heard(after_the_wait=True) == [("trigger", key)]
    assert "Digest: 6 down" in json.loads(web.visits[0].body)["payload"]["summary"]
    for name in names[1:]:
        runner.report(name)
    assert heard() == []
    report("passed")
    assert heard() == [("resolve", key)]

    report("failed", "passed", "failed")
    second, second_end, (action, flapping) = heard()
    assert (second[0], second_end, action) == ("trigger", ("resolve", second[1]), "trigger")
    report("passed", "failed", "passed", "failed")
    assert heard() == []
    assert heard(after_the_wait=True) == [("trigger", flapping)]
    report("passed")
    assert heard(after_the_wait=True) == [("resolve", flapping)]

    report("failed")  # The last word was that all is well, so this does not wait for a digest.
    ((action, newest),) = heard()
    assert action == "trigger" and newest not in (key, flapping)


def test_a_slow_webhook_gets_each_of_many_notifications_once(project, deployment, web):
    """It holds its first requests for longer than a claim starts messages, so the rest must be claimed again."""
    runner = PlayedRunner(project)
    names = [f"shop-{number}" for number in range(25)]
    project.push({"wayline.toml": route(after=1)} | {k: v for name in names for k, v in monitor_file(name).items()})
    ids = [monitor["id"] for monitor in runner.configuration["monitors"]]
    report = runner.run_of(names[0], "failed", evidence=None)
    for id in ids:
        runner.send(report | {"id": str(uuid.uuid4()), "monitorId": id})
    own = "SELECT 1 FROM notifications WHERE project_id = %(project)s"
    eventually(lambda: len(sql(deployment, project, f"{own} AND error IS NOT NULL")) == len(names))
    visits = []
    slow_until = time.monotonic() + 1.5
    web.pages["/slow"] = lambda visit: (visits.append(visit), time.sleep(max(slow_until - time.monotonic(), 0)), "")[-1]

    project.mutate(calls.CHANNEL_ADD, name="on-call", url=f"{web.url}slow")

    eventually(lambda: not sql(deployment, project, f"{own} AND sent_at IS NULL"))
    assert not sql(deployment, project, f"{own} GROUP BY channel HAVING max(sent_at) - min(sent_at) > interval '29s'")
    assert sorted(json.loads(visit.body)["incident"]["monitor"] for visit in visits) == sorted(names)


def test_page_text_mentions_nobody_in_slack(web, monkeypatch):
    """An incoming webhook answers `ok`, and reads mentions and links only between < and >."""
    from apprise.plugins.slack import NotifySlack

    monkeypatch.setattr(NotifySlack, "webhook_url", f"{web.url}services")
    web.pages["/services/T0001/B0001/secret1"] = "ok"
    sent = notification(NotificationEvent.OPENED, uuid.uuid4())
    send_through_apprise(ChannelKind.APPRISE, "slack://T0001/B0001/secret1", sent)
    (visit,) = web.visits
    assert "home is down" in visit.body and "bold" in visit.body
    assert "<" not in visit.body and "@everyone" not in visit.body


def test_an_error_repeats_no_part_of_an_address_whatever_its_query_holds():
    from wayline.service.channels.services import _without_parts_of

    assert _without_parts_of("json://host.test?-action=page&+key=s3cret", "bad s3cret") == "bad …"
