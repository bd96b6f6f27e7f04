"""Finds the jobs that a project no longer needs. A job goes whole: with its log, executions, test and alignment."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import distinct_on
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import QueryableAttribute

from wayline.service.core.kinds.jobs import PROMOTE_JOURNEY
from wayline.service.core.project.project_file import RetentionSettings
from wayline.service.db.base import Owned, now
from wayline.service.db.lookup import among
from wayline.service.db.tables.alignments import Alignment
from wayline.service.db.tables.executions import Execution
from wayline.service.db.tables.jobs import Job, TargetLease
from wayline.service.db.tables.journeys import Journey
from wayline.service.db.tables.monitors import Monitor
from wayline.service.db.tables.proposals import Proposal, ProposalStatus
from wayline.service.db.tables.replays import Bug, ReplayReview
from wayline.service.db.tables.tests import JourneyTest
from wayline.service.domains.replays.queries import standing_replay

SETTLED_AFTER = timedelta(minutes=5)
"""How long any job stays after its end, so that whoever follows it can read the outcome."""
Ids = sa.Select[Any]


async def lock_spent_jobs(
    db: AsyncSession, project_id: UUID, kept: RetentionSettings, since: datetime, limit: int
) -> Sequence[UUID]:
    """The oldest jobs, made after `since`, that are past the project's bounds and on which nothing rests."""
    needed = await _needed_jobs(db, project_id, kept)
    spent = sa.select(Job.id).filter_by(project_id=project_id)
    spent = spent.where(Job.created_at > since, Job.finished_at < now() - SETTLED_AFTER, ~among(Job.id, needed))
    return (await db.scalars(spent.order_by(Job.created_at).limit(limit).with_for_update(skip_locked=True))).all()


async def _needed_jobs(db: AsyncSession, project_id: UUID, kept: RetentionSettings) -> set[UUID]:
    tests = await _collect(db, _tests_in_use(project_id))
    executions = await _collect(db, _executions_in_use(project_id, kept.executions_kept))
    has_executions = sa.exists().where(Execution.job_id == Job.id)
    others = sa.select(Job.id).filter_by(project_id=project_id).where(~has_executions)
    executed_tests = sa.select(Execution.test_id).where(Execution.job_id != JourneyTest.job_id)
    return await _collect(
        db,
        [
            others.order_by(Job.created_at.desc()).limit(kept.jobs_kept),
            sa.select(Execution.job_id).where(among(Execution.id, executions)),
            sa.select(JourneyTest.job_id).where(among(JourneyTest.id, tests)),
            # A test outlasts the later jobs that executed it.
            sa.select(JourneyTest.job_id)
            .filter_by(project_id=project_id)
            .where(executed_tests.where(Execution.test_id == JourneyTest.id).exists()),
            *_jobs_of_alignments(project_id, tests),
            *_jobs_in_use(project_id),
        ],
    )


def _tests_in_use(project_id: UUID) -> list[Ids]:
    """Each journey's latest test, those that the next generation builds on, and those that monitors came from."""
    latest = _newest(JourneyTest, JourneyTest.id, project_id, JourneyTest.journey_id)
    is_accepted = JourneyTest.accepted_at.is_not(None)
    is_promoted = sa.exists().where(
        Monitor.journey_id == JourneyTest.journey_id,
        Monitor.journey_version == JourneyTest.journey_version,
        Monitor.removed_at.is_(None),
        Monitor.updated_at >= JourneyTest.accepted_at,
    )
    of_each_version = _newest(
        JourneyTest, JourneyTest.id, project_id, JourneyTest.journey_id, JourneyTest.journey_version
    )
    return [
        latest,
        latest.where(is_accepted),
        latest.where(JourneyTest.proof_json.is_not(None)),
        latest.where(JourneyTest.drafts != []),
        of_each_version.where(is_promoted),
    ]


def _executions_in_use(project_id: UUID, count: int) -> list[Ids]:
    """Each journey's newest executions, its replay, the last that a person reviewed, and those that bugs show."""
    rank = sa.func.row_number().over(partition_by=Execution.journey_id, order_by=Execution.created_at.desc())
    ranked = sa.select(Execution.id, rank.label("rank")).filter_by(project_id=project_id).subquery()
    is_reviewed = sa.exists().where(ReplayReview.execution_id == Execution.id)
    return [
        sa.select(ranked.c.id).where(ranked.c.rank <= count),
        sa.select(standing_replay()).select_from(Journey).where(Journey.project_id == project_id),
        _newest(Execution, Execution.id, project_id, Execution.journey_id).where(is_reviewed),
        sa.select(Bug.execution_id).filter_by(project_id=project_id),
        sa.select(Bug.replay_id).filter_by(project_id=project_id),
    ]


def _jobs_of_alignments(project_id: UUID, tests: set[UUID]) -> list[Ids]:
    is_tested = sa.exists().where(
        among(JourneyTest.id, tests),
        JourneyTest.journey_id == Alignment.journey_id,
        JourneyTest.journey_version == Alignment.journey_version,
    )
    of_each_version = _newest(Alignment, Alignment.job_id, project_id, Alignment.journey_id, Alignment.journey_version)
    return [_newest(Alignment, Alignment.job_id, project_id, Alignment.journey_id), of_each_version.where(is_tested)]


def _jobs_in_use(project_id: UUID) -> list[Ids]:
    """The last job of each kind for each subject, promotions, and the jobs of bugs, proposals and dirty targets."""
    latest = _newest(Job, Job.id, project_id, Job.kind, Job.subject_id).where(Job.subject_id.is_not(None))
    own = sa.select(Job.id).filter_by(project_id=project_id)
    open_bugs = sa.select(Bug.id).filter_by(project_id=project_id, closed_at=None)
    pending = sa.select(sa.cast(Proposal.id, sa.Text)).where(
        Proposal.project_id == project_id, Proposal.status == ProposalStatus.PENDING
    )
    monitor_name = Job.outcome["name"].as_string()
    promotions = _newest(Job, Job.id, project_id, Job.subject_id, monitor_name)
    return [
        latest,
        promotions.where(Job.kind == PROMOTE_JOURNEY.name, Job.outcome["promoted"].as_boolean()),
        own.where(Job.subject_id.in_(open_bugs)),
        own.where(Job.outcome["proposalId"].as_string().in_(pending)),
        sa.select(Bug.job_id).filter_by(project_id=project_id),
        sa.select(TargetLease.job_id),
    ]


def _newest(
    table: type[Owned], wanted: QueryableAttribute[UUID], project_id: UUID, *group: sa.SQLColumnExpression[Any]
) -> Ids:
    """A column of the newest row in each group, among the rows that the caller's conditions leave."""
    query = sa.select(wanted).where(table.project_id == project_id)
    return query.ext(distinct_on(*group)).order_by(*group, table.created_at.desc())


async def _collect(db: AsyncSession, queries: Sequence[Ids]) -> set[UUID]:
    return {id for query in queries for id in await db.scalars(query) if id}
