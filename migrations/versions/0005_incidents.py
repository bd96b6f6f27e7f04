"""Incidents, channels, notifications, maintenance and pauses"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0005"
down_revision = "0004"

# A trail starts with what the state knows: the time of the last pass, and the latest run if that did not pass.
_START_TRAILS = """
UPDATE monitor_states SET trail =
    CASE WHEN passed_at IS NULL THEN '[]'::jsonb ELSE jsonb_build_array(
        jsonb_build_object('run_id', gen_random_uuid(), 'started_at', passed_at, 'outcome', 'passed')
    ) END ||
    CASE WHEN result IS NULL OR result = 'PASSED' THEN '[]'::jsonb ELSE jsonb_build_array(
        jsonb_build_object('run_id', run_id, 'started_at', started_at, 'outcome', lower(result))
    ) END
"""


def upgrade() -> None:
    op.create_table(
        "channels",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column(
            "kind",
            sa.Enum("WEBHOOK", "PAGERDUTY", "APPRISE", name="channelkind", native_enum=False, length=40),
            nullable=False,
        ),
        sa.Column("service", sa.Text(), nullable=False),
        sa.Column("sealed", sa.LargeBinary(), nullable=False),
        sa.Column("created_by", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("channels_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("channels_pkey")),
        sa.UniqueConstraint("project_id", "name", name=op.f("channels_project_id_name_key")),
    )
    op.create_table(
        "maintenance_windows",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("monitors", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("starts_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("ends_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("created_by", sa.Text(), nullable=False),
        sa.Column("recurrence", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("maintenance_windows_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("maintenance_windows_pkey")),
    )
    op.create_index(
        op.f("maintenance_windows_project_id_ends_at_index"),
        "maintenance_windows",
        ["project_id", "ends_at"],
        unique=False,
    )
    op.create_table(
        "incidents",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("monitor_id", sa.Uuid(), nullable=False),
        sa.Column(
            "kind",
            sa.Enum("DOWN", "SILENT", "BROKEN", "DEGRADED", name="incidentkind", native_enum=False, length=40),
            nullable=False,
        ),
        sa.Column("opened_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("resolved_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("resolution", sa.Text(), nullable=True),
        sa.Column("acknowledged_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("acknowledged_by", sa.Text(), nullable=True),
        sa.Column("muted_until", sa.DateTime(timezone=True), nullable=True),
        sa.Column("run_id", sa.Uuid(), nullable=True),
        sa.Column("runners", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("cause", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("recurrences", sa.Integer(), nullable=False),
        sa.Column("assess_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["monitor_id"], ["monitors.id"], name=op.f("incidents_monitor_id_fkey")),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("incidents_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("incidents_pkey")),
    )
    op.create_index(
        op.f("incidents_monitor_id_opened_at_index"), "incidents", ["monitor_id", "opened_at"], unique=False
    )
    op.create_index(
        "incidents_open_index", "incidents", ["monitor_id", "kind"], unique=True, postgresql_where="resolved_at IS NULL"
    )
    op.create_index(
        op.f("incidents_project_id_opened_at_id_index"), "incidents", ["project_id", "opened_at", "id"], unique=False
    )
    op.create_index(op.f("incidents_run_id_index"), "incidents", ["run_id"], unique=False)
    op.create_table(
        "quiet_periods",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("monitor_id", sa.Uuid(), nullable=False),
        sa.Column("window_id", sa.Uuid(), nullable=True),
        sa.Column(
            "reason", sa.Enum("MAINTENANCE", "PAUSE", name="quietreason", native_enum=False, length=40), nullable=False
        ),
        sa.Column("starts_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("ends_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(["monitor_id"], ["monitors.id"], name=op.f("quiet_periods_monitor_id_fkey")),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("quiet_periods_project_id_fkey")),
        sa.ForeignKeyConstraint(
            ["window_id"], ["maintenance_windows.id"], name=op.f("quiet_periods_window_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("quiet_periods_pkey")),
        sa.UniqueConstraint("window_id", "monitor_id", name=op.f("quiet_periods_window_id_monitor_id_key")),
    )
    op.create_index(
        op.f("quiet_periods_monitor_id_ends_at_index"), "quiet_periods", ["monitor_id", "ends_at"], unique=False
    )
    op.create_index(op.f("quiet_periods_project_id_index"), "quiet_periods", ["project_id"], unique=False)
    op.create_table(
        "incident_notes",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("incident_id", sa.Uuid(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["incident_id"], ["incidents.id"], name=op.f("incident_notes_incident_id_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("incident_notes_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("incident_notes_pkey")),
    )
    op.create_index(op.f("incident_notes_incident_id_index"), "incident_notes", ["incident_id"], unique=False)
    op.create_table(
        "notifications",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("number", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("incident_id", sa.Uuid(), nullable=True),
        sa.Column(
            "event",
            sa.Enum("OPENED", "REMINDER", "RESOLVED", "TEST", name="notificationevent", native_enum=False, length=40),
            nullable=False,
        ),
        sa.Column("facts", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=True),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("gathered", sa.Boolean(), nullable=False),
        sa.Column("claimed_until", sa.DateTime(timezone=True), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("sent_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["incident_id"], ["incidents.id"], name=op.f("notifications_incident_id_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("notifications_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("notifications_pkey")),
    )
    op.create_index(op.f("notifications_incident_id_index"), "notifications", ["incident_id"], unique=False)
    op.create_index(
        op.f("notifications_project_id_channel_sent_at_index"),
        "notifications",
        ["project_id", "channel", "sent_at"],
        unique=False,
    )
    op.create_index(
        "notifications_waiting_index",
        "notifications",
        ["project_id", "channel", "number"],
        unique=False,
        postgresql_where="due_at IS NOT NULL",
    )
    op.add_column(
        "monitor_states",
        sa.Column(
            "trail", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), server_default="[]", nullable=False
        ),
    )
    op.add_column("monitors", sa.Column("paused_at", sa.DateTime(timezone=True), nullable=True))
    op.execute(_START_TRAILS)


def downgrade() -> None:
    op.drop_column("monitors", "paused_at")
    op.drop_column("monitor_states", "trail")
    for table in ("notifications", "incident_notes", "quiet_periods", "incidents", "maintenance_windows", "channels"):
        op.drop_table(table)
