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
            sa.Enum("SCREENSHOT", "SNAPSHOT", "TRACE", "REPORT", name="evidencekind", native_enum=False, length=40),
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
    op.create_table(
        "executions",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("journey_id", sa.Uuid(), nullable=False),
        sa.Column("journey_version", sa.Integer(), nullable=False),
        sa.Column("job_id", sa.Uuid(), nullable=False),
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
        "target_leases",
        sa.Column("target", sa.Text(), nullable=False),
        sa.Column("job_id", sa.Uuid(), nullable=False),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name=op.f("target_leases_job_id_fkey")),
        sa.PrimaryKeyConstraint("target", name=op.f("target_leases_pkey")),
    )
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


def downgrade() -> None:
    op.drop_index(op.f("journey_steps_scenario_id_index"), table_name="journey_steps")
    op.drop_index(op.f("journey_steps_proposal_id_index"), table_name="journey_steps")
    op.drop_table("journey_steps")
    op.drop_table("execution_steps")
    op.drop_table("target_leases")
    op.drop_table("revisions")
    op.drop_index(op.f("proposals_scenario_id_index"), table_name="proposals")
    op.drop_index(op.f("proposals_project_id_status_created_at_index"), table_name="proposals")
    op.drop_table("proposals")
    op.drop_table("log_lines")
    op.drop_index(op.f("executions_project_id_created_at_id_index"), table_name="executions")
    op.drop_index(op.f("executions_journey_id_created_at_index"), table_name="executions")
    op.drop_index(op.f("executions_job_id_index"), table_name="executions")
    op.drop_table("executions")
    op.drop_index(op.f("scenarios_project_id_deleted_at_index"), table_name="scenarios")
    op.drop_index(op.f("scenarios_feature_id_position_index"), table_name="scenarios")
    op.drop_table("scenarios")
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
    op.drop_table("tokens")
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
    op.drop_table("projects")
    op.drop_table("blobs")
