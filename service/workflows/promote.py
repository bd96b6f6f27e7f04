"""Promotion: which monitor a journey's test is to become, and the job that makes it."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from pydantic import ValidationError
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput, Conflict, Refused, WaylineError
from wayline.service.core.journeys.suite_journey import SuitePlan
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.kinds.jobs import PROMOTE_JOURNEY
from wayline.service.core.monitors.authoring import DEFAULT_INTERVAL, WRITTEN_RETRIES, PromotionOptions
from wayline.service.core.monitors.model import ENGINES, Monitor, SourceStep
from wayline.service.core.monitors.selector import LOCAL_RUNNER
from wayline.service.core.monitors.suite import suite_address
from wayline.service.core.monitors.write import write_monitor
from wayline.service.core.project.toml_file import fault_of
from wayline.service.db.lookup import Reference
from wayline.service.db.tables import monitors as tables
from wayline.service.db.tables.jobs import Job
from wayline.service.db.tables.journeys import Journey, JourneyStatus
from wayline.service.db.tables.tests import JourneyTest
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.files.queries import manifest, project_settings
from wayline.service.domains.files.store import Change
from wayline.service.domains.jobs.enqueue import enqueue
from wayline.service.domains.monitors.drift import DEFAULT_TARGET, note_promoted
from wayline.service.workflows.accepted_test import accepted_test, why_not_use
from wayline.service.workflows.write_files import Checked, write_files

_LONGEST_SLUG = 50


@dataclass(frozen=True)
class Blueprint:
    """A valid monitor but for its script and step map, and the file that it goes to."""

    monitor: Monitor
    path: str
    base_hash: str | None
    target_name: str | None = None
    """The target that it watches: `DEFAULT_TARGET` for `[target]`, and None for a suite."""

    def finished(self, script: str, steps: list[SourceStep]) -> Change:
        whole = self.monitor.model_dump()
        whole["spec"]["script"] = script
        whole["metadata"]["source"]["steps"] = steps
        return Change(self.path, write_monitor(_valid(whole)).encode(), self.base_hash)

    def pace_warnings(self, seconds: float) -> list[str]:
        """Warnings about a pass that took so long."""
        spec = self.monitor.spec
        warnings = []
        if seconds > spec.timeout_seconds / 2:
            warnings.append(f"a pass took {seconds:.0f} s, more than half of its timeout of {spec.timeout}")
        if seconds > spec.interval_seconds:
            warnings.append(f"a pass took {seconds:.0f} s, so at an interval of {spec.interval} runs will be skipped")
        return warnings

    def ending(self, *, dry_run: bool) -> str:
        """The last line of a promotion's log."""
        if dry_run:
            return "A dry run, so no monitor was written."
        return f"✓ Promoted to the monitor {self.monitor.name}, in {self.path}."


def why_not_promote(
    actor: Actor, journey: Journey, accepted: JourneyTest | None, latest: Job | None
) -> WaylineError | None:
    under_way = Conflict("it is being promoted already; wait for that job or cancel it")
    return why_not_use(actor, journey, accepted) or (under_way if latest and latest.in_flight else None)


async def latest_promotion(db: AsyncSession, journey_id: UUID) -> Job | None:
    return await db.scalar(
        sa.select(Job).filter_by(kind=PROMOTE_JOURNEY.name, subject_id=journey_id).order_by(Job.created_at.desc())
    )


async def promote(db: AsyncSession, actor: Actor, reference: Reference, options: PromotionOptions) -> Job:
    journey = (await accepted_test(db, actor, reference)).journey
    await blueprint(db, journey, options)
    title = f"{'Rehearse promoting' if options.dry_run else 'Promote'} {journey.name}"
    return await enqueue(db, actor, PROMOTE_JOURNEY, options, title, journey.id)


async def blueprint(db: AsyncSession, journey: Journey, options: PromotionOptions) -> Blueprint:
    target = (await project_settings(db, journey.project_id)).choose_target(options.target)
    whole, path, base_hash = await _starting_point(db, journey, options, target.base_url)
    browser = whole["spec"].get("browser", {}) | {"startUrl": target.base_url, "allowHosts": target.allow_hosts}
    whole["spec"] = _without_engine(whole["spec"]) | {"browser": browser, "env": target.env, "script": ";"}
    return Blueprint(_valid(whole), path, base_hash, options.target or DEFAULT_TARGET)


async def suite_blueprint(
    db: AsyncSession, journey: Journey, options: PromotionOptions, suite: str, plan: SuitePlan, timeout: str
) -> Blueprint:
    """`timeout` is for a monitor that has none and is given none."""
    whole, path, base_hash = await _starting_point(db, journey, options, suite_address(suite))
    pinned = plan.model_dump(include={"scenarios", "aligned"})
    whole["spec"] = {"timeout": timeout} | _without_engine(whole["spec"]) | {"suite": suite} | pinned
    return Blueprint(_valid(whole), path, base_hash)


