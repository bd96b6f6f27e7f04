import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from tests.fixtures.project import LIBRARY
from wayline.service.client.operations.journeys import JOURNEY, JOURNEY_APPROVE, JOURNEY_SAVE
from wayline.service.client.operations.proposals import (
    PROPOSAL,
    PROPOSAL_ACCEPT,
    PROPOSAL_REJECT,
    PROPOSAL_REVERT,
    PROPOSE_CREATE,
    PROPOSE_DELETE,
    PROPOSE_UPDATE,
)
from wayline.service.client.operations.scenarios import SCENARIO
from wayline.service.core.gherkin.read import read_feature

LOANS = "features/loans.feature"
RESERVE = "Scenario: Reserve\n  When I reserve a book\n  Then it is held\n"
RENEW = "Scenario: Renew\nWhen I renew a loan\nThen it is due in {} weeks"


def create(project, text=RESERVE, feature=LOANS):
    return project.mutate(PROPOSE_CREATE, feature=feature, text=text)["proposal"]


def update(project, text, scenario="Renew"):
    return project.mutate(PROPOSE_UPDATE, scenario=scenario, text=text)["proposal"]


def accept(project, proposal):
    return project.mutate(PROPOSAL_ACCEPT, id=proposal["id"])["proposal"]


def accept_at_once(project, proposals):
    with ThreadPoolExecutor(len(proposals)) as pool:
        return list(pool.map(lambda proposal: project.get(PROPOSAL_ACCEPT, id=proposal["id"]), proposals))


def test_an_update_changes_nothing_until_accepted_and_then_reaches_the_teams_files(project):
    cli, saved = project.cli, LIBRARY[LOANS].replace("\n", "\r\n").encode("utf-8-sig")
    file = cli.write(LOANS, saved)
    cli("push")
    project.journey("Renew", name="Keep a book", approved=True)
    cli.write("block.txt", RENEW.format(2))
    proposal = cli.json("proposal", "update", "Renew", "--file", "block.txt", "--reason", "Be exact")
    assert (proposal["status"], project.content(LOANS)) == ("PENDING", saved)
    shown = cli("proposal", "show", proposal["id"][:8]).stdout
    assert "+    Then it is due in 2 weeks" in shown and "Would go stale: Keep a book" in shown
    accepted = cli.json("proposal", "accept", proposal["id"])
    assert (accepted["status"], accepted["reviewedBy"], accepted["staleJourneys"][0]["name"]) == (
        "ACCEPTED",
        "admin",
        "Keep a book",
    )
    cli("pull")
    assert file.read_bytes() == saved.replace(b"due later", b"due in 2 weeks")


def test_a_created_scenario_lands_as_wip_and_waiting_steps_point_at_it(library):
    proposal = create(library.acting_as("agent"))
    id = library.journey("Join", {"proposalId": proposal["id"]})["id"]
    assert "step 2 (Reserve) waits on the pending proposal" in library.refused(JOURNEY_APPROVE, id=id)["message"]
    scenario_id = accept(library.acting_as("editor", "team-loans"), proposal)["scenarioId"]
    scenario = library.get(SCENARIO, id=scenario_id)
    assert scenario["tags"] == ["@lending", "@wip", "@wip-owner:team-loans", f"@wip-since:{datetime.now(UTC):%Y-%m-%d}"]
    step = library.mutate(JOURNEY_APPROVE, id=id)["journey"]["steps"][1]
    assert (step["scenarioId"], step["proposalId"], step["implemented"]) == (scenario_id, None, False)


def test_rejected_and_superseded_proposals_block_approval_and_say_which(library):
    rejected, loser, winner = (
        update(library, RENEW.format(1)),
        create(library),
        create(library, RESERVE + "  And I wait"),
    )
    id = library.journey({"proposalId": rejected["id"]}, {"proposalId": loser["id"]})["id"]
    library.mutate(PROPOSAL_REJECT, id=rejected["id"], note="No")
    accept(library, winner)
    assert library.get(PROPOSAL, id=loser["id"])["supersededById"] == winner["id"]
    message = library.refused(JOURNEY_APPROVE, id=id)["message"]
    assert (
        "step 1 (Renew) depends on the rejected" in message and "step 2 (Reserve) depends on the superseded" in message
    )


def test_a_change_to_the_scenario_is_a_conflict_with_three_texts_but_one_elsewhere_is_not(library):
    renew, leave = update(library, RENEW.format(2)), library.mutate(PROPOSE_DELETE, scenario="Return")["proposal"]
    library.push({LOANS: "# moved down\n" + LIBRARY[LOANS].replace("due later", "due tomorrow")})
    refusal = library.refused(PROPOSAL_ACCEPT, id=renew["id"])
    assert refusal["code"] == "CONFLICT"
    assert all(text in refusal["message"] for text in ("due later", "due tomorrow", "due in 2 weeks"))
    accept(library, leave)
    assert b"Return" not in library.content(LOANS) and b"due tomorrow" in library.content(LOANS)


def test_of_twenty_rivals_accepted_at_once_one_wins(library):
    proposals = [update(library, RENEW.format(weeks)) for weeks in range(20)]
    (winner,) = [answer["proposal"] for answer in accept_at_once(library, proposals) if not answer["errors"]]
    assert winner["text"].encode() in library.content(LOANS)
    losers = [library.get(PROPOSAL, id=it["id"]) for it in proposals if it["id"] != winner["id"]]
    assert [(it["status"], it["supersededById"]) for it in losers] == [("SUPERSEDED", winner["id"])] * 19


