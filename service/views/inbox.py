"""What waits for a person. Each source of items is a query made with `select_items`."""

from collections.abc import Collection
from datetime import timedelta
from enum import StrEnum, auto
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.orm import Bundle, aliased

from wayline.service.db.base import AnyText, now
from wayline.service.db.paging import Listing
from wayline.service.db.tables.alerts import Notification
from wayline.service.db.tables.executions import Execution, Purpose
from wayline.service.db.tables.incidents import Incident
from wayline.service.db.tables.jobs import Job, JobStatus
from wayline.service.db.tables.journeys import Journey, JourneyStatus
from wayline.service.db.tables.monitors import Monitor, MonitorState
from wayline.service.db.tables.proposals import Proposal, ProposalStatus, ProposalSubject
from wayline.service.db.tables.pushes import FileNotInGit, Push
from wayline.service.db.tables.replays import Bug, ReplayReview
from wayline.service.db.tables.runners import SILENT_AFTER, Runner
from wayline.service.db.tables.tests import JourneyTest
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.alerts.outbox import is_undelivered
from wayline.service.domains.incidents.queries import UNRESOLVED
from wayline.service.domains.monitors.queries import OWN_JOURNEY, WHY_OUTDATED
from wayline.service.domains.replays.queries import standing_replay
from wayline.service.host.settings import proposals_are_on

Items = sa.Select[*tuple[Any, ...]]


class InboxKind(StrEnum):
    REPLAY_READY = auto()
    PENDING_PROPOSAL = auto()
    STALE_JOURNEY = auto()
    FAILING_MONITOR = auto()
    SILENT_RUNNER = auto()
    OPEN_INCIDENT = auto()
    UNDELIVERED_NOTIFICATION = auto()
    OUTDATED_MONITOR = auto()
    BLOCKED_TEST = auto()
    NOT_IN_GIT = auto()


# An urgent item sorts as if it were far newer. So a cursor stays a time and an id, as in the first release.
_HEAD_STARTS = {
    InboxKind.OPEN_INCIDENT.value: timedelta(days=200_000),
    InboxKind.UNDELIVERED_NOTIFICATION.value: timedelta(days=100_000),
}


def select_items(kind: InboxKind, **columns: sa.SQLColumnExpression[Any]) -> Items:
    """A query for items of one kind. `columns` are `subject_id`, `title`, `detail` and `since`."""
    ordered: list[sa.Label[Any]] = [columns[name].label(name) for name in ("subject_id", "title", "detail", "since")]
    return sa.select(sa.literal(kind.value, AnyText).label("kind"), *ordered)


def listing(
    actor: Actor, search: str = "", kinds: Collection[InboxKind] = tuple(InboxKind), *, merged: bool = False
) -> Listing[Any]:
    """Incidents, then undelivered notifications, then the rest. `merged` has an incident stand for its monitor."""
    sources = [_failing_monitors, _pending_proposals, _ready_replays, _silent_runners, _stale_journeys]
    sources += [_blocked_tests, _files_not_in_git, _outdated_monitors, _open_incidents, _undelivered]
    items = sa.union_all(*(source(actor.project_id) for source in sources)).subquery()
    words = sa.func.concat(items.c.title, " ", items.c.detail, type_=AnyText)
    query = sa.select(Bundle[Any]("item", *items.c)).where(items.c.kind.in_([kind.value for kind in kinds]))
    query = query.where(*(words.icontains(word, autoescape=True) for word in search.split()))
    if merged:
        has_incident = items.c.subject_id.in_(sa.select(Incident.monitor_id).where(UNRESOLVED))
        query = query.where((items.c.kind != InboxKind.FAILING_MONITOR.value) | ~has_incident)
    head_start = sa.case(_HEAD_STARTS, value=items.c.kind, else_=timedelta())
    place = sa.type_coerce(items.c.since + head_start, sa.DateTime(timezone=True))
    return Listing(query, [place, items.c.subject_id], newest_first=True)


def _open_incidents(project_id: UUID) -> Items:
    acknowledged = sa.literal(", acknowledged by ") + Incident.acknowledged_by
    error = sa.literal(": ") + Incident.cause["error"].as_string()
    kind = sa.func.lower(Incident.kind)
    title = sa.func.concat(Monitor.name, " is ", kind, acknowledged)
    detail = sa.func.concat(kind, error)
    return (
        select_items(
            InboxKind.OPEN_INCIDENT, subject_id=Incident.id, title=title, detail=detail, since=Incident.opened_at
        )
        .select_from(sa.join(Incident, Monitor))
        .where(Incident.project_id == project_id, UNRESOLVED)
    )


def _undelivered(project_id: UUID) -> Items:
    """An item for each channel, about the first notification that it has not taken."""
    count = sa.func.count().over(partition_by=Notification.channel)
    firsts = (
        sa.select(Notification.id, Notification.channel, Notification.error, Notification.created_at, count.label("n"))
        .where(Notification.project_id == project_id, is_undelivered())
        .distinct(Notification.channel)
        .order_by(Notification.channel, Notification.number)
        .subquery()
    )
    reason = sa.func.coalesce(firsts.c.error, "no worker has tried to send it; see that `wayline worker` runs")
    return select_items(
        InboxKind.UNDELIVERED_NOTIFICATION,
        subject_id=firsts.c.id,
        title=firsts.c.channel,
        detail=sa.func.concat(reason, "; notifications that have failed: ", firsts.c.n),
        since=firsts.c.created_at,
    )