async def _starting_point(
    db: AsyncSession, journey: Journey, options: PromotionOptions, start_url: str
) -> tuple[dict[str, Any], str, str | None]:
    """The earlier monitor or a new one, with the options and its source; its path; and that file's hash."""
    row = await _earlier(db, journey, options, start_url)
    name = row.name if row else options.name or _default_name(journey, options.target)
    path = row.path if row else f"monitors/{name}.toml"
    hashes = await manifest(db, journey.project_id)
    if not row and path in hashes:
        raise Refused(f"{path} holds another monitor; choose another name", field="name")
    whole: dict[str, Any] = (
        (await db.get_one(tables.MonitorVersion, (row.id, row.version))).definition if row else _new(name)
    )
    source = {"journeyId": str(journey.id), "journeyName": journey.name, "version": journey.version}
    metadata = whole["metadata"] | options.model_dump(include={"owner"}, exclude_none=True) | {"source": source}
    given = options.model_dump(include={"interval", "timeout", "selector"}, exclude_none=True)
    return whole | {"metadata": metadata, "spec": whole["spec"] | given}, path, hashes.get(path)


def _without_engine(spec: dict[str, Any]) -> dict[str, Any]:
    """A journey's test may have moved from the browser to a suite, or back, since it was last promoted."""
    return {
        key: value for key, value in spec.items() if key not in {*ENGINES, "script", "scenarios", "aligned", "tags"}
    }


async def install(db: AsyncSession, actor: Actor, journey_id: UUID, plan: Blueprint, checked: Checked) -> list[str]:
    """Writes the finished monitor's file, which deploys it. Gives warnings about its runners."""
    deployed = (await write_files(db, actor, checked)).deployed
    journey = await db.get_one(Journey, journey_id)
    monitor = plan.monitor
    source = monitor.metadata.source
    if not source or (journey.status, journey.version) != (JourneyStatus.APPROVED, source.version):
        raise Refused(f"{journey.name!r} changed while it was being promoted")
    await note_promoted(db, actor.project_id, monitor.name, plan.target_name)
    actor.did(db, EventKind.JOURNEY_PROMOTED, journey.id, f"Promoted {journey.name} to the monitor {monitor.name}")
    warnings = [f"the runner {runner.name} is overloaded" for runner in deployed.overloaded]
    warnings += [remark for rollout in deployed.monitors for remark in rollout.remarks]
    if any(not rollout.runners for rollout in deployed.monitors):
        suite = f" and was started with --suite {monitor.spec.suite}=FOLDER" if monitor.spec.suite else ""
        warnings.append(f"no runner matches its selector ({monitor.spec.selector}){suite}, so it does not run yet")
    return warnings


async def _earlier(
    db: AsyncSession, journey: Journey, options: PromotionOptions, start_url: str
) -> tables.Monitor | None:
    """The monitor that this promotion replaces: the one of that name, or else the journey's on that target."""
    live = sa.select(tables.Monitor).filter_by(project_id=journey.project_id, removed_at=None)
    own = live.filter_by(journey_id=journey.id, start_url=start_url).order_by(tables.Monitor.created_at)
    if not options.name and (row := await db.scalar(own)):
        return row
    row = await db.scalar(live.filter_by(name=options.name or _default_name(journey, options.target)))
    if row and row.journey_id != journey.id:
        raise Refused(f"the monitor {row.name} ({row.path}) is not of this journey; choose another name", field="name")
    return row


def _default_name(journey: Journey, target: str | None) -> str:
    name = _slug(journey.name)[:_LONGEST_SLUG].strip("-") or f"journey-{str(journey.id)[:8]}"
    return f"{name}-{_slug(target or '')[:12]}".strip("-")


def _slug(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub("[^a-z0-9]+", "-", letters.lower()).strip("-")


def _new(name: str) -> dict[str, Any]:
    spec = {
        "interval": DEFAULT_INTERVAL,
        "retries": WRITTEN_RETRIES,
        "selector": LOCAL_RUNNER.model_dump(),
    }
    return {"apiVersion": "v1alpha1", "kind": "Monitor", "metadata": {"name": name}, "spec": spec}


def _valid(whole: dict[str, Any]) -> Monitor:
    try:
        return Monitor.model_validate(whole)
    except ValidationError as error:
        keys, cause = fault_of(error.errors()[0])
        option = str(keys[1]) if len(keys) > 1 else None
        raise BadInput(f"{option}: {cause}" if len(keys) > 2 else cause, field=option) from None
