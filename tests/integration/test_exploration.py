import asyncio
import hashlib
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import psutil
import psycopg
import pytest
from PIL import Image

from tests.fixtures.command_line import WAYLINE, CommandLine
from tests.fixtures.deployment import eventually
from tests.fixtures.monitors import PlayedRunner, RunnerProcess, ago, monitor_file
from wayline.service.client.operations import runners as link
from wayline.service.client.operations.explorations import (
    EXPLORATION_DO,
    EXPLORATION_START,
    EXPLORATION_STOP,
    EXPLORATIONS,
    MONITOR_TRY,
    PAIRING_CREATE,
)
from wayline.service.core.errors import Refused
from wayline.service.workflows.pair import tidy_explorations
from wayline.workers.runner import exploration_slots

COUNTER = '<h1>Counter</h1><button onclick="this.textContent++">0</button><a href=/>Home</a><a href=/>Home</a>'
URL = "http://127.0.0.1:9/"


@pytest.fixture
def sql(deployment):
    with psycopg.connect(deployment.settings["WAYLINE_DATABASE_URL"], autocommit=True) as db:
        yield db.execute


@pytest.fixture
def tidy(database):
    async def run():
        async with database.transaction() as db:
            await tidy_explorations(db)

    return run


def audit(project):
    return [it["summary"] for it in project.get("{ audit { nodes { summary } } }")["nodes"]]


def sandboxes(process):
    return [it for it in psutil.Process(process.pid).children() if "child.py" in " ".join(it.cmdline())]


def played(project, name, sessions=2, **labels):
    runner = PlayedRunner(project, name, **labels)
    runner.check_in(explore=True, exploreSessions=sessions)
    return runner


def answered(sql, runners, user, operation, **variables):
    """The payload of a mutation, whose request the runner that got it answers with an empty page."""
    waiting = """SELECT q.id::text, r.name FROM runner_requests q JOIN runners r ON r.id = q.runner_id
        JOIN projects p ON p.id = q.project_id WHERE p.name = %s AND answered_at IS NULL"""
    with ThreadPoolExecutor() as pool:
        asking = pool.submit(user.mutate, operation, **variables)
        id, name = eventually(lambda: sql(waiting, [user.name]).fetchone() or (asking.done() and asking.result()))
        runner = next(it for it in runners if it.name == name)
        runner.project.mutate(link.REQUEST_ANSWER, id=id, answer={"result": "passed"})
        return asking.result()


def test_a_session_keeps_its_page_between_fragments_and_ends_with_its_runner(project, web):
    web.pages["/"] = COUNTER
    click = 'app.click({ role: "button" }); print(globalThis.n = (globalThis.n ?? 0) + 1)'
    with RunnerProcess(project, "dmz", "--explore") as runner:
        started = project.cli.json("explore", "start", web.url, "--allow-host", "cdn.shop.test", "--look")
        id = started["id"]
        assert 'button "0"\nlink "Home" url="/" (2 matches)' in started["snapshot"]
        with Image.open(started["screenshot"]) as look:
            assert (look.format, look.size) == ("JPEG", (1024, 640))

        def do(fragment):
            return project.mutate(EXPLORATION_DO, id=id, fragment=fragment)["page"]

        assert do(click)["output"] == "1\n"
        assert do('\napp.assert(false, "no")')["error"] == {"message": "no", "line": 2}
        assert "allowHosts" in do('app.request("GET", "http://other.test/")')["error"]["message"]
        second = project.cli.json("explore", "do", id[:8], click)
        assert (second["result"], second["output"]) == ("passed", "2\n") and 'button "2"' in second["snapshot"]
        assert f"Opened the session {id[:8]} on dmz at {web.url}, allowing cdn.shop.test" in audit(project)
        assert f"Ran sha256:{hashlib.sha256(click.encode()).hexdigest()} in the session {id[:8]}" in audit(project)

        with ThreadPoolExecutor() as pool:
            endless = 'app.request("GET", "/begun"); for (;;);'
            spinning = pool.submit(project.refused, EXPLORATION_DO, id=id, fragment=endless)
            eventually(lambda: web.visits[-1].path == "/begun")
            assert "still running an earlier" in project.refused(EXPLORATION_DO, id=id, fragment="1")["message"]
            assert sandboxes(runner.process)
            project.cli("explore", "stop", id)
            assert "ended when admin stopped it; start another" in spinning.result()["message"]
        eventually(lambda: not sandboxes(runner.process))

        (text,) = monitor_file(
            "m", 'app.step("a");\napp.click("button");\napp.step("b");\napp.assert(0, "no");', url=web.url
        ).values()
        project.cli.write("m.toml", text)
        tried = project.cli.json("monitor", "try", "m.toml", "--out", "out", status=1)
        assert (tried["result"], tried["fileLine"], tried["runner"]) == ("failed", 17, "dmz")
        assert 'button "1"' in tried["pages"][0]["snapshot"]
        files = sorted(it.name for it in (project.folder / "out").iterdir())
        assert files == ["01-a.snapshot.json", "02-b.png", "02-b.snapshot.json", "result.json"]

        web.pages["/de"] = "<meta name=viewport content=width=device-width><script>document.write(innerWidth)</script>"
        to_german = (302, {"Location": "/de"}, "")
        web.pages["/home"] = lambda it: to_german if "de" in str(it.headers.get("accept-language")) else "Home"
        project.cli.write("de.toml", text.replace(f'"{web.url}"', f'"{web.url}home", locale = "de-DE", phone = true'))
        german = project.cli.json("explore", "start", "--monitor", "de.toml")
        assert (german["url"], "390" in german["snapshot"]) == (f"{web.url}de", True)
        project.cli("explore", "stop", german["id"])

        web.pages["/away"] = (302, {"Location": "http://other.test/"}, "")
        dead = project.mutate(EXPLORATION_START, url=f"{web.url}away")
        assert (dead["page"]["result"], dead["exploration"]["open"]) == ("ERROR", False)
        id = project.mutate(EXPLORATION_START, url=web.url)["exploration"]["id"]
        assert [it["id"] for it in project.get(EXPLORATIONS)["nodes"]] == [id]
        runner.process.terminate()
        runner.process.communicate()
        runner.start()
        assert "ended when its runner restarted" in project.refused(EXPLORATION_DO, id=id, fragment="")["message"]


