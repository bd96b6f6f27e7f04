"""Tables"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "monitors"
down_revision = "0001"


def upgrade() -> None:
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
        "runners",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("labels", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("concurrency", sa.Integer(), nullable=False),
        sa.Column("explore", sa.Boolean(), nullable=False),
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
        "runner_requests",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("runner_id", sa.Uuid(), nullable=False),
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
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("runner_requests_project_id_fkey")),
        sa.ForeignKeyConstraint(["runner_id"], ["runners.id"], name=op.f("runner_requests_runner_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("runner_requests_pkey")),
    )
    op.create_index(
        op.f("runner_requests_runner_id_created_at_index"), "runner_requests", ["runner_id", "created_at"], unique=False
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
        op.f("runs_monitor_id_started_at_id_index"), "runs", ["monitor_id", "started_at", "id"], unique=False
    )
    op.create_index(
        op.f("runs_project_id_started_at_id_index"), "runs", ["project_id", "started_at", "id"], unique=False
    )
    op.create_index(op.f("runs_request_id_index"), "runs", ["request_id"], unique=False)


def downgrade() -> None:
    op.drop_index(op.f("runs_request_id_index"), table_name="runs")
    op.drop_index(op.f("runs_project_id_started_at_id_index"), table_name="runs")
    op.drop_index(op.f("runs_monitor_id_started_at_id_index"), table_name="runs")
    op.drop_table("runs")
    op.drop_index(op.f("runner_requests_runner_id_created_at_index"), table_name="runner_requests")
    op.drop_table("runner_requests")
    op.drop_index(op.f("run_receipts_runner_id_received_at_index"), table_name="run_receipts")
    op.drop_table("run_receipts")
    op.drop_table("monitor_versions")
    op.drop_index(op.f("monitor_states_runner_id_index"), table_name="monitor_states")
    op.drop_table("monitor_states")
    op.drop_table("runners")
    op.drop_index(op.f("monitors_journey_id_index"), table_name="monitors")
    op.drop_table("monitors")
