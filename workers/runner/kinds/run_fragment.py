"""Runs a fragment on the page of an exploration session."""

from wayline.service.client.service import Data
from wayline.workers.runner.requests import Request
from wayline.workers.runner.runner import Runner


async def answer(request: Request, runner: Runner) -> Data:
    given = request.arguments
    page = await runner.places.within(given["explorationId"], lambda it: it.run(given["fragment"], look=given["look"]))
    return page.model_dump(mode="json")