def test_the_emptiest_runner_within_the_grant_is_chosen_until_all_are_full(project, sql):
    user = project.acting_as("agent", "writer", explore={"zone": "dmz"})

    def refusal(actor=user, **variables):
        return actor.refused(EXPLORATION_START, **{"url": URL} | variables)

    runners = [played(project, "a", 2, zone="dmz"), played(project, "b", 1, zone="dmz"), played(project, "inner")]
    PlayedRunner(project, "plain", zone="dmz"), played(project, "gone", zone="dmz")
    sql("UPDATE runners SET seen_at = now() - interval '181 s' WHERE name = 'gone'")
    assert "lacks the explore grant; an admin" in refusal(project.acting_as("editor"))["message"]
    assert refusal(project.acting_as("editor", "far", explore={"zone": "far"}))["code"] == "NO_EXPLORATION_RUNNER"
    assert "lacks the explore grant for inner" in refusal(runner="inner")["message"]
    assert "start it with --explore" in refusal(runner="plain")["message"]
    assert "has not checked in for 3 minutes" in refusal(runner="gone")["message"]
    assert "must be an http or https address" in refusal(url="shop.test")["message"]
    assert "takes bare hosts" in refusal(allowHosts=["https://cdn.test/"])["message"]
    (broken,) = monitor_file("m", "app.click(").values()
    assert user.refused(MONITOR_TRY, text=broken, path="m.toml")["line"] == 14

    sessions = [answered(sql, runners, user, EXPLORATION_START, url=URL)["exploration"] for _ in range(3)]
    assert [it["runner"]["name"] for it in sessions] == ["a", "b", "a"]
    full = refusal(runner="a")
    assert full["code"] == refusal()["code"] == "RUNNER_FULL"
    assert (
        f"2 of 2 sessions and trial runs; end one of yours with `wayline explore stop {sessions[0]['id'][:8]}`"
        in full["message"]
    )

    id, other = sessions[0]["id"], project.acting_as("editor", "other", explore={})
    assert "limit is 256 KiB" in user.refused(EXPLORATION_DO, id=id, fragment="x" * 262_145)["message"]
    assert other.refused(EXPLORATION_DO, id=id, fragment="")["code"] == "FORBIDDEN"
    assert other.refused(EXPLORATION_STOP, id=id)["code"] == "FORBIDDEN"
    (request,) = sql("SELECT id::text FROM runner_requests WHERE exploration_id = %s", [id]).fetchone()
    assert "has no request" in str(other.post("query ($id: ID!) { runnerRequest(id: $id) { answer } }", id=request))
    project.mutate(EXPLORATION_STOP, id=id)
    assert answered(sql, runners, user, EXPLORATION_START, url=URL)["exploration"]["runner"]["name"] == "a"


async def test_a_session_ends_when_idle_or_old_and_is_deleted_an_hour_later(project, sql, tidy):
    runners = [played(project, "a")]
    idle, busy = (answered(sql, runners, project, EXPLORATION_START, url=URL)["exploration"]["id"] for _ in range(2))

    def age(id, minutes):
        back = "UPDATE explorations SET created_at = created_at - %(by)s, ends_at = ends_at - %(by)s WHERE id = %(id)s"
        sql(back, {"by": timedelta(minutes=minutes), "id": id})

    def refusal(id):
        return project.refused(EXPLORATION_DO, id=id, fragment="")["message"]

    age(idle, 10)
    assert "ended after 10 minutes without a request; start another" in refusal(idle)
    for _ in range(3):
        age(busy, 9.5)
        answered(sql, runners, project, EXPLORATION_DO, id=busy, fragment="1")
    age(busy, 1.5)
    assert "ended at its limit of 30 minutes" in refusal(busy)

    age(idle, 59), age(busy, 60)
    await tidy()
    kept = sql("SELECT exploration_id::text FROM runner_requests WHERE exploration_id IN (%s, %s)", [idle, busy])
    assert kept.fetchall() == [(idle,)]
    assert "deleted an hour after it ends" in refusal(busy)


