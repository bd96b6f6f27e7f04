"""From monitor files to runners: versions, dry runs, rollback and the board."""

import pytest
import sqlalchemy as sa

from tests.fixtures.monitors import PlayedRunner, ago, monitor_file
from wayline.service.client.operations.files import PUSH
from wayline.service.client.operations.monitors import MONITOR, MONITOR_ROLLBACK, MONITORS, RUN
from wayline.service.client.operations.runners import CHECK_IN, RUNNER_REMOVE, RUNNERS

EU = '{ matchExpressions = [{ key = "zone", operator = "In", values = ["eu"] }] }'


def runners_of(project, name):
    return [state["runner"]["name"] for state in project.get(MONITOR, id=name)["states"]]


def test_a_push_versions_a_monitor_and_deploys_it_to_the_runners_that_it_selects(project):
    eu, us = PlayedRunner(project, "eu", zone="eu"), PlayedRunner(project, "us", zone="us")
    project.push(monitor_file("home"))
    assert eu.configuration["hash"] == us.configuration["hash"] == eu.check_in()["configurationHash"]

    (rollout,) = project.push(monitor_file("home", selector=EU))["monitors"]
    assert [rollout[key] for key in ("kind", "version", "runners", "runnersLeft")] == ["CHANGED", 2, ["eu"], ["us"]]
    assert [it["version"] for it in eu.configuration["monitors"]] == [2]
    assert us.configuration["monitors"] == []


def test_a_runner_gets_the_monitors_of_its_labels_when_it_enrols_and_when_they_change(project):
    project.push(monitor_file("home", selector=EU))
    assert project.get(MONITOR, id="home")["status"] == "NO_RUNNER"
    runner = PlayedRunner(project, zone="eu")
    assert project.get(MONITOR, id="home")["status"] == "WAITING"
    runner.check_in(labels={"zone": "us"})
    assert runners_of(project, "home") == []


def test_a_dry_run_reports_diff_runners_overload_and_empty_selectors_and_changes_nothing(project):
    runner = PlayedRunner(project)
    project.push(monitor_file("home"))
    before = runner.configuration
    files = monitor_file("home", interval="5s") | monitor_file("lost", "app.clickAt(1, 2);", selector=EU)

    report = project.push(files, dry_run=True)

    home, lost = report["monitors"]
    assert '-interval = "5m"\n+interval = "5s"' in home["diff"]
    assert (home["runners"], lost["runners"], lost["selector"]) == (["one"], [], "zone in (eu)")
    assert lost["warnings"][0].startswith("monitors/lost.toml:14: clickAt")
    assert report["overloadedRunners"] == [{"name": "one", "load": 3.0, "concurrency": 2}]
    assert runner.configuration == before
    assert project.get(RUNNERS)["nodes"][0]["load"] == 0.05


@pytest.mark.parametrize(
    ("faulty", "line", "cause"),
    [
        (monitor_file("bad", "app.step(;"), 14, "SyntaxError"),
        (monitor_file("bad", spec="evidense = false"), 12, "did you mean evidence?"),
        ({"monitors/bad.toml": monitor_file("home")["monitors/home.toml"]}, 4, "taken by monitors/home.toml"),
    ],
)
def test_a_faulty_monitor_refuses_the_whole_push_at_its_line(project, faulty, line, cause):
    project.push(monitor_file("home"))
    error = project.refused(PUSH, changes=project.changes(faulty | monitor_file("good")))
    assert (error["path"], error["line"]) == ("monitors/bad.toml", line)
    assert cause in error["message"]
    assert [it["name"] for it in project.get(MONITORS)["nodes"]] == ["home"]


def test_a_moved_file_is_the_same_monitor_and_a_renamed_monitor_is_another(project):
    ((path, text),) = monitor_file("home").items()
    project.push({path: text})
    assert project.push({path: None, "monitors/shop/home.toml": text})["monitors"] == []
    assert project.get(MONITOR, id="home")["path"] == "monitors/shop/home.toml"
    renamed = project.push({"monitors/shop/home.toml": text.replace('name = "home"', 'name = "start"')})
    assert [(it["name"], it["kind"]) for it in renamed["monitors"]] == [("home", "REMOVED"), ("start", "ADDED")]


def test_a_rollback_deploys_the_earlier_file_as_a_new_version(project):
    runner, first = PlayedRunner(project), monitor_file("home")
    project.push(first)
    assert "no earlier version" in project.refused(MONITOR_ROLLBACK, id="home")["message"]
    project.push(monitor_file("home", interval="1m"))
    assert project.refused(MONITOR_ROLLBACK, id="home", expectedVersion=1)["code"] == "CONFLICT"
    assert project.refused(MONITOR_ROLLBACK, id="home", version=9)["code"] == "NOT_FOUND"
    assert project.acting_as("agent").refused(MONITOR_ROLLBACK, id="home")["code"] == "FORBIDDEN"

    assert project.mutate(MONITOR_ROLLBACK, id="home")["monitor"]["version"] == 3
    assert project.content("monitors/home.toml").decode() == first["monitors/home.toml"]
    assert runner.configuration["monitors"][0]["definition"]["spec"]["interval"] == "5m"


def test_a_rollback_brings_a_removed_monitor_back(project):
    runner = PlayedRunner(project)
    project.push(monitor_file("home"))
    project.push({"monitors/home.toml": None})
    assert (project.get(MONITOR, id="home")["status"], runner.configuration["monitors"]) == ("REMOVED", [])
    project.mutate(MONITOR_ROLLBACK, id="home")
    assert runners_of(project, "home") == ["one"]


