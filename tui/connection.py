"""The shell's tie to the service: who the user is, whether events flow, and reloading what they touch."""

import asyncio
from contextlib import aclosing, suppress
from typing import TYPE_CHECKING

from wayline.service.client.follow import follow_events
from wayline.service.client.operations.tui.shell import SESSION, WAITING, SessionViewer
from wayline.service.core.errors import Broken, WaylineError
from wayline.tui.coalesced import Coalesced
from wayline.tui.widgets.paced import BETWEEN_TICKS

if TYPE_CHECKING:
    from wayline.tui.app import Shell

_BETWEEN_RELOADS = 0.25
_BETWEEN_COUNTS = 1.0
_BETWEEN_ATTEMPTS = 1.0
_NEW_TOKEN = (
    "Set WAYLINE_TOKEN, and WAYLINE_PROJECT if it needs one. An admin makes a token with `wayline token create`."
)


class Connection:
    def __init__(self, shell: "Shell") -> None:
        self.viewer: SessionViewer | None = None
        self.live = False
        self.waiting = 0
        self.incidents = 0
        self._shell = shell
        self._kinds: set[str] = set()
        self._reloader, self._counter = Coalesced(shell, self._reload), Coalesced(shell, self._count)

    async def keep(self) -> None:
        self._shell.set_interval(BETWEEN_TICKS, self._counter.request)  # no event tells that a runner fell silent
        while True:
            try:
                await self._follow()
            except Broken as error:
                self._lost(error)
                if not self.viewer:
                    self._shell.show_problem("The service does not answer", error, "Trying again. Press q to quit.")
                await asyncio.sleep(_BETWEEN_ATTEMPTS)
            except WaylineError as error:
                if error.code != "CURSOR_PRUNED":
                    self._shell.show_problem("The service refused you", error, f"{_NEW_TOKEN}\nPress q to quit.")
                    return

    async def _follow(self) -> None:
        session = await self._shell.client.get(SESSION())
        self.viewer, self.live = session["viewer"], True
        await self._shell.connected()
        async with aclosing(follow_events(self._shell.client, session["eventCursor"], self._lost)) as batches:
            async for batch in batches:
                if not self.live and self._shell.view:
                    self.live = True
                    self._shell.view.reload()
                    self._shell.show_header()
                self._kinds |= {event["kind"] for event in batch["events"]}
                self._reloader.request()
                self._counter.request()

    def _lost(self, _: Broken) -> None:
        self.live = False
        self._shell.show_header()

    async def _reload(self) -> None:
        kinds, self._kinds = self._kinds, set()
        parts = self._shell.parts() if kinds else []
        is_watched = any(part.watches_everything or not kinds.isdisjoint(part.watches) for part in parts)
        if self._shell.view and is_watched:
            self._shell.view.reload()
            await asyncio.sleep(_BETWEEN_RELOADS)

    async def _count(self) -> None:
        with suppress(WaylineError):  # the subscription reports a loss, and counts again when it is over
            counts = await self._shell.client.get(WAITING())
            self.waiting = counts["inbox"]["totalCount"]
            self.incidents = counts["incidents"]["totalCount"]
        self._shell.show_header()
        await asyncio.sleep(_BETWEEN_COUNTS)
