"""Tables"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "proof"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "tests",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("journey_id", sa.Uuid(), nullable=False),
        sa.Column("journey_version", sa.Integer(), nullable=False),
        sa.Column("job_id", sa.Uuid(), nullable=False),
        sa.Column("target", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("model", sa.Text(), nullable=True),
        sa.Column("path", sa.Text(), nullable=True),
        sa.Column("scenarios", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("files", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("drafts", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("base", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("passed", sa.Boolean(), nullable=False),
        sa.Column("proof", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=True),
        sa.Column("review", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=True),
        sa.Column("steps_left", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("fault", sa.Text(), nullable=True),
        sa.Column("accepted_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name=op.f("tests_job_id_fkey")),
        sa.ForeignKeyConstraint(["journey_id"], ["journeys.id"], name=op.f("tests_journey_id_fkey")),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("tests_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("tests_pkey")),
        sa.UniqueConstraint("job_id", name=op.f("tests_job_id_key")),
    )
    op.create_index(op.f("tests_journey_id_created_at_index"), "tests", ["journey_id", "created_at"], unique=False)
    op.add_column("executions", sa.Column("test_id", sa.Uuid(), nullable=True))
    op.add_column(
        "executions",
        sa.Column(
            "purpose",
            sa.Enum("MANUAL", "GENERATION", "TARGETED", "FULL", name="purpose", native_enum=False, length=40),
            server_default="MANUAL",
            nullable=False,
        ),
    )
    op.add_column("executions", sa.Column("traced", sa.Boolean(), server_default=sa.text("false"), nullable=False))
    op.create_index(op.f("executions_test_id_index"), "executions", ["test_id"], unique=False)
    op.create_foreign_key(op.f("executions_test_id_fkey"), "executions", "tests", ["test_id"], ["id"])


def downgrade() -> None:
    op.drop_constraint(op.f("executions_test_id_fkey"), "executions", type_="foreignkey")
    op.drop_index(op.f("executions_test_id_index"), table_name="executions")
    op.drop_column("executions", "traced")
    op.drop_column("executions", "purpose")
    op.drop_column("executions", "test_id")
    op.drop_index(op.f("tests_journey_id_created_at_index"), table_name="tests")
    op.drop_table("tests")
