"""Pushes with their commits, files that are not in git yet, and why a promoted monitor has drifted"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "pushes",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("commit", sa.Text(), nullable=True),
        sa.Column("branch", sa.Text(), nullable=True),
        sa.Column("subject", sa.Text(), nullable=True),
        sa.Column("committed_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("ancestors", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("has_uncommitted", sa.Boolean(), nullable=False),
        sa.Column("is_mirror", sa.Boolean(), nullable=False),
        sa.Column("files_changed", sa.Integer(), nullable=False),
        sa.Column("pushed_by", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("pushes_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("pushes_pkey")),
    )
    op.create_index(op.f("pushes_project_id_created_at_id_index"), "pushes", ["project_id", "created_at", "id"])
    op.create_table(
        "files_not_in_git",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("project_id", sa.Uuid(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("base_hash", sa.Text(), nullable=True),
        sa.Column("versions", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("in_conflict", sa.Boolean(), nullable=False),
        sa.Column("written_by", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["base_hash"], ["blobs.hash"], name=op.f("files_not_in_git_base_hash_fkey")),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name=op.f("files_not_in_git_project_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("files_not_in_git_pkey")),
        sa.UniqueConstraint("project_id", "path", name=op.f("files_not_in_git_project_id_path_key")),
    )
    op.add_column("monitors", sa.Column("target_name", sa.Text(), nullable=True))
    op.add_column("monitors", sa.Column("drift", sa.Text(), nullable=True))
    op.add_column("monitors", sa.Column("drifted_at", sa.DateTime(timezone=True), nullable=True))
    op.execute("""
        UPDATE monitors SET target_name = (
            SELECT coalesce(arguments ->> 'target', '') FROM jobs
            WHERE kind = 'promote_journey' AND subject_id = monitors.journey_id
                AND outcome ->> 'name' = monitors.name AND outcome ->> 'promoted' = 'true'
            ORDER BY created_at DESC LIMIT 1
        )
    """)
    # A file came by a push if the next thing that its writer did, by the audit log, was one.
    op.execute("""
        INSERT INTO files_not_in_git (id, project_id, path, versions, in_conflict, written_by, created_at)
        SELECT gen_random_uuid(), project_id, path, '{}', false, updated_by, updated_at
        FROM (SELECT project_id, updated_by, updated_at FROM files GROUP BY 1, 2, 3 HAVING (
            SELECT kind FROM events
            WHERE events.project_id = files.project_id AND actor = files.updated_by AND at >= files.updated_at
            ORDER BY cursor LIMIT 1
        ) IS DISTINCT FROM 'files.pushed') AS own_writes
        JOIN files USING (project_id, updated_by, updated_at)
    """)


def downgrade() -> None:
    for column in ("drifted_at", "drift", "target_name"):
        op.drop_column("monitors", column)
    op.drop_table("files_not_in_git")
    op.drop_table("pushes")
