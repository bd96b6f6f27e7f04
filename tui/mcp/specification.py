"""Tools for scenarios, journeys and proposals. A docstring is what the agent reads."""

from typing import Annotated, Literal

from pydantic import Field

from wayline.service.client.operation import Call, present, without
from wayline.service.client.operations import journeys, proposals, scenarios
from wayline.service.client.operations.schema_types import JourneyInput, StepInput
from wayline.service.core.journeys.journey_file import StepEntry
from wayline.tui.mcp.calls import Result, Start, get, listed, mutate, result

Limit = Annotated[int, Field(ge=1, le=500)]


async def search_scenarios(
    words: str = "",
    tag: str | None = None,
    persona: str | None = None,
    covered: bool | None = None,
    limit: Limit = 50,
    start: Start = 0,
) -> Result:
    """Scenarios with all of `words` in their names, steps or tags. `covered`: whether a journey uses them."""
    return await listed(scenarios.SCENARIOS(search=words, tag=tag, persona=persona, covered=covered), limit, start)


async def read_scenario(scenario: str) -> Result:
    """A scenario's Gherkin, Background, feature and journeys. Give its id, its unique name, or path:line."""
    found = await get(scenarios.SCENARIO(id=scenario))
    return result(without(found, "text"), found["text"])


async def list_features(limit: Limit = 200, start: Start = 0) -> Result:
    """The feature files, with their languages and personas."""
    return await listed(scenarios.FEATURES(), limit, start)


async def list_journeys(words: str = "", persona: str | None = None, limit: Limit = 20, start: Start = 0) -> Result:
    """Journeys with their steps. A journey is one persona's ordered path through scenarios."""
    return await listed(journeys.JOURNEYS(search=words, persona=persona), limit, start)


async def read_journey(journey: str) -> Result:
    """A journey by id or name, with the text of each step and the feedback that is unresolved."""
    return result(await get(journeys.JOURNEY(id=journey)))


async def save_journey(
    name: str,
    persona: str,
    steps: list[StepEntry],
    description: str | None = None,
    journey: str | None = None,
    expected_version: int | None = None,
) -> Result:
    """Saves a draft, which a person approves. Each step has a scenarioId or a proposalId, and may give its reason.

    To replace a journey instead of adding one, give its id as `journey` and the version that you read.
    """
    inputs = [StepInput(scenarioId=step.scenario_id, proposalId=step.proposal_id, reason=step.reason) for step in steps]
    content = JourneyInput(name=name, persona=persona, description=description, steps=inputs)
    saved = await mutate(journeys.JOURNEY_SAVE(input=content, id=journey, version=expected_version))
    return result(saved["journey"])


async def propose_new_scenario(feature: str, text: str, reason: str, rule: str | None = None) -> Result:
    """Proposes one scenario, as Gherkin in the language of `feature`, which is an id, a path or a name."""
    return await proposed(proposals.PROPOSE_CREATE(feature=feature, text=text, reason=reason, rule=rule))


async def propose_scenario_change(scenario: str, text: str, reason: str) -> Result:
    """Proposes the whole new Gherkin of a scenario, with its tags."""
    return await proposed(proposals.PROPOSE_UPDATE(scenario=scenario, text=text, reason=reason))


async def propose_scenario_deletion(scenario: str, reason: str) -> Result:
    """Proposes to delete a scenario."""
    return await proposed(proposals.PROPOSE_DELETE(scenario=scenario, reason=reason))


async def list_proposals(
    status: Literal["PENDING", "ACCEPTED", "REJECTED", "SUPERSEDED"] | None = None, limit: Limit = 20, start: Start = 0
) -> Result:
    """Proposals for scenarios and monitors, newest first."""
    return await listed(proposals.PROPOSALS(status=status), limit, start)


async def read_proposal(proposal: str) -> Result:
    """A proposal's texts, whether it is proven, and what its reviewer decided and said."""
    return result(await get(proposals.PROPOSAL(id=proposal)))


async def proposed(call: Call[proposals.ChangedProposal]) -> Result:
    """Makes a proposal, and gives what the agent needs to know of it."""
    proposal = present((await mutate(call))["proposal"])
    return result(
        {
            "id": proposal["id"],
            "status": proposal["status"],
            "action": proposal["action"],
            "name": proposal["name"],
            "path": proposal["path"],
            "wouldGoStale": proposal["wouldGoStale"],
            "assertionChanges": proposal["assertionChanges"],
            "warnings": proposal["warnings"],
        }
    )


READING = (search_scenarios, read_scenario, list_features, list_journeys, read_journey, list_proposals, read_proposal)
DRAFTING = (save_journey, propose_new_scenario, propose_scenario_change, propose_scenario_deletion)
