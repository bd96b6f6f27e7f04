"""Asks a target to reset its data. No browser takes part, so it also works after one has died."""

from urllib.parse import urljoin

from wayline.service.core.project.project_file import Target
from wayline.workers.browser import hosts
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.guard import Guard
from wayline.workers.browser.upstream import proxy_for

RESET_SECONDS = 60


async def reset_target(target: Target) -> None:
    """Resets the target if it has a reset. Raises `Failure` when the request fails."""
    if not target.reset:
        return
    import httpx

    url = urljoin(target.base_url, target.reset.path)
    Guard([hosts.host_of(target.base_url), *target.allow_hosts]).require(url)
    request = f"the reset ({target.reset.method} {url})"
    try:
        address = httpx.URL(url)
        secure = address.scheme == "https"
        proxy = proxy_for(hosts.host_of(url), address.port or (443 if secure else 80), "https" if secure else "http")
        # A transport of our own keeps httpx from choosing a proxy by other rules than the guard's.
        transport = httpx.AsyncHTTPTransport(proxy=proxy)
        client = httpx.AsyncClient(transport=transport, timeout=RESET_SECONDS)
        async with client, client.stream(target.reset.method, address) as response:
            status = response.status_code
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Failure("action", f"{request} got no answer: {str(error) or type(error).__name__}") from None
    if status >= 400:
        raise Failure("action", f"{request} answered {status}")
