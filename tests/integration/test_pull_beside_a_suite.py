"""What `pull` does with an aligned feature in a working copy that has a Cucumber suite of its own."""

from tests.fixtures.deployment import eventually

FEATURE = "Feature: Loans\n  Scenario: Borrow\n    When I borrow a book\n    Then it is on my shelf\n"
TEAMS_STEPS = """\
from behave import then, when
@when("I borrow a book")
def borrow(context): ...
@then("it is on my shelf")
def shelved(context): ...
"""
WAYLINES_STEPS = 'When("I borrow a book", () => {});\nThen("it is on my shelf", () => {});\n'


def test_an_aligned_feature_is_set_aside_until_waylines_definitions_can_run_it(project):
    cli = project.cli
    cli.write("features/loans.feature", FEATURE)
    cli.write("features/steps/loans.py", TEAMS_STEPS)
    cli("push")
    journey = project.journey("Borrow", approved=True)
    (path,) = eventually(lambda: [it for it in project.get("{ fileHashes }") if it.startswith("user-journey-tests")])
    aside = path.replace(".feature", ".journey")

    assert cli.json("pull")["setAside"] == [aside]
    assert [file.name for file in cli.cwd.rglob("*.feature")] == ["loans.feature"]
    cli("check")
    pushed = cli.json("push")
    assert (pushed["written"], pushed["removed"], cli.json("pull")["written"]) == ([], [], [])

    own = cli.write("user-journey-tests/step_definitions/loans.js", WAYLINES_STEPS)
    assert (cli.json("pull")["setAside"], (cli.cwd / path).exists()) == ([], True)
    own.unlink()
    cli("pull")
    cli("journey", "archive", journey["id"])
    assert cli.json("pull")["removed"] == [path]
    assert list((cli.cwd / "user-journey-tests/features").iterdir()) == []
