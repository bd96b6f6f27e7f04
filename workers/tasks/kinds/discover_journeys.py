"""Drafts new journeys from a project's scenarios."""

from wayline.service.core.kinds.jobs import DiscoverArguments
from wayline.service.domains.jobs.attempt import Attempt
from wayline.workers.agents.drafting.discovery import discover
from wayline.workers.agents.drafting.survey import DiscoveryRequest
from wayline.workers.tasks.tools import Tools


async def run(attempt: Attempt, tools: Tools, arguments: DiscoverArguments) -> None:
    await discover(attempt, DiscoveryRequest(arguments.intent, arguments.persona, arguments.limit))
