import tomllib

from tests.fixtures.lamp import FEATURE, LIT, STEPS, Lamp
from tests.fixtures.monitors import monitor_file
from wayline.service.client.operations.monitors import MONITORS
from wayline.service.client.operations.replays import JOURNEY_PROMOTE


def monitors(project):
    return project.get(MONITORS)["nodes"]


def test_a_promoted_monitor_is_deployed_written_here_and_outdated_by_a_change(lit_lamp):
    lamp, project = lit_lamp, lit_lamp.project
    project.cli("pull")
    lamp.web.visits.clear()
    options = ("--target", "live", "--interval", "10m", "--selector", "zone=eu", "--owner", "team-light")
    done = project.cli.json("journey", "promote", "Lamp", *options)
    assert [visit.path for visit in lamp.web.visits if visit.method == "POST"] == [
        "/reset",
        "/named",
        "/named",
        "/reset",
    ]
    assert [(it["field"], it["value"]) for it in done["typedValues"]] == [('{"name":"Name"}', "Desk")]
    assert done["writes"] == [{"step": 'And I click "Save"', "requests": ["POST /named"]}]
    assert done["warnings"] == ["no runner matches its selector (zone=eu), so it does not run yet"]

    file = project.folder / "monitors" / "lamp-live.toml"
    written = tomllib.loads(file.read_text())
    assert written["spec"]["browser"] == {"startUrl": f"{lamp.web.url}live", "allowHosts": ["localhost"]}
    assert (written["spec"]["env"], written["spec"]["retries"]) == ({"ROOM": "hall"}, 1)
    last = written["metadata"]["source"]["steps"][-1]
    assert (last["name"], last["scenarioName"], last["promiseIds"]) == ('Then I see "Saved"', "Name it", ["LAMP-1"])
    lamp.web.pages["/live"] = lamp.web.pages["/"].replace("'lit'", "'out'")
    result = project.cli.json("monitor", "run", file, status=1)
    assert [step["name"] for step in result["steps"]] == ['When I click "Switch"', "Then it is lit"]

    file.write_text(file.read_text() + "# mine\n")
    assert "left alone" in project.cli("journey", "promote", "Lamp", "--target", "live", "--interval", "1h").stderr
    assert file.read_text().endswith("# mine\n")
    (monitor,) = monitors(project)
    assert [monitor[it] for it in ("version", "intervalSeconds", "selector", "owner")] == [
        2,
        3600,
        "zone=eu",
        "team-light",
    ]
    assert not monitor["source"]["outdated"]
    project.push({"lamp.feature": FEATURE.replace("Desk", "Floor")})
    assert monitors(project)[0]["source"]["outdated"]
    assert "is stale" in project.refused(JOURNEY_PROMOTE, id="Lamp")["message"]


def test_bad_wishes_are_refused_at_once_and_no_failed_or_dry_run_writes_a_monitor(lit_lamp):
    lamp, project = lit_lamp, lit_lamp.project
    project.push({"monitors/other.toml": monitor_file("taken")["monitors/taken.toml"]})
    for wishes, cause in [
        ({"interval": "1s"}, "interval is 1s, but the shortest interval is 5s"),
        ({"timeout": "6m"}, "timeout is 6m, but a run may take at most 5m"),
        ({"name": "../up"}, "name is '../up'"),
        ({"name": "taken"}, "is not of this journey"),
        ({"name": "other"}, "monitors/other.toml holds another monitor"),
        ({"selector": {"labels": {}}}, "selector"),
        ({"selector": ["zone"]}, "selector"),
        ({"target": "moon"}, "has no [targets.moon]"),
    ]:
        assert cause in project.refused(JOURNEY_PROMOTE, id="Lamp", **wishes)["message"]
    assert project.acting_as("agent").refused(JOURNEY_PROMOTE, id="Lamp")["code"] == "FORBIDDEN"
    project.journey("Light it", name="Untested", approved=True)
    assert "has no accepted test" in project.refused(JOURNEY_PROMOTE, id="Untested")["message"]

    rehearsed = lamp.outcome(JOURNEY_PROMOTE, id="Lamp", dryRun=True)
    assert (rehearsed["promoted"], len(rehearsed["writes"])) == (False, 1)
    assert "the target that tests use and reset" in rehearsed["warnings"][0]
    project.push({STEPS: LIT.replace('"p", { text: "lit", timeout: 1000 }', '"h1"')})
    assert "the proof no longer holds: 'Light it'" in project.cli.json("journey", "promote", "Lamp", status=1)["cause"]
    assert [it["name"] for it in monitors(project)] == ["taken"]


def test_a_journey_with_a_manual_scenario_is_not_promoted(project, web):
    lamp = Lamp(project, web, FEATURE.replace("@promise:LAMP-1", "@manual"))
    assert lamp.test["status"] == "ACCEPTED"
    assert "'Name it' is tagged @manual" in lamp.outcome(JOURNEY_PROMOTE, id="Lamp")["cause"]
