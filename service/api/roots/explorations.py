"""Exploration. Its mutations answer once the runner has."""

from datetime import datetime

from strawberry import ID

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Payload, described, field, input_type, mutation, object_type
from wayline.service.api.types.explorations import Exploration, ExploredPage, Trial
from wayline.service.core.exploration.protocol import browser_settings
from wayline.service.domains.explorations import pairing, queries
from wayline.service.workflows import explore


@input_type
class ViewportInput:
    """The size of the browser's window."""

    width: int = described("The viewport's width in pixels.")
    height: int = described("The viewport's height in pixels.")


@object_type
class ExplorationPayload(Payload):
    """A session after a mutation."""

    exploration: Exploration | None = described("The session that was stopped.", default=None)


@object_type
class ExplorationStartPayload(Payload):
    """A new session and its start page."""

    exploration: Exploration | None = described(
        "The new session. It has ended already unless its start page loaded.", default=None
    )
    page: ExploredPage | None = described("The session's start page.", default=None)


@object_type
class ExplorationDoPayload(Payload):
    """What a fragment did. One that fails is no error of the mutation."""

    page: ExploredPage | None = described("The fragment's outcome, and the page that it left.", default=None)


@object_type
class MonitorTryPayload(Payload):
    """A trial run. One that fails is no error of the mutation."""

    trial: Trial | None = described("The trial, with its result and pages.", default=None)


@object_type
class PairingPayload(Payload):
    """A code for `wayline runner --url URL --pair CODE`."""

    code: str | None = described("The pairing code. It works once, and cannot be shown again.", default=None)
    expires_at: datetime | None = described("When the code expires, 10 minutes after it was made.", default=None)


@object_type
class Query:
    @field
    async def explorations(self, info: Info, first: int = FIRST, after: str | None = None) -> Connection[Exploration]:
        """The caller's open sessions and trials, oldest first; everyone's for an admin."""
        return await connect(info, Exploration, queries.listing(info.context.actor), first, after)


@object_type
class Mutation:
    @mutation
    async def exploration_start(
        self,
        info: Info,
        url: str,
        allow_hosts: list[str] | None = None,
        viewport: ViewportInput | None = None,
        runner: ID | None = None,
        look: bool = False,
    ) -> ExplorationStartPayload:
        """Opens a page in a fresh context on an exploration runner. Codes: NO_EXPLORATION_RUNNER, RUNNER_FULL."""
        browser, resources = (
            browser_settings(url, allow_hosts or [], vars(viewport) if viewport else None),
            info.context.resources,
        )
        started = await explore.start(
            resources.database, resources.feeds, info.context.actor, browser, runner=runner, look=look
        )
        return ExplorationStartPayload(
            exploration=Exploration(row=started.session), page=ExploredPage(row=started.page)
        )

    @mutation
    async def exploration_do(self, info: Info, id: ID, fragment: str, look: bool = False) -> ExplorationDoPayload:
        """Runs script on a session's page, for up to 30 s. An empty fragment only looks. Code: SESSION_ENDED."""
        resources = info.context.resources
        page = await explore.do(resources.database, resources.feeds, info.context.actor, id, fragment, look=look)
        return ExplorationDoPayload(page=ExploredPage(row=page))

    @mutation
    async def exploration_stop(self, info: Info, id: ID) -> ExplorationPayload:
        """Ends a session, and frees its slot on the runner. An admin may end anyone's."""
        session = await explore.stop(info.context.resources.database, info.context.actor, id)
        return ExplorationPayload(exploration=Exploration(row=session))

    @mutation
    async def monitor_try(
        self, info: Info, text: str, path: str = "monitor.toml", runner: ID | None = None, look: bool = False
    ) -> MonitorTryPayload:
        """Runs a monitor file once on an exploration runner. `path` names it in messages; `look` gives a small JPEG."""
        resources = info.context.resources
        tried = await explore.try_monitor(
            resources.database, resources.feeds, info.context.actor, text, path=path, runner=runner, look=look
        )
        return MonitorTryPayload(trial=Trial(row=tried))

    @mutation
    async def pairing_create(self, info: Info) -> PairingPayload:
        """Makes a code that enrols a temporary exploration runner, which only the caller can use."""
        async with info.context.transaction() as db:
            made = await pairing.issue_code(db, info.context.actor)
        return PairingPayload(code=made.code, expires_at=made.expires_at)
