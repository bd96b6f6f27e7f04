"""The assistant's browser: a session and trial runs on an exploration runner, as the person who asked."""

import asyncio
import itertools
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar
from uuid import UUID

from wayline.service.core.errors import Refused
from wayline.service.core.exploration.protocol import Page
from wayline.service.core.monitors.authoring import AssistantOptions
from wayline.service.core.monitors.model import BrowserSettings
from wayline.service.db.feeds import Feeds, listening
from wayline.service.db.tables.access import Project, Token
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.access.authenticate import actor_of, check_not_revoked
from wayline.service.domains.explorations.rules import Ended, Full, NoRunner, lacks_grant
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.domains.jobs.pages import show_page
from wayline.service.workflows import explore

T = TypeVar("T")
_PAUSE_SECONDS = 2
_PAUSES = 60


class NoBrowser(Refused):
    """No runner lets this person explore."""


class Explorer:
    def __init__(self, attempt: Attempt, feeds: Feeds, browser: BrowserSettings, means: AssistantOptions) -> None:
        self.attempt = attempt
        self.may_look = means.look
        self._database = attempt.database
        self._feeds = feeds
        self._browser = browser
        self._runner = means.runner
        self._session: tuple[UUID, Actor] | None = None

    @property
    def is_open(self) -> bool:
        return self._session is not None

    async def open(self) -> Page:
        """Starts a session, and gives the start page in a fresh context."""
        await self.close()
        user = await self._user()
        started = await self._when_free(
            lambda: explore.start(
                self._database, self._feeds, user, self._browser, runner=self._runner, look=self.may_look
            )
        )
        if error := started.page.error:
            raise Refused(f"the start page did not load on {started.runner.name}: {error.message}")
        self._session = (started.session.id, user)
        self._runner = started.runner.name
        await self.attempt.log(f"Opened the start page on {started.runner.name}.")
        await show_page(self.attempt, "The start page", started.page.url, started.page.snapshot)
        return started.page

    async def run(self, fragment: str, title: str, *, look: bool) -> Page | None:
        """Runs a fragment and gives the page after it, or None if the session has ended."""
        assert self._session
        user = await self._user()
        look = look and self.may_look
        try:
            page = await explore.do(self._database, self._feeds, user, self._session[0], fragment, look=look)
        except Ended as ended:
            await self.attempt.log(f"? {ended.message.partition(';')[0]}")
            return None
        await show_page(self.attempt, title, page.url, page.snapshot)
        return None if page.browser_lost else page

    async def try_whole(self, text: str) -> explore.Tried:
        """Runs a trial of the whole monitor. The session ends first, since it may hold the runner's only slot."""
        await self.close()
        user = await self._user()
        tried = await self._when_free(
            lambda: explore.try_monitor(
                self._database, self._feeds, user, text, runner=self._runner, look=self.may_look
            )
        )
        for last in tried.trial.pages[-1:]:
            await show_page(self.attempt, f"After the trial run's step {last.name}", last.url, last.snapshot or "")
        return tried

    async def close(self) -> None:
        if session := self._session:
            self._session = None
            await asyncio.shield(explore.stop(self._database, session[1], session[0]))

    async def _user(self) -> Actor:
        """The person who asked, as an agent. Their grant and paired runners count for as long as their token does."""
        job = self.attempt.job
        async with self._database.read() as db:
            user = actor_of(await db.get_one(Token, job.token_id), await db.get_one(Project, job.project_id))
            await check_not_revoked(db, user)
        if refusal := lacks_grant(user):
            raise refusal if self._runner else NoBrowser(refusal.message)
        return user.as_agent()

    async def _when_free(self, take_place: Callable[[], Awaitable[T]]) -> T:
        pauses = itertools.count()
        while True:
            try:
                return await take_place()
            except NoRunner as refusal:
                raise refusal if self._runner else NoBrowser(refusal.message) from None
            except Full as full:
                if (paused := next(pauses)) == _PAUSES:
                    raise
                if not paused:
                    await self.attempt.log(f"Waiting up to {_PAUSE_SECONDS * _PAUSES} s for a place: {full.message}")
                await asyncio.sleep(_PAUSE_SECONDS)


@asynccontextmanager
async def exploring(attempt: Attempt, browser: BrowserSettings, means: AssistantOptions) -> AsyncIterator[Explorer]:
    async with listening(attempt.database) as feeds:
        explorer = Explorer(attempt, feeds, browser, means)
        try:
            yield explorer
        finally:
            await explorer.close()
