"""The kinds of event."""

from enum import StrEnum


class EventKind(StrEnum):
    """A noun and what happened to it. A client may meet kinds that a later service has added."""

    BUG_DISMISSED = "bug.dismissed"
    BUG_FIXED = "bug.fixed"
    BUG_REPORTED = "bug.reported"

    CHANNEL_ADDED = "channel.added"
    CHANNEL_REMOVED = "channel.removed"
    CHANNEL_TESTED = "channel.tested"

    CHECK_RECORDED = "check.recorded"

    EXECUTION_FINISHED = "execution.finished"
    EXECUTION_PROGRESSED = "execution.progressed"
    EXECUTION_QUEUED = "execution.queued"

    EXPLORATION_ENDED = "exploration.ended"
    EXPLORATION_FRAGMENT = "exploration.fragment"
    EXPLORATION_STARTED = "exploration.started"
    EXPLORATION_STOPPED = "exploration.stopped"
    EXPLORATION_TRIED = "exploration.tried"

    FEATURE_FROZEN = "feature.frozen"
    FEATURE_MARKED = "feature.marked"

    FILES_MIRRORED = "files.mirrored"
    FILES_PUSHED = "files.pushed"
    FILES_WRITTEN = "files.written"

    INCIDENT_ACKNOWLEDGED = "incident.acknowledged"
    INCIDENT_MUTED = "incident.muted"
    INCIDENT_NOTED = "incident.noted"
    INCIDENT_OPENED = "incident.opened"
    INCIDENT_RESOLVED = "incident.resolved"

    JOB_CANCELLED = "job.cancelled"
    JOB_FINISHED = "job.finished"
    JOB_INTERRUPTED = "job.interrupted"
    JOB_PAGE = "job.page"
    JOB_QUEUED = "job.queued"
    JOB_RETRIED = "job.retried"
    JOB_STARTED = "job.started"

    JOURNEY_ALIGNED = "journey.aligned"
    JOURNEY_APPROVED = "journey.approved"
    JOURNEY_ARCHIVED = "journey.archived"
    JOURNEY_COMMENTED = "journey.commented"
    JOURNEY_CREATED = "journey.created"
    JOURNEY_EDITED = "journey.edited"
    JOURNEY_PROMOTED = "journey.promoted"
    JOURNEY_REPOINTED = "journey.repointed"
    JOURNEY_RESTORED = "journey.restored"
    JOURNEY_STALE = "journey.stale"

    MAINTENANCE_ADDED = "maintenance.added"
    MAINTENANCE_ENDED = "maintenance.ended"

    MONITOR_ADDED = "monitor.added"
    MONITOR_CHANGED = "monitor.changed"
    MONITOR_DRIFTED = "monitor.drifted"
    MONITOR_FAILING = "monitor.failing"
    MONITOR_PAUSED = "monitor.paused"
    MONITOR_RAN = "monitor.ran"
    MONITOR_RECOVERED = "monitor.recovered"
    MONITOR_REMOVED = "monitor.removed"
    MONITOR_RESUMED = "monitor.resumed"
    MONITOR_ROLLED_BACK = "monitor.rolled_back"
    MONITOR_RUN_REQUESTED = "monitor.run_requested"

    NOTIFICATION_FAILED = "notification.failed"
    NOTIFICATION_SENT = "notification.sent"

    PROJECT_CREATED = "project.created"

    PROPOSAL_ACCEPTED = "proposal.accepted"
    PROPOSAL_CREATED = "proposal.created"
    PROPOSAL_REJECTED = "proposal.rejected"
    PROPOSAL_SUPERSEDED = "proposal.superseded"

    REPLAY_REVIEWED = "replay.reviewed"

    RESULTS_IMPORTED = "results.imported"
    RESULTS_PROVED = "results.proved"

    RUNNER_CHECKED_IN = "runner.checked_in"
    RUNNER_ENROLLED = "runner.enrolled"
    RUNNER_PAIRED = "runner.paired"
    RUNNER_PAIRING_OFFERED = "runner.pairing_offered"
    RUNNER_RELABELLED = "runner.relabelled"
    RUNNER_REMOVED = "runner.removed"

    SCENARIO_MARKED = "scenario.marked"

    TEST_ACCEPTED = "test.accepted"
    TEST_CHANGED = "test.changed"
    TEST_WAIVED = "test.waived"

    TOKEN_CREATED = "token.created"
    TOKEN_REVOKED = "token.revoked"


def events_about(*nouns: str) -> frozenset[EventKind]:
    """Every kind of event about these nouns, such as `journey`. A noun that has no events is a mistake."""
    found: set[EventKind] = set()
    for noun in nouns:
        kinds = {kind for kind in EventKind if kind.startswith(f"{noun}.")}
        if not kinds:
            raise ValueError(f"no kind of event is about {noun!r}")
        found |= kinds
    return frozenset(found)
