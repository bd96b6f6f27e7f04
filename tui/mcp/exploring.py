"""Tools that use a browser on an exploration runner. A docstring is what the agent reads."""

from contextlib import suppress

from mcp.server.mcpserver.exceptions import ToolError

from wayline.service.client.operation import present, without
from wayline.service.client.operations.explorations import (
    EXPLORATION_DO,
    EXPLORATION_START,
    EXPLORATION_STOP,
    MONITOR_TRY,
    ExploredPage,
)
from wayline.service.core.results.runs import RunResult
from wayline.tui.mcp.calls import Result, jpeg, mutate, result


class Sessions:
    """The exploration sessions that the agent opened. They are stopped when it quits, to free their runners."""

    def __init__(self) -> None:
        self._open: set[str] = set()

    async def explore_start(
        self, url: str, allow_hosts: list[str] | None = None, runner: str | None = None, look: bool = False
    ) -> Result:
        """Opens a page in a fresh browser context, and gives a session id and a snapshot. `look` adds a screenshot.

        Only the host of `url` and `allow_hosts` can be reached. `secrets` lists what `app.secret` takes.
        A session ends after 10 idle minutes, or 30 in all.
        """
        started = await mutate(EXPLORATION_START(url=url, allowHosts=allow_hosts, runner=runner, look=look))
        session = present(started["exploration"])
        self._open.add(session["id"])
        return _page(
            present(started["page"]), session=session["id"], open=session["open"], runner=session["runner"]["name"]
        )

    async def explore_do(self, session: str, fragment: str, look: bool = False) -> Result:
        """Runs JavaScript of the script API on a session's page for up to 30 s, and gives the page that it leaves."""
        done = await mutate(EXPLORATION_DO(id=session, fragment=fragment, look=look))
        return _page(present(done["page"]))

    async def explore_stop(self, session: str) -> Result:
        """Ends a session. A runner has few places, and a trial run needs one too."""
        stopped = present((await mutate(EXPLORATION_STOP(id=session)))["exploration"])
        self._open.discard(stopped["id"])
        return result({"session": stopped["id"], "open": stopped["open"]})

    async def stop_all(self) -> None:
        for session in list(self._open):
            with suppress(ToolError):
                await self.explore_stop(session)


async def try_monitor(text: str, runner: str | None = None, look: bool = False) -> Result:
    """Runs a whole monitor file once in a fresh context, and gives its result and last page. Nothing is deployed."""
    trial = present((await mutate(MONITOR_TRY(text=text, runner=runner, look=look)))["trial"])
    last_page = trial["pages"][-1] if trial["pages"] else None
    facts = RunResult.model_validate(trial["result"]).model_dump() | {
        "runner": trial["runner"]["name"],
        "fileLine": trial["fileLine"],
        "warnings": trial["warnings"],
        "url": last_page["url"] if last_page else None,
    }
    snapshot = last_page["snapshot"] if last_page else None
    image = jpeg(trial["screenshot"]) if look else None
    return result(facts, snapshot, image)


def _page(page: ExploredPage, **session: object) -> Result:
    facts = session | without(page, "snapshot", "screenshot") | {"result": page["result"].lower()}
    return result(facts, page["snapshot"], jpeg(page["screenshot"]))
