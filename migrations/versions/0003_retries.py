"""Retries, degraded runs, and what runners can do"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("runners", sa.Column("abilities", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False))
    op.add_column("monitors", sa.Column("retries", sa.Integer(), server_default="0", nullable=False))
    op.add_column("monitors", sa.Column("degraded_after_seconds", sa.Double(), nullable=True))
    op.add_column("monitors", sa.Column("needs", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False))
    op.add_column("runs", sa.Column("earlier_attempts", postgresql.JSONB(), server_default="[]", nullable=False))
    op.add_column("runs", sa.Column("flaky", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("runs", sa.Column("degraded", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("runs", sa.Column("degraded_reason", sa.Text(), nullable=True))


def downgrade() -> None:
    op.drop_column("runners", "abilities")
    for column in ("retries", "degraded_after_seconds", "needs"):
        op.drop_column("monitors", column)
    for column in ("earlier_attempts", "flaky", "degraded", "degraded_reason"):
        op.drop_column("runs", column)
