"""The last verdict of the proof on each scenario"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    verdicts = ("PROVEN", "UNPROVEN", "INCONCLUSIVE", "NOT_APPLICABLE")
    op.create_table(
        "last_verdicts",
        sa.Column("scenario_id", sa.Uuid(), nullable=False),
        sa.Column("meaning", sa.Text(), nullable=False),
        sa.Column("verdict", sa.Enum(*verdicts, name="scenarioverdict", native_enum=False, length=40), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("waiver", sa.Text(), nullable=True),
        sa.Column("recorded_by", sa.Text(), nullable=False),
        sa.Column("recorded_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["scenario_id"], ["scenarios.id"], name=op.f("last_verdicts_scenario_id_fkey")),
        sa.PrimaryKeyConstraint("scenario_id", name=op.f("last_verdicts_pkey")),
    )


def downgrade() -> None:
    op.drop_table("last_verdicts")
