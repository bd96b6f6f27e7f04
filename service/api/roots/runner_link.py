"""What a runner calls, with a token of the role `runner`. The token alone says which runner it is."""

from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Any

import strawberry
from strawberry import ID
from strawberry.scalars import JSON

from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, Payload, column, described, field, mutation, object_type, subscription
from wayline.service.core.errors import BadInput
from wayline.service.core.monitors.protocol import CheckIn, RunReport, read_message
from wayline.service.db.base import now
from wayline.service.db.tables import runners as tables
from wayline.service.domains.runners import requests
from wayline.service.domains.runners.configuration import configuration_of
from wayline.service.domains.runners.queries import own_runner
from wayline.service.workflows.deploy import check_in
from wayline.service.workflows.pair import leave
from wayline.service.workflows.report_run import Receipt, report_run


@object_type
class RunnerCheckInPayload(Payload):
    """What a runner learns by checking in."""

    configuration_hash: str | None = described(
        "The hash of the configuration that the runner should have.", default=None
    )
    time: datetime | None = described("The time by the service's clock.", default=None)


@object_type
class RunReportPayload(Payload):
    """What became of a result. With `errors`, it will never be taken."""

    receipt: Receipt | None = described(
        "What became of the delivery. TOO_OLD means that the run began more than 24 hours ago.", default=None
    )


@object_type
class RunnerReplyPayload(Payload):
    """The outcome of what a runner said."""


@object_type
class WaitingRequest(Backed):
    """A request that its runner has not claimed yet."""

    row: strawberry.Private[tables.RunnerRequest]
    id: ID = column("The request's id.")
    kind: str = column("What the runner is asked to do, such as `run_monitor`.")
    arguments: JSON = column("The request's arguments, which depend on its kind.")


@object_type
class RunnerWork:
    """All that there is for a runner."""

    configuration_hash: str = described("The hash of the configuration that the runner should have.")
    requests: list[WaitingRequest] = described(
        "The requests that wait for the runner, oldest first. One may come again until it is claimed."
    )
    explorations: list[ID] = described("The ids of the runner's open sessions and trials. The runner closes any other.")


def _object(value: object, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadInput(f"{name} must be a JSON object", field=name)
    return value


@object_type
class Query:
    @field
    async def runner_configuration(self, info: Info) -> JSON:
        """For a runner: its monitors, as `{format, hash, monitors: [{id, version, definition}]}`."""
        async with info.context.resources.database.read() as db:
            configuration = await configuration_of(db, await own_runner(db, info.context.actor))
        return JSON(configuration.model_dump(mode="json"))


@object_type
class Mutation:
    @mutation
    async def runner_check_in(self, info: Info, input: JSON) -> RunnerCheckInPayload:
        """For a runner: its labels, applied hash, health and browser. The first check-in enrols it."""
        said = read_message(CheckIn, input, "input")
        async with info.context.transaction() as db:
            runner = await check_in(db, info.context.actor, said)
        return RunnerCheckInPayload(configuration_hash=runner.desired_hash, time=now())

    @mutation
    async def runner_leave(self, info: Info) -> RunnerReplyPayload:
        """For a paired runner that stops: removes it, and revokes its token."""
        async with info.context.transaction() as db:
            await leave(db, info.context.actor)
        return RunnerReplyPayload()

    @mutation
    async def run_report(self, info: Info, report: JSON, sent_at: datetime) -> RunReportPayload:
        """For a runner: delivers one run, which is taken once. `sentAt` is the runner's clock now."""
        if sent_at.tzinfo is None:
            raise BadInput("sentAt needs a time zone", field="sentAt")
        resources = info.context.resources
        run = read_message(RunReport, report, "report")
        receipt = await report_run(resources.database, resources.evidence, info.context.actor, run, sent_at)
        return RunReportPayload(receipt=receipt)

    @mutation
    async def runner_request_claim(self, info: Info, id: ID) -> RunnerReplyPayload:
        """For a runner: picks a request up. It carries the request out only if this succeeds."""
        async with info.context.transaction() as db:
            await requests.claim(db, info.context.actor, id)
        return RunnerReplyPayload()

    @mutation
    async def runner_request_progress(self, info: Info, id: ID, entries: list[JSON]) -> RunnerReplyPayload:
        """For a runner: adds objects to a request's progress."""
        async with info.context.transaction() as db:
            await requests.add_progress(db, info.context.actor, id, [_object(entry, "entries") for entry in entries])
        return RunnerReplyPayload()

    @mutation
    async def runner_request_answer(
        self, info: Info, id: ID, answer: JSON | None = None, refusal: str | None = None
    ) -> RunnerReplyPayload:
        """For a runner: ends a request with an object, or with the reason why it cannot be carried out."""
        value = None if answer is None else _object(answer, "answer")
        async with info.context.transaction() as db:
            await requests.answer(db, info.context.actor, id, value, refusal)
        return RunnerReplyPayload()


@object_type
class Subscription:
    @subscription
    async def runner_work(self, info: Info) -> AsyncGenerator[RunnerWork, None]:
        """For a runner: its configuration's hash and its waiting requests, now and whenever they change."""
        async with info.context.resources.database.read() as db:
            key = (await own_runner(db, info.context.actor)).id
        revision = -1
        while True:
            work = await info.context.next(key, revision, lambda db, at: requests.work_after(db, key, at))
            revision = work.revision
            waiting = [WaitingRequest(row=row) for row in work.requests]
            yield RunnerWork(
                configuration_hash=work.configuration_hash,
                requests=waiting,
                explorations=[ID(str(exploration_id)) for exploration_id in work.explorations],
            )
