from tests.fixtures.monitors import PlayedRunner, monitor_file
from tests.fixtures.terminal import terminal
from wayline.service.client.operations.proposals import (
    PROPOSAL,
    PROPOSAL_ACCEPT,
    PROPOSAL_REVERT,
    PROPOSE_MONITOR,
)

PATH = "monitors/shop.toml"
SCRIPT = 'app.click("a");\napp.waitFor({ text: "Cart" });\napp.assert(app.count("li") === 2, "two lines");'
(SHOP,) = monitor_file("shop", SCRIPT).values()


def test_a_proposed_monitor_deploys_once_accepted_and_can_be_taken_back(project):
    runner, agent = PlayedRunner(project), project.acting_as("agent")
    made, rival = (agent.mutate(PROPOSE_MONITOR, text=it)["proposal"] for it in (SHOP, SHOP.replace("5m", "9m")))
    assert (made["action"], made["path"], runner.configuration["monitors"]) == ("CREATE", PATH, [])
    assert agent.refused(PROPOSAL_ACCEPT, id=made["id"])["code"] == "FORBIDDEN"

    assert "Monitor shop: version 1, on one" in project.cli("proposal", "accept", made["id"]).stdout
    assert project.get(PROPOSAL, id=rival["id"])["supersededById"] == made["id"]
    project.cli("pull")
    assert (project.folder / PATH).read_text() == SHOP

    removal = project.mutate(PROPOSAL_REVERT, id=made["id"])["proposal"]
    assert (removal["action"], [it["kind"] for it in removal["assertionChanges"]]) == ("DELETE", ["REMOVED"] * 2)
    project.mutate(PROPOSAL_ACCEPT, id=removal["id"])
    assert runner.configuration["monitors"] == []
    project.mutate(PROPOSAL_ACCEPT, id=project.mutate(PROPOSAL_REVERT, id=removal["id"])["proposal"]["id"])
    assert project.content(PATH) == SHOP.encode()


async def test_an_update_marks_its_assertions_and_reverts_to_the_same_bytes(project):
    path, saved = "monitors/team/first.toml", b"\xef\xbb\xbf" + SHOP.replace("\n", "\r\n").encode()
    project.push({path: saved})
    weaker = monitor_file("shop", 'app.clickAt(1, 2);\napp.waitFor({ text: "C" });')[PATH]
    shown = project.cli("proposal", "monitor", "-", "--reason", "Nothing was weakened", stdin=weaker).stdout
    assert 'line 15, changed: app.waitFor({ text: "Cart" })\n    now: app.waitFor({ text: "C" })' in shown
    assert "line 16, removed: app.assert(" in shown
    assert f"{path}:14: clickAt" in shown
    async with terminal(project, "inbox") as tui:
        await tui.sees("pending proposal", "shop")
        await tui.press("enter")
        await tui.sees("It changes or removes 2 assertions", "line 16, removed")
        await tui.press("a")
        await tui.sees("Accept shop? It changes or removes 2 assertions")
        await tui.press("y")
        await tui.sees("Accepted by admin")
    assert project.content(path) == weaker.encode()
    back = project.mutate(PROPOSAL_REVERT, id=shown[:8])["proposal"]
    project.mutate(PROPOSAL_ACCEPT, id=back["id"])
    assert project.content(path) == saved
    assert "has changed again" in project.refused(PROPOSAL_REVERT, id=shown[:8])["message"]


def test_what_could_not_be_accepted_is_refused_with_its_cause(project):
    project.push({PATH: SHOP, "monitors/other.toml": SHOP.replace('"shop"', '"third"')})
    agent = project.acting_as("agent")
    fault = agent.refused(PROPOSE_MONITOR, text=SHOP.replace('click("a")', 'click("a"'))
    assert (fault["code"], fault["line"]) == ("BAD_INPUT", 14)
    source = 'source = { journeyId = "1", journeyName = "Buy", version = 1 }'
    for cause, given in {
        "reads like that already": {"text": SHOP},
        "at most 5m": {"text": SHOP.replace("30s", "6m")},
        "holds another monitor": {"text": SHOP.replace('"shop"', '"other"')},
        "is at version 1": {"text": SHOP + "\n", "version": 0},
        "may not add or change [metadata.source]": {"text": monitor_file("shop", metadata=source)[PATH]},
    }.items():
        assert cause in agent.refused(PROPOSE_MONITOR, **given)["message"]

    late = agent.mutate(PROPOSE_MONITOR, text=SHOP.replace("5m", "9m"), version=1)["proposal"]
    assert (late["conflict"], late["assertionChanges"]) == (False, [])
    project.push({PATH: SHOP.replace("5m", "7m")})
    assert project.refused(PROPOSAL_ACCEPT, id=late["id"])["code"] == "CONFLICT"
    assert project.get(PROPOSAL, id=late["id"])["conflict"]
    assert b"7m" in project.content(PATH)
