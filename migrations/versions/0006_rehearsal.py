"""A generated test's rehearsal as a monitor"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("tests", sa.Column("rehearsal", postgresql.JSONB(), nullable=True))


def downgrade() -> None:
    op.drop_column("tests", "rehearsal")
