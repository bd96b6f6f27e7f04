"""Opens an exploration session, and answers with its start page."""

import asyncio

from wayline.service.client.service import Data
from wayline.service.core.monitors.model import BrowserSettings
from wayline.service.core.monitors.protocol import read_message
from wayline.workers.browser.session import Session
from wayline.workers.browser.sites import site_at
from wayline.workers.runner.open_page import OpenPage
from wayline.workers.runner.requests import Request
from wayline.workers.runner.runner import Runner


async def answer(request: Request, runner: Runner) -> Data:
    id, look = request.arguments["explorationId"], request.arguments["look"]
    site = site_at(read_message(BrowserSettings, request.arguments["browser"], "browser"))
    ready = asyncio.Event()

    async def hold() -> None:
        async with runner.engine.browser() as browser, Session(browser, site, evidence=False) as session:
            ready.set()
            await runner.places.hold(id, OpenPage(session))

    runner.places.take(id, hold).add_done_callback(lambda _: ready.set())
    await ready.wait()
    return (await runner.places.within(id, lambda page: page.run("", look=look))).model_dump(mode="json")
