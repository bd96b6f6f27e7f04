import asyncio

from strawberry import ID
from strawberry.scalars import JSON

from wayline.service.api.context import Info
from wayline.service.api.fields import described, field, mutation, object_type
from wayline.service.api.types.jobs import Job, JobPayload
from wayline.service.core.monitors.authoring import Brief, PromotionOptions
from wayline.service.core.project.working_copy import check_size
from wayline.service.core.text import storable
from wayline.service.domains.access.actor import Right
from wayline.service.sandbox.monitor_check import check_monitors
from wayline.service.workflows.assist import assistant_options, request_repair, request_writing
from wayline.service.workflows.propose_monitor import GIVEN
from wayline.service.workflows.propose_promotion import request_proposal


@object_type
class MonitorFindings:
    """What `wayline monitor check` finds in a file, each as `path:line: message`."""

    errors: list[str] = described("The errors in the monitor's file; empty if it is valid.")
    warnings: list[str] = described("What the monitor's file does that is allowed but unwise.")


@object_type
class Query:
    @field
    async def monitor_check(self, info: Info, text: str) -> MonitorFindings:
        """Validates a monitor file's fields, limits and script syntax. It runs and stores nothing."""
        info.context.actor.require(Right.READ)
        content = storable(text).encode()
        check_size(GIVEN, len(content))
        found = await asyncio.to_thread(check_monitors, {GIVEN: content})
        return MonitorFindings(errors=list(map(str, found.errors)), warnings=list(map(str, found.warnings)))


@object_type
class Mutation:
    @mutation
    async def monitor_write(
        self,
        info: Info,
        intent: str,
        url: str,
        allow_hosts: list[str] | None = None,
        name: str | None = None,
        owner: str | None = None,
        interval: str | None = None,
        selector: JSON | None = None,
        runner: ID | None = None,
        look: bool = False,
        local_run: JSON | None = None,
        model: str | None = None,
    ) -> JobPayload:
        """Has the assistant explore as the caller, and propose a monitor. `look` lets the model see screenshots.

        The job's outcome has `proposalId` or, with no exploration runner, `draft`: a file to run locally. That run
        comes back as `localRun`: `{result, script, pages: [{name, url, snapshot}], screenshot}`.
        """
        brief = Brief(
            intent=intent,
            url=url,
            allow_hosts=allow_hosts or [],
            name=name,
            owner=owner,
            interval=interval,
            selector=selector,
        )
        async with info.context.transaction() as db:
            job = await request_writing(
                db, info.context.actor, brief, assistant_options(model, runner, look, local_run)
            )
        return JobPayload(job=Job(row=job))

    @mutation
    async def monitor_repair(
        self,
        info: Info,
        id: ID,
        runner: ID | None = None,
        look: bool = False,
        local_run: JSON | None = None,
        model: str | None = None,
    ) -> JobPayload:
        """Has the assistant propose a repair from the latest failed run, or from `localRun`.

        The job's outcome has `proposalId`, which is null if the assistant changes nothing, and `explanation`.
        """
        async with info.context.transaction() as db:
            job = await request_repair(db, info.context.actor, id, assistant_options(model, runner, look, local_run))
        return JobPayload(job=Job(row=job))

    @mutation
    async def journey_propose_promotion(
        self,
        info: Info,
        id: ID,
        target: str | None = None,
        name: str | None = None,
        interval: str | None = None,
        selector: JSON | None = None,
        owner: str | None = None,
    ) -> JobPayload:
        """Makes the checks of `journeyPromote`, and proposes the monitor instead of deploying it. An agent may ask.

        The job's outcome is that of a promotion, with `proposalId`.
        """
        options = PromotionOptions(target=target, name=name, interval=interval, selector=selector, owner=owner)
        async with info.context.transaction() as db:
            return JobPayload(job=Job(row=await request_proposal(db, info.context.actor, id, options)))
