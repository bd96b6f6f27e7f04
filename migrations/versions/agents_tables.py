"""Tables"""

import sqlalchemy as sa
from alembic import op

revision = "agents"
down_revision = "0001"


def upgrade() -> None:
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


def downgrade() -> None:
    op.drop_table("token_uses")