@pytest.mark.parametrize("limit", ["IDLE_LIMIT", "TOTAL_LIMIT"])
async def test_a_runner_keeps_the_limits_without_the_service(monkeypatch, limit):
    monkeypatch.setattr(exploration_slots, limit, timedelta(milliseconds=20))
    held, page = (
        exploration_slots.ExplorationSlots(1),
        SimpleNamespace(used_at=asyncio.get_running_loop().time(), working=None),
    )
    held.keep_only(["first", "second"])
    holding = held.take("first", lambda: held.hold("first", page))
    with pytest.raises(Refused, match="it is full"):
        held.take("second", lambda: held.hold("second", page))
    await asyncio.wait_for(holding, 30)
    with pytest.raises(Refused, match="has ended"):
        await held.within("first", None)


@contextmanager
def lent_computer(command, folder):
    """It has no token, and its home, temporary and working folders are all `folder`."""
    folder.mkdir()
    environment = CommandLine(folder, {"WAYLINE_HOME": str(folder / "home"), "TMPDIR": str(folder)}).environment
    arguments = [WAYLINE, *shlex.split(command)[1:]]
    with subprocess.Popen(arguments, env=environment, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr.readline().startswith("Paired as paired-")
            yield process
        finally:
            process.terminate()


def test_a_paired_runner_serves_only_its_user_and_leaves_nothing_behind(project, web, tmp_path):
    user = project.acting_as("editor", "lender", explore={"zone": "dmz"})
    played(project, "empty", zone="dmz")
    project.push(monitor_file("everywhere", selector="{}"))
    command = user.cli.json("explore", "pair")["command"]
    web.pages["/pair"] = "<h1>Another site</h1>"
    astray = project.cli("runner", "--url", web.url, "--pair", "CODE", status=3)
    assert "no answer from a Wayline service" in astray.stderr
    with lent_computer(command, tmp_path / "laptop") as process:
        started = user.mutate(EXPLORATION_START, url=web.url)
        (paired,) = project.get(link.RUNNERS, search="paired")["nodes"]
        assert started["exploration"]["runner"]["name"] == paired["name"] and "Home" in started["page"]["snapshot"]
        assert (paired["pairedBy"], paired["monitorCount"], paired["status"]) == ("lender", 0, "HEALTHY")
        assert "is only for lender" in project.refused(EXPLORATION_START, url=web.url, runner=paired["name"])["message"]
        assert "has been used, and a code works once" in project.cli(*shlex.split(command)[1:], status=1).stderr
    assert process.returncode == 0
    assert list((tmp_path / "laptop").iterdir()) == []
    assert project.get(link.RUNNERS, search="paired")["nodes"] == []
    ended = user.refused(EXPLORATION_DO, id=started["exploration"]["id"], fragment="")
    assert "ended when its runner was removed" in ended["message"]


async def test_a_code_expires_and_a_paired_runner_is_nothing_more_than_that(project, sql, tidy):
    def exchange(code):
        return replace(project, token=code).request("POST", "/pair?hostname=one")

    assert project.acting_as("editor").refused(PAIRING_CREATE)["code"] == "FORBIDDEN"
    old = project.mutate(PAIRING_CREATE)["code"]
    sql("UPDATE pairings SET expires_at = expires_at - interval '10 minutes' WHERE used_at IS NULL")
    assert "expired after 10 minutes; get another" in exchange(old).text
    assert "mistyped" in exchange("ABCD").text

    one = PlayedRunner(project, "one")
    project.push(monitor_file("home"))
    enrolled = exchange(project.mutate(PAIRING_CREATE)["code"].lower()).json()
    assert enrolled["name"].startswith("paired-") and enrolled["name"].endswith(".one")
    paired = replace(project, token=enrolled["token"])
    paired.mutate(link.CHECK_IN, input={"labels": one.labels, "explore": True, "sentAt": ago()})
    assert paired.get(link.CONFIGURATION)["monitors"] == []
    assert paired.refused(link.RUN_REPORT, report=one.run_of("home"), sentAt=ago())
    assert "not a paired runner" in one.project.refused(link.LEAVE)["message"]

    for minutes, listed in ((59, 2), (60, 1)):
        sql("UPDATE runners SET seen_at = now() - %s WHERE name = %s", [timedelta(minutes=minutes), enrolled["name"]])
        await tidy()
        assert len(project.get(link.RUNNERS)["nodes"]) == listed
        assert project.get("{ inbox { totalCount } }")["totalCount"] == 0
    assert "revoked" in str(paired.post(link.CONFIGURATION))
