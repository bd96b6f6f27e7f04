"""Rewrites a journey from its unresolved feedback."""

from wayline.service.core.kinds.jobs import ModelArguments
from wayline.service.domains.jobs.attempt import Attempt
from wayline.workers.agents.drafting.refinement import refine
from wayline.workers.tasks.tools import Tools


async def run(attempt: Attempt, tools: Tools, arguments: ModelArguments) -> None:
    await refine(attempt)
