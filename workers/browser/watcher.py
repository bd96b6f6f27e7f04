"""How a caller watches a session from the outside, and steps in."""

from typing import Protocol

from playwright import async_api as playwright

from wayline.service.sandbox.sandbox import Host
from wayline.workers.browser.budget import Budget


class Watcher(Protocol):
    async def watch(self, page: playwright.Page) -> None:
        """Hears of each new context, by its first page, before that loads anything."""

    def around(self, host: Host, budget: Budget) -> Host:
        """The host that answers a script's calls, given the one that carries them out."""