def test_a_promoted_monitor_names_its_failing_step_and_is_outdated_with_its_journey(library):
    journey = library.journey("Borrow", approved=True)
    source = f"""\
[metadata.source]
journeyId = "{journey["id"]}"
journeyName = "A journey"
version = {journey["version"]}
steps = [{{ name = "home", gherkinStep = "Then it is on my shelf", scenarioId = "1", scenarioName = "Borrow", \
promiseIds = ["lending"] }}]"""
    library.push(monitor_file("borrow", metadata=source))
    run = library.get(RUN, id=PlayedRunner(library).report("borrow", "failed"))
    assert list(run["origin"].values()) == ["Then it is on my shelf", "1", "Borrow", ["lending"]]
    assert library.get(MONITORS, journeyId=journey["id"])["nodes"][0]["source"]["outdated"] is False

    loans = library.content("features/loans.feature").decode()
    library.push({"features/loans.feature": loans.replace("on my shelf", "in my bag")})
    assert library.get(MONITORS, outdated=True)["nodes"][0]["source"]["outdated"] is True


def test_a_check_in_records_health_and_says_when_the_clock_is_off(project):
    PlayedRunner(project).check_in(explore=True, browserVersion="150.0", sentAt=ago(hours=1))
    (runner,) = project.get(RUNNERS, search="role=synthetic")["nodes"]
    assert (runner["status"], runner["explore"], runner["browserVersion"]) == ("DEGRADED", True, "150.0")
    assert "3,600 s behind" in runner["problems"][0]
    assert project.refused(CHECK_IN, input={"sentAt": ago()})["code"] == "FORBIDDEN"


async def test_the_inbox_holds_failing_monitors_and_silent_runners_until_the_runner_is_removed(project, database):
    project.push(monitor_file("home"))
    PlayedRunner(project, "forgotten").report("home", "failed")
    async with database.transaction() as db:
        await db.execute(sa.text("UPDATE runners SET seen_at = now() - interval '181 s' WHERE name = 'forgotten'"))

    def inbox():
        """A worker opens an incident for the silent monitor, whenever it next looks."""
        items = project.get("{ inbox { nodes { kind title } } }")["nodes"]
        return [item for item in items if item != {"kind": "OPEN_INCIDENT", "title": "home is silent"}]

    assert inbox() == [
        {"kind": "FAILING_MONITOR", "title": "home"},
        {"kind": "SILENT_RUNNER", "title": "forgotten"},
    ]
    project.mutate(RUNNER_REMOVE, id="forgotten")
    assert inbox() == project.get(RUNNERS)["nodes"] == []


async def test_a_page_of_the_board_takes_as_many_queries_for_2000_monitors_as_for_two(project, database):
    from types import SimpleNamespace

    from wayline.service.api.context import Resources
    from wayline.service.api.schema import schema
    from wayline.service.domains.access.authenticate import authenticate

    actor = await authenticate(database, project.token, project.name)
    request = SimpleNamespace(state=SimpleNamespace(resources=Resources(database, None, None)))
    source = '[metadata.source]\njourneyId = "none"\njourneyName = "A journey"\nversion = 1'

    async def queries_for(count):
        project.push({k: v for n in range(count) for k, v in monitor_file(f"m{n:04}", metadata=source).items()})
        statements = []

        def note(*event):
            statements.append(event[2])

        sa.event.listen(database.engine.sync_engine, "before_cursor_execute", note)
        result = await schema.execute(MONITORS, context_value={"request": request, "actor": actor})
        sa.event.remove(database.engine.sync_engine, "before_cursor_execute", note)
        assert len(result.data["monitors"]["nodes"]) == min(count, 200)
        return len(statements)

    PlayedRunner(project), PlayedRunner(project, "two")
    assert 0 < await queries_for(2) == await queries_for(2000) <= 4


def test_the_commands_show_what_a_push_would_do_and_what_is_deployed(project):
    runner, cli = PlayedRunner(project), project.cli
    for path, text in (monitor_file("home", interval="5s") | monitor_file("lost", selector=EU)).items():
        cli.write(path, text)
    preview = cli("push", "--dry-run").stdout
    for line in ("Monitor home: version 1, on one", '+interval = "5s"', "matches no runner", "Overloaded: one"):
        assert line in preview
    cli("push")
    runner.report("home")
    runner.report("home", "failed")

    assert cli("monitor", "list", "--failing").stdout.splitlines()[1].split()[:5] == ["home", "failed", "5s", "1", ".F"]
    assert "one is overloaded" in cli("monitor", "show", "home").stdout
    assert "3.00 overloaded" in cli("runner", "list").stdout
    assert "selects no runner" in cli("monitor", "run", "lost", status=1).stderr
    project.push(monitor_file("home"))
    assert cli.json("monitor", "rollback", "home", "1")["version"] == 3


def test_a_runner_says_what_is_wrong_with_its_token_or_labels(project):
    assert "needs a runner's token" in project.acting_as("editor").cli("runner", status=1).stderr
    assert "does not know this token" in project.cli("runner", status=1, WAYLINE_TOKEN="wl_none").stderr
    assert "at most 253 characters" in project.cli("runner", "--label", f"zone={'z' * 300}", status=2).stderr
