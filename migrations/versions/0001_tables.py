"""Tables"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "blobs",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.CheckConstraint("hash = encode(sha256(content), 'hex')", name=op.f("blobs_hash_is_true")),
        sa.PrimaryKeyConstraint("hash", name=op.f("blobs_pkey")),
    )
    op.create_table(
        "projects",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("data_key", sa.LargeBinary(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("projects_pkey")),
        sa.UniqueConstraint("name", name=op.f("projects_name_key")),
    )
    op.create_table(
        "checks",
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("inputs_digest", sa.Text(), nullable=False),
        sa.Column("definition_count", sa.Integer(), nullable=False),
        sa.Column("steps_checked", sa.Boolean(), nullable=False),
        sa.Column("error_count", sa.Integer(), nullable=False),
        sa.Column("warning_count", sa.Integer(), nullable=False),
        sa.Column("info_count", sa.Integer(), nullable=False),
        sa.Column("checked_by", sa.Text(), nullable=False),
        sa.Column("checked_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("checks_project_id_fkey")),
        sa.PrimaryKeyConstraint("project_id", name=op.f("checks_pkey")),
    )
    op.create_table(
        "event_counters",
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("last", sa.BigInteger(), nullable=False),
        sa.Column("pruned", sa.BigInteger(), server_default="0", nullable=False),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("event_counters_project_id_fkey")),
        sa.PrimaryKeyConstraint("project_id", name=op.f("event_counters_pkey")),
    )
    op.create_table(
        "events",
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("cursor", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject_id", sa.Uuid(), nullable=True),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("actor", sa.Text(), nullable=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("events_project_id_fkey")),
        sa.PrimaryKeyConstraint("project_id", "cursor", name=op.f("events_pkey")),
    )
    op.create_index(
        "events_audit_index", "events", ["project_id", "cursor"], unique=False, postgresql_where="actor IS NOT NULL"
    )
    op.create_index("events_prunable_index", "events", ["at"], unique=False, postgresql_where="actor IS NULL")
    op.create_table(
        "evidence",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("owner_id", sa.Uuid(), nullable=False),
        sa.Column(
            "kind",
            sa.Enum(
                "SCREENSHOT", "SNAPSHOT", "TRACE", "REPORT", "REPLAY", name="evidencekind", native_enum=False, length=40
            ),
            nullable=False,
        ),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("media_type", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("evidence_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("evidence_pkey")),
    )
    op.create_index(op.f("evidence_owner_id_index"), "evidence", ["owner_id"], unique=False)
    op.create_table(
        "features",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("personas", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column(
            "status",
            sa.Enum("DRAFT", "IN_PROGRESS", "COMPLETED", "MERGED", name="featurestatus", native_enum=False, length=40),
            nullable=False,
        ),
        sa.Column("frozen_hash", sa.Text(), nullable=True),
        sa.Column("frozen_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("deleted_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["frozen_hash"], ["blobs.hash"], name=op.f("features_frozen_hash_fkey")),
        sa.ForeignKeyConstraint(["hash"], ["blobs.hash"], name=op.f("features_hash_fkey")),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("features_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("features_pkey")),
    )
    op.create_index(
        op.f("features_project_id_path_index"),
        "features",
        ["project_id", "path"],
        unique=True,
        postgresql_where="deleted_at IS NULL",
    )
    op.create_table(
        "files",
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column(
            "kind",
            sa.Enum(
                "PROJECT_FILE",
                "FEATURE",
                "JOURNEY_FEATURE",
                "STEP_DEFINITIONS",
                "SUPPORT",
                "WAIVERS",
                "MONITOR",
                name="filekind",
                native_enum=False,
                length=40,
            ),
            nullable=False,
        ),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("updated_by", sa.Text(), nullable=False),
        sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["hash"], ["blobs.hash"], name=op.f("files_hash_fkey")),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("files_project_id_fkey")),
        sa.PrimaryKeyConstraint("project_id", "path", name=op.f("files_pkey")),
    )
    op.create_table(
        "journeys",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("persona", sa.Text(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column(
            "status",
            sa.Enum("DRAFT", "APPROVED", "STALE", "ARCHIVED", name="journeystatus", native_enum=False, length=40),
            nullable=False,
        ),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("created_by", sa.Text(), nullable=False),
        sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("approved_version", sa.Integer(), nullable=True),
        sa.Column("approved_by", sa.Text(), nullable=True),
        sa.Column("approved_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("journeys_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("journeys_pkey")),
    )
    op.create_index(op.f("journeys_project_id_name_id_index"), "journeys", ["project_id", "name", "id"], unique=False)
    op.create_table(
        "monitors",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("start_url", sa.Text(), nullable=False),
        sa.Column("interval_seconds", sa.Double(), nullable=False),
        sa.Column("timeout_seconds", sa.Double(), nullable=False),
        sa.Column("selection", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("keeps_evidence", sa.Boolean(), nullable=False),
        sa.Column("journey_id", sa.Uuid(), nullable=True),
        sa.Column("journey_name", sa.Text(), nullable=True),
        sa.Column("journey_version", sa.Integer(), nullable=True),
        sa.Column("updated_by", sa.Text(), nullable=False),
        sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("removed_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("monitors_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("monitors_pkey")),
        sa.UniqueConstraint("project_id", "name", name=op.f("monitors_project_id_name_key")),
    )
    op.create_index(op.f("monitors_journey_id_index"), "monitors", ["journey_id"], unique=False)
    op.create_table(
        "pairings",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("code_hash", sa.Text(), nullable=False),
        sa.Column("paired_by", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("used_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("pairings_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("pairings_pkey")),
        sa.UniqueConstraint("code_hash", name=op.f("pairings_code_hash_key")),
    )
    op.create_table(
        "result_imports",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("os", sa.Text(), nullable=False),
        sa.Column("commit_sha", sa.Text(), nullable=True),
        sa.Column("cli_version", sa.Text(), nullable=True),
        sa.Column("run_url", sa.Text(), nullable=True),
        sa.Column("ran_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("imported_by", sa.Text(), nullable=False),
        sa.Column("run_errors", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("matched_count", sa.Integer(), nullable=False),
        sa.Column("unmatched_count", sa.Integer(), nullable=False),
        sa.Column("unmatched", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("result_imports_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("result_imports_pkey")),
        sa.UniqueConstraint("project_id", "digest", name=op.f("result_imports_project_id_digest_key")),
    )
    op.create_index(
        op.f("result_imports_project_id_created_at_id_index"),
        "result_imports",
        ["project_id", "created_at", "id"],
        unique=False,
    )
    op.create_table(
        "runners",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("labels", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("concurrency", sa.Integer(), nullable=False),
        sa.Column("explore", sa.Boolean(), nullable=False),
        sa.Column("explore_sessions", sa.Integer(), nullable=False),
        sa.Column("instance", sa.Text(), nullable=True),
        sa.Column("paired_by", sa.Text(), nullable=True),
        sa.Column("platform", sa.Text(), nullable=False),
        sa.Column("browser_version", sa.Text(), nullable=True),
        sa.Column("browser_sandboxed", sa.Boolean(), nullable=True),
        sa.Column("spooled", sa.Integer(), nullable=False),
        sa.Column("problems", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("applied_hash", sa.Text(), nullable=True),
        sa.Column("desired_hash", sa.Text(), nullable=False),
        sa.Column("monitor_count", sa.Integer(), nullable=False),
        sa.Column("worst_case_runs", sa.Double(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("removed_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("runners_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("runners_pkey")),
        sa.UniqueConstraint("project_id", "name", name=op.f("runners_project_id_name_key")),
    )
    op.create_table(
        "tokens",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=True),
        sa.Column("handle", sa.Text(), nullable=False),
        sa.Column(
            "role",
            sa.Enum("VIEWER", "EDITOR", "ADMIN", "AGENT", "RUNNER", name="role", native_enum=False, length=40),
            nullable=False,
        ),
        sa.Column("explore", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=True),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("revoked_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("tokens_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("tokens_pkey")),
        sa.UniqueConstraint("hash", name=op.f("tokens_hash_key")),
    )
    op.create_table(
        "explorations",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("runner_id", sa.Uuid(), nullable=False),
        sa.Column("opened_by", sa.Text(), nullable=False),
        sa.Column("trial", sa.Boolean(), nullable=False),
        sa.Column("browser", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("ends_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("ending", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("explorations_project_id_fkey")),
        sa.ForeignKeyConstraint(["runner_id"], ["runners.id"], name=op.f("explorations_runner_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("explorations_pkey")),
    )
    op.create_index(
        op.f("explorations_runner_id_ends_at_index"), "explorations", ["runner_id", "ends_at"], unique=False
    )
    op.create_table(
        "feedback",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("journey_id", sa.Uuid(), nullable=False),
        sa.Column("step_id", sa.Uuid(), nullable=True),
        sa.Column("step_name", sa.Text(), nullable=True),
        sa.Column(
            "kind",
            sa.Enum(
                "REORDER",
                "REMOVE_STEP",
                "REPLACE_WITH",
                "ADD_BEFORE",
                "ADD_AFTER",
                "RENAME",
                "FREE_TEXT",
                "RESCOPE",
                name="feedbackkind",
                native_enum=False,
                length=40,
            ),
            nullable=False,
        ),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("resolved_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["journey_id"], ["journeys.id"], name=op.f("feedback_journey_id_fkey")),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("feedback_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("feedback_pkey")),
    )
    op.create_index(op.f("feedback_journey_id_index"), "feedback", ["journey_id"], unique=False)
    op.create_table(
        "jobs",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("queue", sa.Enum("AGENT", "BROWSER", name="queue", native_enum=False, length=40), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("subject_id", sa.Uuid(), nullable=True),
        sa.Column("sole", sa.Boolean(), nullable=False),
        sa.Column("arguments", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column(
            "status",
            sa.Enum(
                "PENDING", "RUNNING", "SUCCEEDED", "FAILED", "CANCELLED", name="jobstatus", native_enum=False, length=40
            ),
            nullable=False,
        ),
        sa.Column("attempt", sa.Integer(), nullable=False),
        sa.Column("interruptions", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("log_length", sa.Integer(), nullable=False),
        sa.Column("outcome", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("requested_by", sa.Text(), nullable=False),
        sa.Column("token_id", sa.Uuid(), nullable=True),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("jobs_project_id_fkey")),
        sa.ForeignKeyConstraint(["token_id"], ["tokens.id"], name=op.f("jobs_token_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("jobs_pkey")),
    )
    op.create_index(
        "jobs_due_index", "jobs", ["due_at"], unique=False, postgresql_where="status IN ('PENDING', 'RUNNING')"
    )
    op.create_index(
        "jobs_one_in_flight_index",
        "jobs",
        ["kind", "subject_id"],
        unique=True,
        postgresql_where="sole AND status IN ('PENDING', 'RUNNING')",
    )
    op.create_index(
        op.f("jobs_project_id_created_at_id_index"), "jobs", ["project_id", "created_at", "id"], unique=False
    )
    op.create_index(op.f("jobs_subject_id_index"), "jobs", ["subject_id"], unique=False)
    op.create_table(
        "journey_versions",
        sa.Column("journey_id", sa.Uuid(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("persona", sa.Text(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("steps", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("undo_to", sa.Integer(), nullable=True),
        sa.Column("created_by", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["journey_id"], ["journeys.id"], name=op.f("journey_versions_journey_id_fkey")),
        sa.PrimaryKeyConstraint("journey_id", "version", name=op.f("journey_versions_pkey")),
    )
    op.create_table(
        "monitor_states",
        sa.Column("monitor_id", sa.Uuid(), nullable=False),
        sa.Column("runner_id", sa.Uuid(), nullable=False),
        sa.Column("deployed_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("run_id", sa.Uuid(), nullable=True),
        sa.Column(
            "result", sa.Enum("PASSED", "FAILED", "ERROR", name="result", native_enum=False, length=40), nullable=True
        ),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("duration_ms", sa.Integer(), nullable=True),
        sa.Column("steps", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=True),
        sa.Column("failing_since", sa.DateTime(timezone=True), nullable=True),
        sa.Column("passed_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("passed_runs", sa.Integer(), nullable=False),
        sa.Column("failed_runs", sa.Integer(), nullable=False),
        sa.Column("error_runs", sa.Integer(), nullable=False),
        sa.Column("skipped_runs", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["monitor_id"], ["monitors.id"], name=op.f("monitor_states_monitor_id_fkey")),
        sa.ForeignKeyConstraint(["runner_id"], ["runners.id"], name=op.f("monitor_states_runner_id_fkey")),
        sa.PrimaryKeyConstraint("monitor_id", "runner_id", name=op.f("monitor_states_pkey")),
    )
    op.create_index(op.f("monitor_states_runner_id_index"), "monitor_states", ["runner_id"], unique=False)
    op.create_table(
        "monitor_versions",
        sa.Column("monitor_id", sa.Uuid(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("definition", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("created_by", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["hash"], ["blobs.hash"], name=op.f("monitor_versions_hash_fkey")),
        sa.ForeignKeyConstraint(["monitor_id"], ["monitors.id"], name=op.f("monitor_versions_monitor_id_fkey")),
        sa.PrimaryKeyConstraint("monitor_id", "version", name=op.f("monitor_versions_pkey")),
    )
    op.create_table(
        "run_receipts",
        sa.Column("run_id", sa.Uuid(), nullable=False),
        sa.Column("runner_id", sa.Uuid(), nullable=False),
        sa.Column("received_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["runner_id"], ["runners.id"], name=op.f("run_receipts_runner_id_fkey")),
        sa.PrimaryKeyConstraint("run_id", name=op.f("run_receipts_pkey")),
    )
    op.create_index(
        op.f("run_receipts_runner_id_received_at_index"), "run_receipts", ["runner_id", "received_at"], unique=False
    )
    op.create_table(
        "runs",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("monitor_id", sa.Uuid(), nullable=False),
        sa.Column("monitor_version", sa.Integer(), nullable=False),
        sa.Column("runner_id", sa.Uuid(), nullable=False),
        sa.Column("triggered_by", sa.Text(), nullable=True),
        sa.Column("request_id", sa.Uuid(), nullable=True),
        sa.Column(
            "result", sa.Enum("PASSED", "FAILED", "ERROR", name="result", native_enum=False, length=40), nullable=False
        ),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("duration_ms", sa.Integer(), nullable=False),
        sa.Column("steps", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("output", sa.Text(), nullable=False),
        sa.Column("blocked", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("script_line", sa.Integer(), nullable=True),
        sa.Column("file_line", sa.Integer(), nullable=True),
        sa.Column("origin", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=True),
        sa.Column("page_url", sa.Text(), nullable=True),
        sa.Column("evidence_error", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["monitor_id"], ["monitors.id"], name=op.f("runs_monitor_id_fkey")),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("runs_project_id_fkey")),
        sa.ForeignKeyConstraint(["runner_id"], ["runners.id"], name=op.f("runs_runner_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("runs_pkey")),
    )
    op.create_index(
        op.f("runs_monitor_id_started_at_id_index"),
        "runs",
        ["monitor_id", "started_at", "id"],
        unique=False,
        postgresql_include=["result"],
    )
    op.create_index(
        op.f("runs_project_id_started_at_id_index"), "runs", ["project_id", "started_at", "id"], unique=False
    )
    op.create_index(op.f("runs_request_id_index"), "runs", ["request_id"], unique=False)
    op.create_table(
        "scenarios",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("feature_id", sa.Uuid(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("line", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("rule", sa.Text(), nullable=True),
        sa.Column("tags", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("implemented_mark", sa.Boolean(), nullable=True),
        sa.Column("deleted_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["feature_id"], ["features.id"], name=op.f("scenarios_feature_id_fkey")),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("scenarios_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("scenarios_pkey")),
    )
    op.create_index(op.f("scenarios_feature_id_position_index"), "scenarios", ["feature_id", "position"], unique=False)
    op.create_index(
        op.f("scenarios_project_id_deleted_at_index"), "scenarios", ["project_id", "deleted_at"], unique=False
    )
    op.create_index(
        "scenarios_promised_index",
        "scenarios",
        ["project_id"],
        postgresql_where=sa.text("strpos(words, '@promise') > 0"),
    )
    op.create_table(
        "alignments",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("journey_id", sa.Uuid(), nullable=False),
        sa.Column("journey_version", sa.Integer(), nullable=False),
        sa.Column("job_id", sa.Uuid(), nullable=False),
        sa.Column("model", sa.Text(), nullable=True),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("source_text", sa.Text(), nullable=False),
        sa.Column("notes", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("step_map", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name=op.f("alignments_job_id_fkey")),
        sa.ForeignKeyConstraint(["journey_id"], ["journeys.id"], name=op.f("alignments_journey_id_fkey")),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("alignments_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("alignments_pkey")),
    )
    op.create_index(
        op.f("alignments_journey_id_created_at_index"), "alignments", ["journey_id", "created_at"], unique=False
    )
    op.create_table(
        "findings",
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column(
            "severity",
            sa.Enum("ERROR", "WARNING", "INFO", name="severity", native_enum=False, length=40),
            nullable=False,
        ),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("line", sa.Integer(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("file_hash", sa.Text(), nullable=True),
        sa.Column("feature_id", sa.Uuid(), nullable=True),
        sa.Column("scenario_id", sa.Uuid(), nullable=True),
        sa.ForeignKeyConstraint(["feature_id"], ["features.id"], name=op.f("findings_feature_id_fkey")),
        sa.ForeignKeyConstraint(["project_id"], ["checks.project_id"], name=op.f("findings_project_id_fkey")),
        sa.ForeignKeyConstraint(["scenario_id"], ["scenarios.id"], name=op.f("findings_scenario_id_fkey")),
        sa.PrimaryKeyConstraint("project_id", "position", name=op.f("findings_pkey")),
    )
    op.create_index(op.f("findings_feature_id_index"), "findings", ["feature_id"], unique=False)
    op.create_table(
        "job_pages",
        sa.Column("job_id", sa.Uuid(), nullable=False),
        sa.Column("seen_for", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("snapshot", sa.Text(), nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name=op.f("job_pages_job_id_fkey")),
        sa.PrimaryKeyConstraint("job_id", name=op.f("job_pages_pkey")),
    )
    op.create_table(
        "last_results",
        sa.Column("scenario_id", sa.Uuid(), nullable=False),
        sa.Column("os", sa.Text(), nullable=False),
        sa.Column("pass_name", sa.Text(), nullable=False),
        sa.Column("import_id", sa.Uuid(), nullable=False),
        sa.Column("meaning", sa.Text(), nullable=False),
        sa.Column(
            "status",
            sa.Enum(
                "PASSED",
                "SKIPPED",
                "UNKNOWN",
                "PENDING",
                "UNDEFINED",
                "AMBIGUOUS",
                "FAILED",
                name="scenariostatus",
                native_enum=False,
                length=40,
            ),
            nullable=False,
        ),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("duration_ms", sa.Double(), nullable=False),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("rows_run", sa.Integer(), nullable=False),
        sa.Column("rows_passed", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["import_id"], ["result_imports.id"], name=op.f("last_results_import_id_fkey")),
        sa.ForeignKeyConstraint(["scenario_id"], ["scenarios.id"], name=op.f("last_results_scenario_id_fkey")),
        sa.PrimaryKeyConstraint("scenario_id", "os", "pass_name", name=op.f("last_results_pkey")),
    )
    op.create_table(
        "log_lines",
        sa.Column("job_id", sa.Uuid(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name=op.f("log_lines_job_id_fkey")),
        sa.PrimaryKeyConstraint("job_id", "number", name=op.f("log_lines_pkey")),
    )
    op.create_table(
        "proposals",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column(
            "subject",
            sa.Enum("SCENARIO", "MONITOR", name="proposalsubject", native_enum=False, length=40),
            nullable=False,
        ),
        sa.Column(
            "action",
            sa.Enum("CREATE", "UPDATE", "DELETE", name="proposalaction", native_enum=False, length=40),
            nullable=False,
        ),
        sa.Column(
            "status",
            sa.Enum(
                "PENDING", "ACCEPTED", "REJECTED", "SUPERSEDED", name="proposalstatus", native_enum=False, length=40
            ),
            nullable=False,
        ),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("feature_id", sa.Uuid(), nullable=True),
        sa.Column("scenario_id", sa.Uuid(), nullable=True),
        sa.Column("base_text", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("details", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("reviewed_by", sa.Text(), nullable=True),
        sa.Column("reviewed_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("review_note", sa.Text(), nullable=False),
        sa.Column("superseded_by_id", sa.Uuid(), nullable=True),
        sa.Column("reverts_id", sa.Uuid(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["feature_id"], ["features.id"], name=op.f("proposals_feature_id_fkey")),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("proposals_project_id_fkey")),
        sa.ForeignKeyConstraint(["reverts_id"], ["proposals.id"], name=op.f("proposals_reverts_id_fkey")),
        sa.ForeignKeyConstraint(["scenario_id"], ["scenarios.id"], name=op.f("proposals_scenario_id_fkey")),
        sa.ForeignKeyConstraint(["superseded_by_id"], ["proposals.id"], name=op.f("proposals_superseded_by_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("proposals_pkey")),
    )
    op.create_index(
        op.f("proposals_project_id_status_created_at_index"),
        "proposals",
        ["project_id", "status", "created_at"],
        unique=False,
    )
    op.create_index(op.f("proposals_scenario_id_index"), "proposals", ["scenario_id"], unique=False)
    op.create_table(
        "revisions",
        sa.Column("scenario_id", sa.Uuid(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("background", sa.Text(), nullable=False),
        sa.Column("meaning", sa.Text(), nullable=False),
        sa.Column("steps_digest", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["scenario_id"], ["scenarios.id"], name=op.f("revisions_scenario_id_fkey")),
        sa.PrimaryKeyConstraint("scenario_id", "number", name=op.f("revisions_pkey")),
    )
    op.create_table(
        "runner_requests",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("runner_id", sa.Uuid(), nullable=False),
        sa.Column("exploration_id", sa.Uuid(), nullable=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("arguments", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("requested_by", sa.Text(), nullable=False),
        sa.Column("claim_by", sa.DateTime(timezone=True), nullable=False),
        sa.Column("answer_by", sa.DateTime(timezone=True), nullable=False),
        sa.Column("delete_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("claimed_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("answered_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("progress", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("answer", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=True),
        sa.Column("refusal", sa.Text(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["exploration_id"],
            ["explorations.id"],
            name=op.f("runner_requests_exploration_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("runner_requests_project_id_fkey")),
        sa.ForeignKeyConstraint(["runner_id"], ["runners.id"], name=op.f("runner_requests_runner_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("runner_requests_pkey")),
    )
    op.create_index(op.f("runner_requests_exploration_id_index"), "runner_requests", ["exploration_id"], unique=False)
    op.create_index(
        op.f("runner_requests_runner_id_created_at_index"), "runner_requests", ["runner_id", "created_at"], unique=False
    )
    op.create_table(
        "target_leases",
        sa.Column("target", sa.Text(), nullable=False),
        sa.Column("job_id", sa.Uuid(), nullable=False),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name=op.f("target_leases_job_id_fkey")),
        sa.PrimaryKeyConstraint("target", name=op.f("target_leases_pkey")),
    )
    op.create_table(
        "tests",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("journey_id", sa.Uuid(), nullable=False),
        sa.Column("journey_version", sa.Integer(), nullable=False),
        sa.Column("job_id", sa.Uuid(), nullable=False),
        sa.Column("target", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("model", sa.Text(), nullable=True),
        sa.Column("path", sa.Text(), nullable=True),
        sa.Column("scenarios", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("files", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("drafts", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("base", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("passed", sa.Boolean(), nullable=False),
        sa.Column("proof", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=True),
        sa.Column("review", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=True),
        sa.Column("steps_left", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("fault", sa.Text(), nullable=True),
        sa.Column("accepted_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name=op.f("tests_job_id_fkey")),
        sa.ForeignKeyConstraint(["journey_id"], ["journeys.id"], name=op.f("tests_journey_id_fkey")),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("tests_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("tests_pkey")),
        sa.UniqueConstraint("job_id", name=op.f("tests_job_id_key")),
    )
    op.create_index(op.f("tests_journey_id_created_at_index"), "tests", ["journey_id", "created_at"], unique=False)
    op.create_table(
        "token_uses",
        sa.Column("job_id", sa.Uuid(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("budget", sa.Integer(), nullable=False),
        sa.Column("requests", sa.Integer(), nullable=False),
        sa.Column("input_tokens", sa.Integer(), nullable=False),
        sa.Column("output_tokens", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name=op.f("token_uses_job_id_fkey")),
        sa.PrimaryKeyConstraint("job_id", name=op.f("token_uses_pkey")),
    )
    op.create_table(
        "executions",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("journey_id", sa.Uuid(), nullable=False),
        sa.Column("journey_version", sa.Integer(), nullable=False),
        sa.Column("job_id", sa.Uuid(), nullable=False),
        sa.Column("test_id", sa.Uuid(), nullable=True),
        sa.Column(
            "purpose",
            sa.Enum("MANUAL", "GENERATION", "TARGETED", "FULL", name="purpose", native_enum=False, length=40),
            server_default="MANUAL",
            nullable=False,
        ),
        sa.Column("traced", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("target", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("files", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("scenarios", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column(
            "verdict", sa.Enum("PASSED", "FAILED", "ERROR", name="result", native_enum=False, length=40), nullable=True
        ),
        sa.Column("fault", sa.Text(), nullable=True),
        sa.Column("duration_ms", sa.Integer(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name=op.f("executions_job_id_fkey")),
        sa.ForeignKeyConstraint(["journey_id"], ["journeys.id"], name=op.f("executions_journey_id_fkey")),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("executions_project_id_fkey")),
        sa.ForeignKeyConstraint(["test_id"], ["tests.id"], name=op.f("executions_test_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("executions_pkey")),
    )
    op.create_index(op.f("executions_job_id_index"), "executions", ["job_id"], unique=False)
    op.create_index(
        op.f("executions_journey_id_created_at_index"), "executions", ["journey_id", "created_at"], unique=False
    )
    op.create_index(
        op.f("executions_project_id_created_at_id_index"),
        "executions",
        ["project_id", "created_at", "id"],
        unique=False,
    )
    op.create_index(op.f("executions_test_id_index"), "executions", ["test_id"], unique=False)
    op.create_table(
        "journey_steps",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("journey_id", sa.Uuid(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("scenario_id", sa.Uuid(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=True),
        sa.Column("proposal_id", sa.Uuid(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.CheckConstraint(
            "num_nonnulls(scenario_id, proposal_id) = 1", name=op.f("journey_steps_scenario_or_proposal")
        ),
        sa.ForeignKeyConstraint(["journey_id"], ["journeys.id"], name=op.f("journey_steps_journey_id_fkey")),
        sa.ForeignKeyConstraint(["proposal_id"], ["proposals.id"], name=op.f("journey_steps_proposal_id_fkey")),
        sa.ForeignKeyConstraint(
            ["scenario_id", "revision"],
            ["revisions.scenario_id", "revisions.number"],
            name=op.f("journey_steps_scenario_id_revision_fkey"),
            match="FULL",
        ),
        sa.ForeignKeyConstraint(["scenario_id"], ["scenarios.id"], name=op.f("journey_steps_scenario_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("journey_steps_pkey")),
        sa.UniqueConstraint("journey_id", "position", name=op.f("journey_steps_journey_id_position_key")),
    )
    op.create_index(op.f("journey_steps_proposal_id_index"), "journey_steps", ["proposal_id"], unique=False)
    op.create_index(op.f("journey_steps_scenario_id_index"), "journey_steps", ["scenario_id"], unique=False)
    op.create_table(
        "bugs",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("journey_id", sa.Uuid(), nullable=False),
        sa.Column("execution_id", sa.Uuid(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("action_number", sa.Integer(), nullable=True),
        sa.Column("action", sa.Text(), nullable=True),
        sa.Column("step", sa.Text(), nullable=True),
        sa.Column("scenario_id", sa.Uuid(), nullable=True),
        sa.Column("scenario_name", sa.Text(), nullable=True),
        sa.Column("locator", sa.Text(), nullable=True),
        sa.Column("page_url", sa.Text(), nullable=True),
        sa.Column("reported_by", sa.Text(), nullable=False),
        sa.Column("job_id", sa.Uuid(), nullable=True),
        sa.Column("replay_id", sa.Uuid(), nullable=True),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("closed_by", sa.Text(), nullable=True),
        sa.Column("closed_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["execution_id"], ["executions.id"], name=op.f("bugs_execution_id_fkey")),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name=op.f("bugs_job_id_fkey")),
        sa.ForeignKeyConstraint(["journey_id"], ["journeys.id"], name=op.f("bugs_journey_id_fkey")),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("bugs_project_id_fkey")),
        sa.ForeignKeyConstraint(["replay_id"], ["executions.id"], name=op.f("bugs_replay_id_fkey")),
        sa.ForeignKeyConstraint(["scenario_id"], ["scenarios.id"], name=op.f("bugs_scenario_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("bugs_pkey")),
    )
    op.create_index(op.f("bugs_journey_id_index"), "bugs", ["journey_id"], unique=False)
    op.create_index(
        op.f("bugs_project_id_created_at_id_index"), "bugs", ["project_id", "created_at", "id"], unique=False
    )
    op.create_index(op.f("bugs_replay_id_index"), "bugs", ["replay_id"], unique=False)
    op.create_table(
        "execution_steps",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("execution_id", sa.Uuid(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("scenario_position", sa.Integer(), nullable=False),
        sa.Column("scenario_id", sa.Uuid(), nullable=True),
        sa.Column("scenario_name", sa.Text(), nullable=False),
        sa.Column("keyword", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("line", sa.Integer(), nullable=True),
        sa.Column(
            "status",
            sa.Enum(
                "WAITING",
                "RUNNING",
                "PASSED",
                "FAILED",
                "SKIPPED",
                "PENDING",
                "UNDEFINED",
                "AMBIGUOUS",
                name="stepstatus",
                native_enum=False,
                length=40,
            ),
            nullable=False,
        ),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("duration_ms", sa.Integer(), nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("output", sa.Text(), nullable=False),
        sa.Column("snippet", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["execution_id"], ["executions.id"], name=op.f("execution_steps_execution_id_fkey")),
        sa.ForeignKeyConstraint(["scenario_id"], ["scenarios.id"], name=op.f("execution_steps_scenario_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("execution_steps_pkey")),
        sa.UniqueConstraint("execution_id", "position", name=op.f("execution_steps_execution_id_position_key")),
    )
    op.create_table(
        "replay_openings",
        sa.Column("execution_id", sa.Uuid(), nullable=False),
        sa.Column("opened_by", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["execution_id"], ["executions.id"], name=op.f("replay_openings_execution_id_fkey")),
        sa.PrimaryKeyConstraint("execution_id", "opened_by", name=op.f("replay_openings_pkey")),
    )
    op.create_table(
        "replay_reviews",
        sa.Column("execution_id", sa.Uuid(), nullable=False),
        sa.Column("reviewed_by", sa.Text(), nullable=False),
        sa.Column("reviewed_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["execution_id"], ["executions.id"], name=op.f("replay_reviews_execution_id_fkey")),
        sa.PrimaryKeyConstraint("execution_id", name=op.f("replay_reviews_pkey")),
    )


def downgrade() -> None:
    op.drop_table("replay_reviews")
    op.drop_table("replay_openings")
    op.drop_table("execution_steps")
    op.drop_index(op.f("bugs_replay_id_index"), table_name="bugs")
    op.drop_index(op.f("bugs_project_id_created_at_id_index"), table_name="bugs")
    op.drop_index(op.f("bugs_journey_id_index"), table_name="bugs")
    op.drop_table("bugs")
    op.drop_index(op.f("journey_steps_scenario_id_index"), table_name="journey_steps")
    op.drop_index(op.f("journey_steps_proposal_id_index"), table_name="journey_steps")
    op.drop_table("journey_steps")
    op.drop_index(op.f("executions_test_id_index"), table_name="executions")
    op.drop_index(op.f("executions_project_id_created_at_id_index"), table_name="executions")
    op.drop_index(op.f("executions_journey_id_created_at_index"), table_name="executions")
    op.drop_index(op.f("executions_job_id_index"), table_name="executions")
    op.drop_table("executions")
    op.drop_table("token_uses")
    op.drop_index(op.f("tests_journey_id_created_at_index"), table_name="tests")
    op.drop_table("tests")
    op.drop_table("target_leases")
    op.drop_index(op.f("runner_requests_runner_id_created_at_index"), table_name="runner_requests")
    op.drop_index(op.f("runner_requests_exploration_id_index"), table_name="runner_requests")
    op.drop_table("runner_requests")
    op.drop_table("revisions")
    op.drop_index(op.f("proposals_scenario_id_index"), table_name="proposals")
    op.drop_index(op.f("proposals_project_id_status_created_at_index"), table_name="proposals")
    op.drop_table("proposals")
    op.drop_table("log_lines")
    op.drop_table("last_results")
    op.drop_table("job_pages")
    op.drop_index(op.f("findings_feature_id_index"), table_name="findings")
    op.drop_table("findings")
    op.drop_index(op.f("alignments_journey_id_created_at_index"), table_name="alignments")
    op.drop_table("alignments")
    op.drop_index("scenarios_promised_index", table_name="scenarios")
    op.drop_index(op.f("scenarios_project_id_deleted_at_index"), table_name="scenarios")
    op.drop_index(op.f("scenarios_feature_id_position_index"), table_name="scenarios")
    op.drop_table("scenarios")
    op.drop_index(op.f("runs_request_id_index"), table_name="runs")
    op.drop_index(op.f("runs_project_id_started_at_id_index"), table_name="runs")
    op.drop_index(op.f("runs_monitor_id_started_at_id_index"), table_name="runs")
    op.drop_table("runs")
    op.drop_index(op.f("run_receipts_runner_id_received_at_index"), table_name="run_receipts")
    op.drop_table("run_receipts")
    op.drop_table("monitor_versions")
    op.drop_index(op.f("monitor_states_runner_id_index"), table_name="monitor_states")
    op.drop_table("monitor_states")
    op.drop_table("journey_versions")
    op.drop_index(op.f("jobs_subject_id_index"), table_name="jobs")
    op.drop_index(op.f("jobs_project_id_created_at_id_index"), table_name="jobs")
    op.drop_index(
        "jobs_one_in_flight_index", table_name="jobs", postgresql_where="sole AND status IN ('PENDING', 'RUNNING')"
    )
    op.drop_index("jobs_due_index", table_name="jobs", postgresql_where="status IN ('PENDING', 'RUNNING')")
    op.drop_table("jobs")
    op.drop_index(op.f("feedback_journey_id_index"), table_name="feedback")
    op.drop_table("feedback")
    op.drop_index(op.f("explorations_runner_id_ends_at_index"), table_name="explorations")
    op.drop_table("explorations")
    op.drop_table("tokens")
    op.drop_table("runners")
    op.drop_index(op.f("result_imports_project_id_created_at_id_index"), table_name="result_imports")
    op.drop_table("result_imports")
    op.drop_table("pairings")
    op.drop_index(op.f("monitors_journey_id_index"), table_name="monitors")
    op.drop_table("monitors")
    op.drop_index(op.f("journeys_project_id_name_id_index"), table_name="journeys")
    op.drop_table("journeys")
    op.drop_table("files")
    op.drop_index(op.f("features_project_id_path_index"), table_name="features", postgresql_where="deleted_at IS NULL")
    op.drop_table("features")
    op.drop_index(op.f("evidence_owner_id_index"), table_name="evidence")
    op.drop_table("evidence")
    op.drop_index("events_prunable_index", table_name="events", postgresql_where="actor IS NULL")
    op.drop_index("events_audit_index", table_name="events", postgresql_where="actor IS NOT NULL")
    op.drop_table("events")
    op.drop_table("event_counters")
    op.drop_table("checks")
    op.drop_table("projects")
    op.drop_table("blobs")
