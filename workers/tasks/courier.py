"""Sends the outbox. Each channel has a task of its own, so a dead one delays no other."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, partial
from uuid import UUID, uuid5

from wayline.service.channels import webhook
from wayline.service.core.errors import WaylineError
from wayline.service.core.incidents.destination import Destination
from wayline.service.core.incidents.kinds import ChannelKind, NotificationEvent
from wayline.service.core.incidents.message import TEST_MESSAGE, digest_of, message_of
from wayline.service.db.database import OUT_OF_REACH, Database
from wayline.service.db.feeds import listening
from wayline.service.db.tables.alerts import Channel
from wayline.service.domains.alerts import channels, outbox, sending
from wayline.service.domains.alerts.sending import Claim, Lane, Parcel

_POLL_SECONDS = 1
_RECORD_AGAIN_SECONDS = 0.5
_MOST_THREADS = 256
_AT_ONCE = {ChannelKind.WEBHOOK: 20, ChannelKind.PAGERDUTY: 4, ChannelKind.APPRISE: 1}
_STARTING_SECONDS = 1
"""For how long a claim's messages are started. The last of them then ends well before the claim runs out."""
_log = logging.getLogger(__name__)


class Courier:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lanes: dict[Lane, asyncio.Task[None]] = {}
        self._called_again: set[Lane] = set()
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "courier")
        self._stopping = False

    @cached_property
    def _clients(self) -> webhook.Clients:
        return webhook.Clients()

    async def run(self) -> None:
        """Sends until it is cancelled. Call `close` then."""
        async with listening(self._database) as feeds:
            while True:
                signal = feeds.signal(outbox.WAKE_KEY)
                with suppress(*OUT_OF_REACH):  # The worker's upkeep logs an outage.
                    async with self._database.read() as db:
                        due = await sending.due_lanes(db)
                    for lane in due:
                        self._called_again.add(lane)
                        if lane not in self._lanes:
                            self._lanes[lane] = asyncio.create_task(self._drain(lane))
                # On Python 3.11, `wait_for` would lose a cancellation that comes with the signal.
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL_SECONDS):
                        await signal.wait()

    async def close(self) -> None:
        """Lets the messages that are on their way be recorded, so that a restart repeats none."""
        self._stopping = True
        if self._lanes:
            await asyncio.wait(self._lanes.values(), timeout=webhook.TIMEOUT_SECONDS + 2)
        self._threads.shutdown(wait=False)

    async def _drain(self, lane: Lane) -> None:
        try:
            while not self._stopping:
                self._called_again.discard(lane)
                async with self._database.transaction() as db:
                    claim = await sending.claim(db, lane)
                if claim.parcels:
                    await self._record(lane, claim, await self._deliver(lane, claim))
                elif lane not in self._called_again:
                    return
        except OUT_OF_REACH:
            return
        finally:
            del self._lanes[lane]

    async def _record(self, lane: Lane, claim: Claim, errors: dict[UUID, str | None]) -> None:
        """Waits out a database that is down, since what is not recorded is sent again."""
        while True:
            with suppress(*OUT_OF_REACH):
                async with self._database.transaction() as db:
                    await sending.record(db, lane, claim, errors)
                return
            await asyncio.sleep(_RECORD_AGAIN_SECONDS)

    async def _deliver(self, lane: Lane, claim: Claim) -> dict[UUID, str | None]:
        """Sends parcels side by side, and gives the error, or None, of each notification that was tried."""
        channel = claim.channel
        if channel is None:
            missing = f"there is no such channel; an admin adds it with `wayline channel add {lane.channel} URL`"
            return dict.fromkeys(claim.notification_ids, missing)
        try:
            to = channels.destination_of(channel)
        except WaylineError as error:
            return dict.fromkeys(claim.notification_ids, error.message)
        errors: dict[UUID, str | None] = {}
        waiting = iter(claim.parcels)
        last_start = time.monotonic() + _STARTING_SECONDS

        async def send_in_turn() -> None:
            for parcel in waiting:
                error = await self._try(channel, to, parcel)
                errors.update({notification.id: error for notification in parcel.notifications})
                if self._stopping or time.monotonic() > last_start:
                    return

        await asyncio.gather(*(send_in_turn() for _ in range(_AT_ONCE[channel.kind])))
        return errors

    async def _try(self, channel: Channel, to: Destination, parcel: Parcel) -> str | None:
        """Sends one message, and gives the error if that fails."""
        try:
            await self._send(channel.kind, to, parcel)
        except WaylineError as error:
            return error.message
        except Exception as error:  # Its text may hold the address.
            _log.error("sending to the channel %s raised %s", channel.name, type(error).__name__)
            return f"sending raised {type(error).__name__}"
        return None

    async def _send(self, kind: ChannelKind, to: Destination, parcel: Parcel) -> None:
        if kind == ChannelKind.WEBHOOK:
            (notification,) = parcel.notifications
            with self._clients.borrow() as client:
                await webhook.send(client, to, notification.id, notification.event, sending.facts_in(notification))
        else:
            work = partial(send_through_apprise, kind, to.url, parcel)
            await asyncio.get_running_loop().run_in_executor(self._threads, work)


def send_through_apprise(kind: ChannelKind, url: str, parcel: Parcel) -> None:
    from wayline.service.channels import services  # A worker that has no such channel never loads Apprise.

    notifications = parcel.notifications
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
    key = first.alert_id or first.incident_id or first.id
    spread_key = uuid5(key, "spread")  # A trigger under the key of an open alert would wake nobody.
    events = {notification.event for notification in notifications}
    if events - {NotificationEvent.RESOLVED, NotificationEvent.SPREAD}:
        services.page(url, key, message, resolved=False)
    if NotificationEvent.SPREAD in events:
        services.page(url, spread_key, message, resolved=False)
    latest = {incident.id: incident for incident in facts}
    if not parcel.others_open and all(incident.resolved_at for incident in latest.values()):
        services.page(url, key, message, resolved=True)
        if parcel.has_spread:
            services.page(url, spread_key, message, resolved=True)
