"""Fills the demo's project, through the same operations that a user has."""

import json
from importlib.resources import files
from pathlib import Path

from wayline.service.client import sync
from wayline.service.client.client import Client
from wayline.service.client.operations.journeys import JOURNEY_ADD_STEP, JOURNEY_APPROVE, JOURNEY_SAVE, JOURNEYS
from wayline.service.client.operations.proposals import PROPOSE_CREATE
from wayline.service.client.operations.scenarios import SCENARIOS
from wayline.service.client.service import Data
from wayline.service.core.errors import Refused
from wayline.service.demo.project_files import DemoJourney, demo_journeys


async def fill(client: Client, folder: Path) -> None:
    """What was changed in an earlier demo stays; only the main journey is made again if it is gone."""
    await sync.push(client, folder, force=True)
    await sync.pull(client, folder)
    present = {journey["name"] for journey in await client.all(JOURNEYS)}
    ids = {(it["path"], it["name"]): it["id"] for it in await client.all(SCENARIOS)}
    wanted = demo_journeys()[: 1 if present else None]
    made = {it.name: await _save(client, it, ids) for it in wanted if it.name not in present}
    if not present:
        await _propose(client, made)


async def _save(client: Client, journey: DemoJourney, ids: dict[tuple[str, str], str]) -> Data:
    steps = [{"scenarioId": ids[key]} for step in journey.steps if (key := (step.path, step.scenario)) in ids]
    content = {"name": journey.name, "persona": journey.persona.capitalize(), "steps": steps}
    saved: Data = (await client.mutate(JOURNEY_SAVE, input=content))["journey"]
    if journey.approved:
        await client.mutate(JOURNEY_APPROVE, id=saved["id"])
    return saved


async def _propose(client: Client, journeys: dict[str, Data]) -> None:
    given = json.loads(files("wayline.service.demo").joinpath("proposal.json").read_bytes())
    try:
        made = await client.mutate(PROPOSE_CREATE, feature=given["feature"], text=given["text"], reason=given["reason"])
    except Refused:
        return  # the demo has joined a service that was started with proposals off
    journey, step = journeys[given["journey"]], {"proposalId": made["proposal"]["id"]}
    await client.mutate(
        JOURNEY_ADD_STEP, id=journey["id"], version=journey["version"], step=step, position=given["after"]
    )
