"""Sends the outbox. Each channel has a task of its own, so a dead one delays no other."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, partial
from uuid import UUID

import httpx

from wayline.service.channels import webhook
from wayline.service.core.errors import WaylineError
from wayline.service.core.incidents.kinds import ChannelKind, NotificationEvent
from wayline.service.core.incidents.message import TEST_MESSAGE, digest_of, message_of
from wayline.service.db.database import OUT_OF_REACH, Database
from wayline.service.db.feeds import listening
from wayline.service.db.tables.alerts import Channel, Notification
from wayline.service.domains.alerts import channels, outbox, sending
from wayline.service.domains.alerts.sending import Lane

_POLL_SECONDS = 1
_RECORD_AGAIN_SECONDS = 0.5
_MOST_THREADS = 256
_log = logging.getLogger(__name__)


class Courier:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lanes: dict[Lane, asyncio.Task[None]] = {}
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "courier")
        self._stopping = False

    @cached_property
    def _client(self) -> httpx.AsyncClient:
        return webhook.new_client()

    async def run(self) -> None:
        """Sends until it is cancelled. Call `close` then."""
        async with listening(self._database) as feeds:
            while True:
                signal = feeds.signal(outbox.WAKE_KEY)
                with suppress(*OUT_OF_REACH):  # The worker's upkeep logs an outage.
                    async with self._database.read() as db:
                        due = await sending.due_lanes(db)
                    for lane in due:
                        if lane not in self._lanes:
                            self._lanes[lane] = asyncio.create_task(self._drain(lane))
                with suppress(TimeoutError):
                    await asyncio.wait_for(signal.wait(), _POLL_SECONDS)

    async def close(self) -> None:
        """Lets the messages that are on their way be recorded, so that a restart repeats none."""
        self._stopping = True
        if self._lanes:
            await asyncio.wait(self._lanes.values(), timeout=webhook.TIMEOUT_SECONDS + 2)
        self._threads.shutdown(wait=False)

    async def _drain(self, lane: Lane) -> None:
        try:
            while not self._stopping:
                async with self._database.transaction() as db:
                    claim = await sending.claim(db, lane)
                if not claim.messages:
                    return
                errors = await asyncio.gather(*(self._try(claim.channel, message) for message in claim.messages))
                outcomes = zip(claim.messages, errors, strict=True)
                await self._record(lane, {each.id: error for message, error in outcomes for each in message})
        except OUT_OF_REACH:
            return
        finally:
            del self._lanes[lane]

    async def _record(self, lane: Lane, errors: dict[UUID, str | None]) -> None:
        """Waits out a database that is down, since what is not recorded is sent again."""
        while True:
            with suppress(*OUT_OF_REACH):
                async with self._database.transaction() as db:
                    await sending.record(db, lane, errors)
                return
            await asyncio.sleep(_RECORD_AGAIN_SECONDS)

    async def _try(self, channel: Channel | None, message: Sequence[Notification]) -> str | None:
        """Sends one message, and gives the error if that fails."""
        if channel is None:
            name = message[0].channel
            return f"there is no such channel; an admin adds it with `wayline channel add {name} URL`"
        try:
            await self._send(channel, message)
        except WaylineError as error:
            return error.message
        except Exception as error:  # Its text may hold the address.
            _log.error("sending to the channel %s raised %s", channel.name, type(error).__name__)
            return f"sending raised {type(error).__name__}"
        return None

    async def _send(self, channel: Channel, message: Sequence[Notification]) -> None:
        to = channels.destination_of(channel)
        if channel.kind == ChannelKind.WEBHOOK:
            (notification,) = message
            await webhook.send(self._client, to, notification.id, notification.event, sending.facts_in(notification))
        else:
            work = partial(send_through_apprise, channel.kind, to.url, message)
            await asyncio.get_running_loop().run_in_executor(self._threads, work)


def send_through_apprise(kind: ChannelKind, url: str, notifications: Sequence[Notification]) -> None:
    from wayline.service.channels import services  # A worker that has no such channel never loads Apprise.

    first = notifications[0]
    facts = [facts for notification in notifications if (facts := sending.facts_in(notification))]
    good_news = all(notification.event == NotificationEvent.RESOLVED for notification in notifications)
    if not facts:
        message = TEST_MESSAGE
    elif len(facts) == 1:
        message = message_of(first.event, facts[0])
    else:
        message = digest_of(facts)
    if kind == ChannelKind.APPRISE:
        services.send(url, message, good_news=good_news or not facts)
        return
    key = first.incident_id or first.id
    services.page(url, key, message, resolved=good_news)
    if first.event == NotificationEvent.TEST:
        services.page(url, key, message, resolved=True)
