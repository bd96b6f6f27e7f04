"""Tables"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "results"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "checks",
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("inputs_digest", sa.Text(), nullable=False),
        sa.Column("definition_count", sa.Integer(), nullable=False),
        sa.Column("steps_checked", sa.Boolean(), nullable=False),
        sa.Column("error_count", sa.Integer(), nullable=False),
        sa.Column("warning_count", sa.Integer(), nullable=False),
        sa.Column("info_count", sa.Integer(), nullable=False),
        sa.Column("checked_by", sa.Text(), nullable=False),
        sa.Column("checked_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("checks_project_id_fkey")),
        sa.PrimaryKeyConstraint("project_id", name=op.f("checks_pkey")),
    )
    op.create_table(
        "result_imports",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("os", sa.Text(), nullable=False),
        sa.Column("commit_sha", sa.Text(), nullable=True),
        sa.Column("cli_version", sa.Text(), nullable=True),
        sa.Column("run_url", sa.Text(), nullable=True),
        sa.Column("ran_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("imported_by", sa.Text(), nullable=False),
        sa.Column("run_errors", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("matched_count", sa.Integer(), nullable=False),
        sa.Column("unmatched_count", sa.Integer(), nullable=False),
        sa.Column("unmatched", postgresql.JSONB(none_as_null=True, astext_type=sa.Text()), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("result_imports_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("result_imports_pkey")),
        sa.UniqueConstraint("project_id", "digest", name=op.f("result_imports_project_id_digest_key")),
    )
    op.create_index(
        op.f("result_imports_project_id_created_at_id_index"),
        "result_imports",
        ["project_id", "created_at", "id"],
        unique=False,
    )
    op.create_table(
        "findings",
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column(
            "severity",
            sa.Enum("ERROR", "WARNING", "INFO", name="severity", native_enum=False, length=40),
            nullable=False,
        ),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("line", sa.Integer(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("file_hash", sa.Text(), nullable=True),
        sa.Column("feature_id", sa.Uuid(), nullable=True),
        sa.Column("scenario_id", sa.Uuid(), nullable=True),
        sa.ForeignKeyConstraint(["feature_id"], ["features.id"], name=op.f("findings_feature_id_fkey")),
        sa.ForeignKeyConstraint(["project_id"], ["checks.project_id"], name=op.f("findings_project_id_fkey")),
        sa.ForeignKeyConstraint(["scenario_id"], ["scenarios.id"], name=op.f("findings_scenario_id_fkey")),
        sa.PrimaryKeyConstraint("project_id", "position", name=op.f("findings_pkey")),
    )
    op.create_index(op.f("findings_feature_id_index"), "findings", ["feature_id"], unique=False)
    op.create_table(
        "last_results",
        sa.Column("scenario_id", sa.Uuid(), nullable=False),
        sa.Column("os", sa.Text(), nullable=False),
        sa.Column("pass_name", sa.Text(), nullable=False),
        sa.Column("import_id", sa.Uuid(), nullable=False),
        sa.Column("meaning", sa.Text(), nullable=False),
        sa.Column(
            "status",
            sa.Enum(
                "PASSED",
                "SKIPPED",
                "UNKNOWN",
                "PENDING",
                "UNDEFINED",
                "AMBIGUOUS",
                "FAILED",
                name="scenariostatus",
                native_enum=False,
                length=40,
            ),
            nullable=False,
        ),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("duration_ms", sa.Double(), nullable=False),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("rows_run", sa.Integer(), nullable=False),
        sa.Column("rows_passed", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["import_id"], ["result_imports.id"], name=op.f("last_results_import_id_fkey")),
        sa.ForeignKeyConstraint(["scenario_id"], ["scenarios.id"], name=op.f("last_results_scenario_id_fkey")),
        sa.PrimaryKeyConstraint("scenario_id", "os", "pass_name", name=op.f("last_results_pkey")),
    )


def downgrade() -> None:
    op.drop_table("last_results")
    op.drop_index(op.f("findings_feature_id_index"), table_name="findings")
    op.drop_table("findings")
    op.drop_index(op.f("result_imports_project_id_created_at_id_index"), table_name="result_imports")
    op.drop_table("result_imports")
    op.drop_table("checks")