def test_twenty_accepted_at_once_on_different_scenarios_of_one_file_all_land(project):
    def text(verb):
        return [f"  Scenario: S{n}\n    When I {verb} {n}\n" for n in range(20)]

    project.push({"a.feature": "Feature: A\n" + "".join(text("walk"))})
    ids = [scenario["id"] for scenario in project.scenarios()]
    proposals = [update(project, block + "    Then I rest\n", id) for block, id in zip(text("run"), ids, strict=True)]
    assert [answer["errors"] for answer in accept_at_once(project, proposals)] == [[]] * 20
    assert project.content("a.feature").decode() == "Feature: A\n" + "".join(
        it + "    Then I rest\n" for it in text("run")
    )
    assert [scenario["id"] for scenario in project.scenarios()] == ids


def test_any_accepted_change_and_its_revert_keep_every_other_id_and_byte(project, corpora):
    chance = random.Random(3)
    files = chance.sample(sorted((corpora / "sylius").rglob("*.feature")), 6)
    files += [
        corpora / "gherkin/good" / name for name in ("i18n_fr.feature", "rule.feature", "descriptions.crlf.feature")
    ]
    originals = {f"{n}.feature": file.read_bytes() for n, file in enumerate(files)}
    originals["twins.feature"] = b"Feature: Twins\n" + b"  Scenario: Same\n    When the same\n" * 4
    project.push(originals)
    for path, content in originals.items():

        def ids(path=path):
            return [it["id"] for it in project.scenarios() if it["path"] == path]

        before, scenarios = ids(), read_feature(path, content).scenarios
        at = chance.randrange(len(before))
        other = f"{scenarios[0].keyword}: Other\n* something else\n"
        accepted = accept(project, update(project, other, before[at]))
        assert ids() == before
        accept(project, project.mutate(PROPOSAL_REVERT, id=accepted["id"])["proposal"])
        assert project.content(path) == content
        accepted = accept(project, project.mutate(PROPOSE_DELETE, scenario=before[at])["proposal"])
        assert ids() == before[:at] + before[at + 1 :]
        accept(project, project.mutate(PROPOSAL_REVERT, id=accepted["id"])["proposal"])
        assert (ids(), project.content(path)) == (before, content)
        accepted = accept(project, create(project, scenarios[at].text, path))
        assert [id for id in ids() if id != accepted["scenarioId"]] == before
        accept(project, project.mutate(PROPOSAL_REVERT, id=accepted["id"])["proposal"])
        assert ids() == before


def test_a_revert_is_refused_once_the_scenario_has_moved_on(library):
    first = accept(library, update(library, RENEW.format(1)))
    accept(library, update(library, RENEW.format(2)))
    assert "has changed again" in library.cli("proposal", "revert", first["id"], status=1).stderr


@pytest.mark.parametrize(
    ("text", "line"), [(RESERVE + "\n" + RESERVE, 5), ("\nWhen I wait", 2), (RESERVE + "  oops\n", 4)]
)
def test_a_block_that_is_not_one_scenario_is_refused_at_its_line(library, text, line):
    library.cli.write("block.txt", text)
    assert f"block.txt:{line}:" in library.cli("proposal", "create", LOANS, "--file", "block.txt", status=2).stderr


def test_an_agent_may_keep_a_promise_but_not_add_one_or_accept(library):
    agent, promised = library.acting_as("agent"), "@promise:P-1\n" + RENEW
    assert agent.refused(PROPOSE_UPDATE, scenario="Renew", text=promised.format(1))["code"] == "FORBIDDEN"
    outline = "Scenario Outline: A\nWhen <a>\n@promise:P-2\nExamples:\n|a|\n|1|"
    assert "may not add @promise:P-2" in agent.refused(PROPOSE_CREATE, feature=LOANS, text=outline)["message"]
    accept(library, update(library, promised.format(1)))
    assert agent.refused(PROPOSAL_ACCEPT, id=update(agent, promised.format(2))["id"])["code"] == "FORBIDDEN"


def test_an_id_from_another_project_is_not_found(library, deployment, tmp_path):
    other, proposal = deployment.new_project(tmp_path / "other"), create(library)
    scenario_id, journey_id = library.scenarios()[0]["id"], library.journey("Join")["id"]
    refusals = [
        other.refused(PROPOSAL_ACCEPT, id=proposal["id"]),
        other.refused(PROPOSE_DELETE, scenario=scenario_id),
        other.refused(JOURNEY_SAVE, input={"name": "A", "persona": "B", "steps": [{"proposalId": proposal["id"]}]}),
        other.refused(JOURNEY_SAVE, input={"name": "A", "persona": "B", "steps": [{"scenarioId": scenario_id}]}),
        other.post(JOURNEY, id=journey_id)["errors"][0]["extensions"],
    ]
    assert {refusal["code"] for refusal in refusals} == {"NOT_FOUND"}


def test_with_proposals_off_they_are_refused_with_the_settings_name(own_deployment, tmp_path):
    service = own_deployment.serve()
    project = own_deployment.new_project(tmp_path / "copy")
    project.push(LIBRARY)
    earlier = create(project)
    service.terminate()
    service.wait()
    own_deployment.serve(WAYLINE_ENABLE_SCENARIO_PROPOSALS="")
    refusals = [
        project.refused(PROPOSE_DELETE, scenario="Renew"),
        project.refused(PROPOSAL_ACCEPT, id=earlier["id"]),
        project.refused(JOURNEY_SAVE, input={"name": "A", "persona": "B", "steps": [{"proposalId": earlier["id"]}]}),
    ]
    assert all("WAYLINE_ENABLE_SCENARIO_PROPOSALS" in refusal["message"] for refusal in refusals)
    assert project.get("{ inbox { totalCount } }")["totalCount"] == 0
