from dataclasses import replace

from tests.fixtures.terminal import terminal
from wayline.service.client.operations.access import TOKENS, VIEWER


async def test_an_admin_issues_a_token_whose_revocation_ends_its_use(project):
    async with terminal(project) as tui:
        await tui.sees("No journeys yet")
        await tui.palette("Issue a token")
        for answer in ("tester", "editor", "zone=eu"):
            await tui.answer(answer)
        await tui.sees("A token for tester", "cannot be shown again")
        tester = replace(project, token=tui.app.clipboard)
        assert tester.token in tui.text
        assert tester.get(VIEWER)["role"] == "EDITOR"
        assert [it["explore"] for it in project.get(TOKENS)["nodes"] if it["handle"] == "tester"] == [{"zone": "eu"}]
        await tui.press("escape")
        await tui.misses("A token for tester")
        await tui.palette("Revoke a token")
        await tui.answer("tester")
        await tui.sees("cannot be undone")
        await tui.press("y")
        await tui.sees("Revoked the token of tester")
    assert "revoked" in tester.post(VIEWER)["errors"][0]["message"]


async def test_an_editor_is_told_why_tokens_and_other_projects_are_closed(project):
    async with terminal(project.acting_as("editor")) as tui:
        await tui.sees("No journeys yet")
        await tui.palette("Issue a token")
        await tui.until(lambda: "editor" in tui.app.message)
        await tui.palette("Switch to another project")
        await tui.sees("your token opens only this project")


async def test_the_hosts_token_creates_a_project_and_switches_to_it(project, deployment):
    name = f"{project.name}-next"
    async with terminal(replace(project, token=deployment.token)) as tui:
        await tui.sees("No journeys yet")
        await tui.palette("Create a project")
        await tui.answer(name)
        await tui.sees(f"Created {name}")
        await tui.palette("Switch to another project")
        await tui.answer(name)
        following = await tui.until(lambda: tui.app.return_value)
    assert (following.project, following.token) == (name, deployment.token)
