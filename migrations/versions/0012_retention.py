"""When retention began for a project"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("projects", sa.Column("kept_before", sa.DateTime(timezone=True), nullable=True))
    op.execute("UPDATE projects SET kept_before = now()")


def downgrade() -> None:
    op.drop_column("projects", "kept_before")
