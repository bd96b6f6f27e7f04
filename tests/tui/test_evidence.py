from tests.fixtures.terminal import terminal
from wayline.service.client.operations.findings import CHECK_RECORD
from wayline.service.client.operations.results import RESULTS_IMPORT

PATH = "loans.feature"
FEATURE = """\
@promise:LOANS
Feature: Loans
  Scenario: Borrow [/b]
    When I borrow a book

  @wip @wip-owner:desk @wip-since:2020-01-01 @promise:RENEWALS
  Scenario: Renew
    When I renew a loan
"""


def import_result(project, os, status, **more):
    result = {"path": PATH, "name": "Borrow [/b]", "status": status, "steps": ["I borrow a book"], **more}
    project.mutate(RESULTS_IMPORT, reports=[{"scenarios": [result]}], os=os, commitSha="c0ffee12345")


async def test_a_scenario_shows_findings_and_results_by_system_as_they_arrive(project):
    project.push({PATH: FEATURE})
    async with terminal(project, "scenarios") as tui:
        await tui.sees("Not checked.", "wayline results import")
        import_result(project, "linux", "PASSED")
        import_result(project, "windows", "FAILED", error="no [/book]\x1b[2J", attempts=2)
        await tui.sees("✓ passed · linux · gating", "✗ failed · windows · gating", "no [/book]\ufffd[2J", "c0ffee1")
        finding = {"code": "UNDEFINED_STEP", "severity": "ERROR", "path": PATH, "line": 4, "message": "no [/match]"}
        finding["fileHash"] = project.get("{ fileHashes }")[PATH]
        project.mutate(CHECK_RECORD, findings=[finding], inputsDigest="a", definitionCount=1, stepsChecked=True)
        await tui.sees("✗ error · UNDEFINED_STEP · line 4", "no [/match]")
        await tui.press("j")
        await tui.sees("I renew a loan", "✓ none")


async def test_promises_follow_their_results_and_lead_to_their_scenarios(project):
    async with terminal(project, "promises") as tui:
        await tui.sees("No promises.")
        project.push({PATH: FEATURE})
        project.journey("Renew", name="Keep a book")
        await tui.sees("LOANS · ○ unproven · 2 scenarios", " days, desk", "Keep a book · ○ draft")
        import_result(project, "windows", "FAILED", error="def test():\n\n>   borrow()\n\nE   KeyError: 7")
        await tui.sees("LOANS · ✗ broken", "✗ failed · windows · gating", "KeyError: 7")
        await tui.press("j")
        await tui.sees("RENEWALS · ○ unproven")
        await tui.press("l")
        await tui.answer("Scenario Renew")
        await tui.until(lambda: tui.view.scope == "scenarios" and (tui.view.current or {}).get("name") == "Renew")
