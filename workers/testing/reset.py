"""Asks a target to reset its data. No browser takes part, so it also works after one has died."""

import asyncio
from urllib.parse import urljoin

from wayline.service.core.project.project_file import Target
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.guard import Guard
from wayline.workers.browser.hosts import host_of
from wayline.workers.browser.http_client import Request, exchange

RESET_SECONDS = 60


async def reset_target(target: Target) -> None:
    """Resets the target if it has a reset. Raises `Failure` when the request fails."""
    if not target.reset:
        return
    url = urljoin(target.base_url, target.reset.path)
    Guard([host_of(target.base_url), *target.allow_hosts]).require(url)
    request = f"the reset ({target.reset.method} {url})"
    try:
        async with asyncio.timeout(RESET_SECONDS):
            response = await exchange(Request(target.reset.method, url, host_of(url), {}))
    except TimeoutError:
        raise Failure("action", f"{request} got no answer within {RESET_SECONDS}s") from None
    except Failure as failure:
        raise Failure(failure.cause, f"{request} got no answer: {failure.message}") from None
    if response.status >= 400:
        raise Failure("action", f"{request} answered {response.status}")
