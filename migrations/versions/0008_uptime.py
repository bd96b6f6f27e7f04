"""Roll-ups of runs, certificates' expiry, and the names of runners' secrets"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("monitor_states", sa.Column("certificate_expires_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("runners", sa.Column("secrets", postgresql.JSONB(), nullable=True))
    _create_rollups(
        "run_rollups",
        sa.Column("errors", sa.Integer(), nullable=False),
        sa.Column("degraded", sa.Integer(), nullable=False),
        sa.Column("flaky", sa.Integer(), nullable=False),
        sa.Column("up_seconds", sa.Double(), nullable=False),
        sa.Column("least_ms", sa.Integer(), nullable=True),
        sa.Column("most_ms", sa.Integer(), nullable=True),
        sa.Column("histogram", sa.Numeric(), nullable=False),
        sa.PrimaryKeyConstraint("monitor_id", "hours", "starts_at", name="run_rollups_pkey"),
    )
    op.create_index("run_rollups_project_id_starts_at_index", "run_rollups", ["project_id", "starts_at"])
    _create_rollups(
        "step_rollups",
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("passed_ms", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("monitor_id", "hours", "starts_at", "step", name="step_rollups_pkey"),
    )
    op.create_index("step_rollups_project_id_expires_at_index", "step_rollups", ["project_id", "expires_at"])


def _create_rollups(table: str, *own: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("monitor_id", sa.Uuid(), nullable=False),
        sa.Column("hours", sa.SmallInteger(), nullable=False),
        sa.Column("starts_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("passed", sa.Integer(), nullable=False),
        sa.Column("failed", sa.Integer(), nullable=False),
        sa.Column("down_seconds", sa.Double(), nullable=False),
        *own,
        sa.ForeignKeyConstraint(["monitor_id"], ["monitors.id"], name=f"{table}_monitor_id_fkey"),
    )


def downgrade() -> None:
    op.drop_table("step_rollups")
    op.drop_table("run_rollups")
    op.drop_column("runners", "secrets")
    op.drop_column("monitor_states", "certificate_expires_at")
