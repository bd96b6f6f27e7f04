import json

import pytest

JOURNEY = "user-journey-tests/features/café visit.feature"


def test_init_lays_out_a_working_copy_and_changes_nothing_that_is_there(cli):
    cli.write("shop/wayline.toml", "project = 'mine'\n")
    first = cli.json("init", "shop")
    assert first["kept"] == ["wayline.toml"]
    assert (cli.cwd / "shop/wayline.toml").read_text() == "project = 'mine'\n"
    assert "declare const app" in (cli.cwd / "shop/user-journey-tests/api.d.ts").read_text()
    assert cli.json("init", "shop")["created"] == []


def test_journey_features_run_by_default_as_people_save_them_and_manual_scenarios_never_do(cli, web):
    cli("init")
    feature = (
        "\ufeffFeature: F\nScenario: A\n\tWhen I note it\nScenario: B\nThen it is noted\n@manual\nScenario: C\nThen no"
    )
    steps = '\ufeffWhen("I note it", () => { world.n = 1 });\nThen("it is noted", () => app.assert(world.n));'
    cli.write(JOURNEY, feature.replace("\n", "\r\n"))
    cli.write("user-journey-tests/step_definitions/my steps.js", steps.replace("\n", "\r\n"))
    result = cli.json("test", "--base-url", web.url, cwd=cli.cwd / "monitors")
    assert result["result"] == "passed"
    assert [(each["name"], each["status"]) for each in result["scenarios"]] == [("A", "passed"), ("B", "passed")]


@pytest.mark.quick
def test_a_failure_exits_1_and_writes_its_evidence(cli, web):
    cli.write("wayline.toml", f'[targets.staging]\nbaseUrl = "{web.url}"')
    cli.write("a.feature", "Feature: F\n@x\nScenario: ../Odd\nThen it fails\nAnd I pay 5\nScenario: Other\nThen no")
    cli.write("user-journey-tests/step_definitions/s.js", 'Then("it fails", () => app.assert(0, "\\x1b[2Jbad"))')
    done = cli("test", "a.feature", "--target", "staging", "--tags", "@x", "--out", "out", status=1)
    assert "step_definitions/s.js:1: \ufffd[2Jbad" in done.stdout
    assert 'Then("I pay {int}", (int) => {' in done.stdout
    out = cli.cwd / "out"
    assert sorted(file.name for file in out.iterdir()) == [
        "01-odd.png",
        "01-odd.snapshot.txt",
        "cucumber.ndjson",
        "report.html",
        "result.json",
    ]
    assert [each["status"] for each in json.loads((out / "result.json").read_text())["scenarios"]] == ["failed"]


def test_a_missing_browser_exits_3_and_says_so(cli, web):
    cli.write("a.feature", 'Feature: F\nScenario: S\nThen I see "Home"')
    result = cli.json("test", ".", "--base-url", web.url, status=3, WAYLINE_BROWSER="/nowhere")
    assert "WAYLINE_BROWSER" in result["error"]["message"]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ((), "no scenario to run"),
        (("a.feature",), "--base-url"),
        (("a.feature", "--base-url", "ftp://x"), "http or https"),
        (("a.feature", "--tags", "@a and"), "not a tag expression"),
        ((".",), "b.feature:1"),
    ],
)
def test_bad_input_exits_2_with_its_cause(cli, arguments, says):
    cli.write("a.feature", "Feature: F\nScenario: S\nThen x")
    cli.write("b.feature", "nonsense")
    assert says in cli("test", *arguments, status=2).stderr
