"""Fills the demo's project, through the same operations that a user has."""

import asyncio
from importlib.resources import files
from pathlib import Path

from wayline.service.client import sync
from wayline.service.client.client import Client
from wayline.service.client.operation import present
from wayline.service.client.operations.incidents import INCIDENT, INCIDENTS, IncidentDetail
from wayline.service.client.operations.journeys import (
    JOURNEY_ADD_STEP,
    JOURNEY_APPROVE,
    JOURNEY_SAVE,
    JOURNEYS,
    JourneyDetail,
)
from wayline.service.client.operations.monitors import MONITORS
from wayline.service.client.operations.proposals import PROPOSE_CREATE
from wayline.service.client.operations.scenarios import SCENARIOS
from wayline.service.client.operations.schema_types import JourneyInput, StepInput
from wayline.service.core.errors import Broken, Refused
from wayline.service.core.shape import Shape
from wayline.service.demo.project_files import DemoJourney, demo_journeys

_WATCHING_MONITOR = "order-price"
_INCIDENT_TIMEOUT_SECONDS = 90


class _DemoProposal(Shape):
    feature: str
    text: str
    reason: str
    journey: str
    after: int


async def fill(client: Client, folder: Path) -> None:
    """Pushes the demo's files and makes its journeys. After an earlier demo, only a lost main journey is made again."""
    await sync.push(client, folder, force=True)
    await sync.pull(client, folder)
    existing = {journey["name"] for journey in await client.all(JOURNEYS())}
    ids = {(scenario["path"], scenario["name"]): scenario["id"] for scenario in await client.all(SCENARIOS())}
    wanted = demo_journeys()[:1] if existing else demo_journeys()
    made = {journey.name: await _save(client, journey, ids) for journey in wanted if journey.name not in existing}
    if not existing:
        await _propose(client, made)


async def planted_incident(client: Client) -> IncidentDetail | None:
    """Waits for the incident of the default fault. None if the monitor that notices it is paused or not there."""
    watching = await client.all(MONITORS(search=_WATCHING_MONITOR))
    if not any(monitor["name"] == _WATCHING_MONITOR and monitor["status"] != "PAUSED" for monitor in watching):
        return None
    try:
        async with asyncio.timeout(_INCIDENT_TIMEOUT_SECONDS):
            while not (found := await client.all(INCIDENTS(monitor=_WATCHING_MONITOR, kind="DOWN", resolved=False))):
                await asyncio.sleep(0.5)
    except TimeoutError:
        raise Broken(f"no incident opened; `wayline monitor show {_WATCHING_MONITOR}` says how it ran") from None
    return await client.get(INCIDENT(id=found[0]["id"]))


async def _save(client: Client, journey: DemoJourney, ids: dict[tuple[str, str], str]) -> JourneyDetail:
    places = [(step.path, step.scenario) for step in journey.steps]
    steps = [StepInput(scenarioId=ids[place]) for place in places if place in ids]
    content = JourneyInput(name=journey.name, persona=journey.persona.capitalize(), steps=steps)
    saved = present((await client.mutate(JOURNEY_SAVE(input=content)))["journey"])
    if journey.approved:
        await client.mutate(JOURNEY_APPROVE(id=saved["id"]))
    return saved


async def _propose(client: Client, journeys: dict[str, JourneyDetail]) -> None:
    given = _DemoProposal.model_validate_json(files("wayline.service.demo").joinpath("proposal.json").read_bytes())
    try:
        made = await client.mutate(PROPOSE_CREATE(feature=given.feature, text=given.text, reason=given.reason))
    except Refused:
        return  # the demo has joined a service that was started with proposals off
    journey = journeys[given.journey]
    step = StepInput(proposalId=present(made["proposal"])["id"])
    await client.mutate(JOURNEY_ADD_STEP(id=journey["id"], version=journey["version"], step=step, position=given.after))
