"""Tables"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "agents"
down_revision = "0001"


def upgrade() -> None:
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
    op.drop_index(op.f("alignments_journey_id_created_at_index"), table_name="alignments")
    op.drop_table("alignments")
