"""Generated from schema.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call


Role = Literal['ADMIN', 'AGENT', 'EDITOR', 'RUNNER', 'VIEWER']


ExecutionStatus = Literal['CANCELLED', 'FINISHED', 'INTERRUPTED', 'QUEUED', 'RUNNING']


Result = Literal['ERROR', 'FAILED', 'PASSED']


EvidenceKind = Literal['REPLAY', 'REPORT', 'SCREENSHOT', 'SNAPSHOT', 'TRACE']


StepStatus = Literal['AMBIGUOUS', 'FAILED', 'PASSED', 'PENDING', 'RUNNING', 'SKIPPED', 'UNDEFINED', 'WAITING']


MonitorChangeKind = Literal['ADDED', 'CHANGED', 'REMOVED']


Severity = Literal['ERROR', 'INFO', 'WARNING']


IncidentKind = Literal['BROKEN', 'DEGRADED', 'DOWN', 'SILENT']


IncidentStatus = Literal['ACKNOWLEDGED', 'OPEN', 'RESOLVED']


MomentKind = Literal['ACKNOWLEDGED', 'BEGAN', 'CONFIRMED', 'NOTE', 'RESOLVED', 'SENT', 'UNDELIVERED', 'WAITING']


ChannelKind = Literal['APPRISE', 'PAGERDUTY', 'WEBHOOK']


MaintenanceStatus = Literal['ACTIVE', 'ENDED', 'SCHEDULED']


JobStatus = Literal['CANCELLED', 'FAILED', 'PENDING', 'RUNNING', 'SUCCEEDED']


JourneyStatus = Literal['APPROVED', 'ARCHIVED', 'DRAFT', 'STALE']


TestState = Literal['ACCEPTED', 'BUG_REPORTED', 'FIX_FAILED', 'NOT_READY', 'READY_FOR_REVIEW', 'REVIEWED']


FeedbackKind = Literal['ADD_AFTER', 'ADD_BEFORE', 'FREE_TEXT', 'REMOVE_STEP', 'RENAME', 'REORDER', 'REPLACE_WITH', 'RESCOPE']


MonitorStatus = Literal['ERROR', 'FAILED', 'NO_RUNNER', 'OVERDUE', 'PASSED', 'PAUSED', 'REMOVED', 'WAITING']


RunnerStatus = Literal['DEGRADED', 'HEALTHY', 'REMOVED', 'SILENT']


RequestStatus = Literal['ANSWERED', 'REFUSED', 'RUNNING', 'TIMED_OUT', 'UNREACHABLE', 'WAITING']


PromiseStatus = Literal['BROKEN', 'KEPT', 'UNPROVEN']


ProposalSubject = Literal['MONITOR', 'SCENARIO']


ProposalAction = Literal['CREATE', 'DELETE', 'UPDATE']


ProposalStatus = Literal['ACCEPTED', 'PENDING', 'REJECTED', 'SUPERSEDED']


AssertionChangeKind = Literal['AFFECTED', 'CHANGED', 'MOVED', 'REMOVED']


Standing = Literal['CONFLICT', 'IN_GIT', 'KEPT', 'MERGED', 'OVERWRITTEN']


BugStatus = Literal['DISMISSED', 'FIXED', 'FIXING', 'FIX_FAILED', 'OPEN']


ScenarioStatus = Literal['AMBIGUOUS', 'FAILED', 'PASSED', 'PENDING', 'SKIPPED', 'UNDEFINED', 'UNKNOWN']


ScenarioVerdict = Literal['INCONCLUSIVE', 'NOT_APPLICABLE', 'PROVEN', 'UNPROVEN']


FeatureStatus = Literal['COMPLETED', 'DRAFT', 'IN_PROGRESS', 'MERGED']


JourneyTestStatus = Literal['ACCEPTED', 'BLOCKED', 'GENERATING']


Gate = Literal['PROOF', 'REVIEW', 'RUN']


ProofVerdict = Literal['INCONCLUSIVE', 'NOT_APPLICABLE', 'PROVEN', 'UNPROVEN']


ThenVerdict = Literal['BLIND', 'HOLLOW', 'INCONCLUSIVE', 'NOTICED', 'NOT_APPLICABLE']


ProbeVerdict = Literal['INCONCLUSIVE', 'MISSED', 'NOTICED', 'NOT_APPLICABLE']


ReviewCriterion = Literal['ALIGNMENT', 'FALSE_PASSES', 'MAINTAINABILITY', 'OUTCOME_COVERAGE', 'STATE_CONTINUITY']


InboxKind = Literal['BLOCKED_TEST', 'FAILING_MONITOR', 'NOT_IN_GIT', 'OPEN_INCIDENT', 'OUTDATED_MONITOR', 'PENDING_PROPOSAL', 'REPLAY_READY', 'SILENT_RUNNER', 'STALE_JOURNEY', 'UNDELIVERED_NOTIFICATION']


class ViewportInput(TypedDict):
    height: int
    width: int


class FileChangeInput(TypedDict):
    baseHash: NotRequired[str | None]
    content: NotRequired[str | None]
    language: NotRequired[str | None]
    path: str


class FindingInput(TypedDict):
    code: str
    fileHash: NotRequired[str | None]
    line: int
    message: str
    path: str
    severity: Severity


StepChange = Literal['ADDED', 'KEPT', 'MOVED', 'REMOVED']


class StepInput(TypedDict):
    proposalId: NotRequired[str | None]
    reason: NotRequired[str]
    scenarioId: NotRequired[str | None]


class JourneyInput(TypedDict):
    description: NotRequired[str | None]
    name: str
    persona: str
    steps: Sequence[StepInput]


class CommitInput(TypedDict):
    ancestors: NotRequired[Sequence[str]]
    branch: NotRequired[str | None]
    committedAt: NotRequired[str | None]
    hasAllAncestors: NotRequired[bool]
    sha: str
    subject: NotRequired[str]
    uncommitted: NotRequired[Sequence[str]]


class TreeFileInput(TypedDict):
    content: NotRequired[str | None]
    hash: str
    language: NotRequired[str | None]
    path: str


class FileHistoryInput(TypedDict):
    hashes: Sequence[str]
    path: str


class ReportedScenarioInput(TypedDict):
    attempts: NotRequired[int]
    durationMs: NotRequired[float]
    error: NotRequired[str | None]
    feature: NotRequired[str]
    line: NotRequired[int | None]
    listsSteps: NotRequired[bool]
    name: str
    path: str
    rowLabel: NotRequired[str | None]
    status: ScenarioStatus
    steps: Sequence[str]


class ReportInput(TypedDict):
    errors: NotRequired[Sequence[str]]
    passName: NotRequired[str | None]
    scenarios: Sequence[ReportedScenarioInput]
    startedAt: NotRequired[str | None]


ResultTrend = Literal['FAILING', 'FLAKY', 'SLOWER']


Receipt = Literal['ACCEPTED', 'DUPLICATE', 'TOO_OLD']


class VerdictInput(TypedDict):
    meaning: str
    name: str
    path: str
    reason: str
    verdict: ScenarioVerdict
    waiver: NotRequired[str | None]
