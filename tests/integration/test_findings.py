import pytest

from wayline.service.client import sync
from wayline.service.client.operations.findings import CHECK_RECORD, FINDINGS, LAST_CHECK
from wayline.service.client.service import Service
from wayline.service.demo.project_files import copy_project
from wayline.tui.cli.findings import send_findings

FEATURE = """\
Feature: Loans
  Background:
    Given the library is opn

  @defect:none
  # a comment between tags
  @smoke
  Scenario: Borrow
    When I borrow a book

  Scenario: Renew
    When I renew a loan
"""
STEPS = 'Given("the library is open") { }\nWhen("I borrow a book") { }\n'


@pytest.fixture
def team(project):
    project.cli.write("features/loans.feature", FEATURE)
    project.cli.write("features/step_definitions/loans.rb", STEPS)
    return project


async def push(project):
    async with Service(project.address) as service:
        await sync.push(service, project.folder)
        return await send_findings(service, project.folder)


def found(project, **wanted):
    return [(it["line"], it["code"]) for it in project.get(FINDINGS, **wanted)["nodes"]]


async def test_findings_attach_to_their_scenario_and_those_of_a_background_to_all(team):
    check = await push(team)
    assert (check["definitionCount"], check["errorCount"], check["infoCount"]) == (2, 3, 1)
    assert found(team, scenarioId="Borrow") == [(3, "UNDEFINED_STEP"), (5, "BAD_TAG")]
    assert found(team, scenarioId="Renew") == [(3, "UNDEFINED_STEP"), (12, "UNDEFINED_STEP")]
    assert len(found(team, featureId="Loans")) == 3
    assert found(team, severity="INFO") == [(1, "UNUSED_DEFINITION")]


async def test_the_check_runs_again_only_when_a_feature_a_definition_or_a_setting_changed(team):
    first = await push(team)
    team.cli.write("notes.txt", "unrelated")
    assert await push(team) == first
    team.cli.write("features/step_definitions/loans.rb", STEPS + 'When("I renew a loan") { }\n')
    assert (await push(team))["errorCount"] == 2
    team.cli.write("wayline.toml", '[check.severity]\nBAD_TAG = "warning"\n')
    assert (await push(team))["errorCount"] == 1
    team.cli.write("features/loans.feature", FEATURE.replace("opn", "open"))
    assert (await push(team))["errorCount"] == 0


async def test_findings_in_a_text_that_the_service_does_not_have_are_outdated_and_blame_no_scenario(team):
    await push(team)
    team.push({"features/loans.feature": "\n\n\n" + FEATURE})
    assert all(it["outdated"] for it in team.get(FINDINGS, featureId="Loans")["nodes"])
    team.cli.write("features/step_definitions/loans.rb", STEPS + "\n")
    await push(team)
    assert {it["scenarioId"] for it in team.get(FINDINGS, featureId="Loans")["nodes"]} == {None}


async def test_a_check_that_cannot_run_is_only_a_warning(team, capsys):
    team.cli.write("wayline.toml", '[check]\nsteps = ["moved/away"]\n')
    assert await push(team) is None
    assert "moved/away: there is no such file" in capsys.readouterr().err
    assert (len(team.scenarios()), team.get(LAST_CHECK)) == (2, None)


def test_only_an_editor_replaces_the_findings(project):
    check = {"findings": [], "inputsDigest": "a", "definitionCount": 0, "stepsChecked": False}
    assert project.acting_as("viewer").refused(CHECK_RECORD, **check)["code"] == "FORBIDDEN"
    assert project.acting_as("editor").mutate(CHECK_RECORD, **check)["check"]["errorCount"] == 0


def test_a_bare_check_of_the_demo_reads_its_definitions_and_passes(cli):
    copy_project(cli.cwd, "http://shop.test/")
    report = cli.json("check")
    assert (report["stepsChecked"], report["definitions"] > 40, report["findings"]) == (True, True, [])
