"""What the page had met when a run failed"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("runs", sa.Column("page_log", postgresql.JSONB(), nullable=True))


def downgrade() -> None:
    op.drop_column("runs", "page_log")