def _failing_monitors(project_id: UUID) -> Items:
    detail = sa.func.concat("failing on ", sa.func.aggregate_strings(Runner.name, ", ").aggregate_order_by(Runner.name))
    since = sa.func.min(MonitorState.failing_since)
    return (
        select_items(InboxKind.FAILING_MONITOR, subject_id=Monitor.id, title=Monitor.name, detail=detail, since=since)
        .select_from(sa.join(Monitor, MonitorState).join(Runner))
        .where(Monitor.project_id == project_id, MonitorState.failing_since.is_not(None))
        .group_by(Monitor.id)
    )


def _pending_proposals(project_id: UUID) -> Items:
    detail = sa.func.concat(Proposal.author, " proposes to ", sa.func.lower(Proposal.action), " it in ", Proposal.path)
    pending = select_items(
        InboxKind.PENDING_PROPOSAL,
        subject_id=Proposal.id,
        title=Proposal.name,
        detail=detail,
        since=Proposal.created_at,
    ).where(Proposal.project_id == project_id, Proposal.status == ProposalStatus.PENDING)
    return pending if proposals_are_on() else pending.where(Proposal.subject != ProposalSubject.SCENARIO)


_DETAILS = {Purpose.GENERATION: "its new test passed", Purpose.FULL: "its test passed after a bug was fixed"}


def _ready_replays(project_id: UUID) -> Items:
    replay = aliased(Execution)
    detail = sa.case(
        *((replay.purpose == purpose, text) for purpose, text in _DETAILS.items()), else_="its test passed"
    )
    return (
        select_items(
            InboxKind.REPLAY_READY, subject_id=replay.id, title=Journey.name, detail=detail, since=replay.created_at
        )
        .select_from(Journey)
        .join(replay, replay.id == standing_replay())
        .where(
            Journey.project_id == project_id,
            ~sa.exists().where(ReplayReview.execution_id == replay.id),
            ~sa.exists().where(Bug.journey_id == Journey.id, Bug.closed_at.is_(None)),
        )
    )


def _silent_runners(project_id: UUID) -> Items:
    detail = sa.func.concat("no longer checks in; monitors on it: ", Runner.monitor_count)
    return select_items(
        InboxKind.SILENT_RUNNER, subject_id=Runner.id, title=Runner.name, detail=detail, since=Runner.seen_at
    ).where(
        Runner.project_id == project_id,
        Runner.removed_at.is_(None),
        Runner.paired_by.is_(None),
        Runner.seen_at < now() - SILENT_AFTER,
    )


def _stale_journeys(project_id: UUID) -> Items:
    detail = sa.func.concat("a scenario changed after ", Journey.approved_by, " approved it")
    return select_items(
        InboxKind.STALE_JOURNEY, subject_id=Journey.id, title=Journey.name, detail=detail, since=Journey.updated_at
    ).where(Journey.project_id == project_id, Journey.status == JourneyStatus.STALE)


def _outdated_monitors(project_id: UUID) -> Items:
    ship = sa.func.concat("`wayline journey ship ", sa.func.left(sa.cast(Journey.id, sa.Text), 8), "`")
    next_step = sa.case(
        (Journey.status == JourneyStatus.APPROVED, sa.func.concat(ship, " promotes it again")),
        (Journey.status == JourneyStatus.ARCHIVED, "its journey is archived, so remove it, or restore the journey"),
        else_=sa.func.concat("approve ", Journey.name, " again, and then run ", ship),
    )
    return (
        select_items(
            InboxKind.OUTDATED_MONITOR,
            subject_id=Monitor.id,
            title=Monitor.name,
            detail=sa.func.concat("outdated, as ", WHY_OUTDATED, "; ", next_step),
            since=sa.func.coalesce(Monitor.drifted_at, Journey.updated_at),
        )
        .select_from(Monitor)
        .join(Journey, OWN_JOURNEY)
        .where(Monitor.project_id == project_id, Monitor.removed_at.is_(None), WHY_OUTDATED.is_not(None))
    )


def _blocked_tests(project_id: UUID) -> Items:
    """The approved journeys whose latest generation has ended without a test, unless a person cancelled it."""
    later = aliased(JourneyTest)
    detail = sa.func.concat("its generation is blocked: ", sa.func.coalesce(JourneyTest.fault, Job.error))
    return (
        select_items(
            InboxKind.BLOCKED_TEST, subject_id=Journey.id, title=Journey.name, detail=detail, since=Job.finished_at
        )
        .select_from(sa.join(Journey, JourneyTest).join(Job, Job.id == JourneyTest.job_id))
        .where(
            Journey.project_id == project_id,
            Journey.status == JourneyStatus.APPROVED,
            JourneyTest.journey_version == Journey.version,
            JourneyTest.accepted_at.is_(None),
            Job.status.in_([JobStatus.FAILED, JobStatus.SUCCEEDED]),
            ~sa.exists().where(later.journey_id == Journey.id, later.created_at > JourneyTest.created_at),
        )
    )


def _files_not_in_git(project_id: UUID) -> Items:
    """Only a mirror tells what git has, so a project that has never had one has no such items."""
    next_step = sa.case(
        (FileNotInGit.in_conflict, "git's own change to it is not deployed: `wayline pull --force`, and commit both"),
        else_="`wayline pull`, and commit it",
    )
    return select_items(
        InboxKind.NOT_IN_GIT,
        subject_id=FileNotInGit.id,
        title=FileNotInGit.path,
        detail=sa.func.concat("not in git yet, since ", FileNotInGit.written_by, " changed it here; ", next_step),
        since=FileNotInGit.created_at,
    ).where(FileNotInGit.project_id == project_id, sa.exists().where(Push.project_id == project_id, Push.is_mirror))
