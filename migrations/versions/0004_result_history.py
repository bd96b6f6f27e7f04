"""A result for each row of an outline, and each scenario's history"""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0004"
down_revision = "0003"

_STATUSES = ("PASSED", "SKIPPED", "UNKNOWN", "PENDING", "UNDEFINED", "AMBIGUOUS", "FAILED")


def _new_columns() -> list[sa.Column[Any]]:
    return [
        sa.Column("rows_missing", sa.Integer(), server_default="0", nullable=False),
        sa.Column("stored_rows", postgresql.JSONB(), server_default="[]", nullable=False),
        sa.Column("flaky", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("flaky_commit", sa.Text(), nullable=True),
        sa.Column("failing_since", sa.DateTime(timezone=True), nullable=True),
        sa.Column("failing_since_commit", sa.Text(), nullable=True),
        sa.Column("usual_duration_ms", sa.Double(), nullable=True),
        sa.Column("recent_duration_ms", sa.Double(), nullable=True),
    ]


def upgrade() -> None:
    for column in _new_columns():
        op.add_column("last_results", column)
    op.create_table(
        "past_results",
        sa.Column("id", sa.BigInteger(), sa.Identity(), primary_key=True),
        sa.Column("scenario_id", sa.Uuid(), sa.ForeignKey("scenarios.id"), nullable=False),
        sa.Column("os", sa.Text(), nullable=False),
        sa.Column("pass_name", sa.Text(), nullable=False),
        sa.Column("row_key", sa.Text(), nullable=False),
        sa.Column("example", postgresql.JSONB(), nullable=False),
        sa.Column("import_id", sa.Uuid(), sa.ForeignKey("result_imports.id"), nullable=False),
        sa.Column("ran_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("commit_sha", sa.Text(), nullable=True),
        sa.Column("status", sa.Enum(*_STATUSES, name="scenariostatus", native_enum=False, length=40), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("duration_ms", sa.Double(), nullable=False),
    )
    op.create_index("past_results_scenario_id_ran_at_index", "past_results", ["scenario_id", "ran_at"])


def downgrade() -> None:
    op.drop_table("past_results")
    for column in _new_columns():
        op.drop_column("last_results", column.name)
