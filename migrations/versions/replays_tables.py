"""Tables"""

import sqlalchemy as sa
from alembic import op

revision = "replays"
down_revision = "0001"


def upgrade() -> None:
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
    op.drop_index(op.f("bugs_replay_id_index"), table_name="bugs")
    op.drop_index(op.f("bugs_project_id_created_at_id_index"), table_name="bugs")
    op.drop_index(op.f("bugs_journey_id_index"), table_name="bugs")
    op.drop_table("bugs")
