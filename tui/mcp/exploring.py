"""Tools that use a browser on an exploration runner. A docstring is what the agent reads."""

from contextlib import suppress

from mcp.server.mcpserver.exceptions import ToolError

from wayline.service.client.operations.explorations import (
    EXPLORATION_DO,
    EXPLORATION_START,
    EXPLORATION_STOP,
    MONITOR_TRY,
)
from wayline.service.client.service import Data
from wayline.tui.mcp.calls import Result, jpeg, mutate, result, shortened


class Sessions:
    """Remembers those that it opened, so that an agent which quits leaves no runner's place taken."""

    def __init__(self) -> None:
        self._open: set[str] = set()

    async def explore_start(
        self, url: str, allow_hosts: list[str] | None = None, runner: str | None = None, look: bool = False
    ) -> Result:
        """Opens a page in a fresh browser context, and gives a session id and a snapshot. `look` adds a screenshot.

        Only the host of `url` and `allow_hosts` can be reached. A session ends after 10 idle minutes, or 30 in all.
        """
        started = await mutate(EXPLORATION_START, url=url, allowHosts=allow_hosts, runner=runner, look=look)
        session = started["exploration"]
        self._open.add(session["id"])
        return _page(started["page"], session=session["id"], open=session["open"], runner=session["runner"]["name"])

    async def explore_do(self, session: str, fragment: str, look: bool = False) -> Result:
        """Runs JavaScript of the script API on a session's page for up to 30 s, and gives the page that it leaves."""
        return _page((await mutate(EXPLORATION_DO, id=session, fragment=fragment, look=look))["page"])

    async def explore_stop(self, session: str) -> Result:
        """Ends a session. A runner has few places, and a trial run needs one too."""
        stopped = (await mutate(EXPLORATION_STOP, id=session))["exploration"]
        self._open.discard(stopped["id"])
        return result({"session": stopped["id"], "open": stopped["open"]})

    async def stop_all(self) -> None:
        for session in list(self._open):
            with suppress(ToolError):
                await self.explore_stop(session)


async def try_monitor(text: str, runner: str | None = None, look: bool = False) -> Result:
    """Runs a whole monitor file once in a fresh context, and gives its result and last page. Nothing is deployed."""
    trial = (await mutate(MONITOR_TRY, text=text, runner=runner, look=look))["trial"]
    last = trial["pages"][-1] if trial["pages"] else {}
    facts = {"runner": trial["runner"]["name"], "fileLine": trial["fileLine"], "warnings": trial["warnings"]}
    image = jpeg(trial["screenshot"]) if look else None
    return result(trial["result"] | facts | {"url": last.get("url")}, shortened(last.get("snapshot")), image)


def _page(page: Data, **session: object) -> Result:
    snapshot, screenshot = page.pop("snapshot"), page.pop("screenshot")
    return result(session | page | {"result": page["result"].lower()}, shortened(snapshot), jpeg(screenshot))
