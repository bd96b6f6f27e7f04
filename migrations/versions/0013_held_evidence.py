"""Evidence that waits for its store, and the readings of each runner's clock"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("evidence", sa.Column("held", sa.LargeBinary(), nullable=True))
    op.create_index("evidence_held_index", "evidence", ["created_at"], postgresql_where="held IS NOT NULL")
    op.add_column("runners", sa.Column("clock_readings", sa.ARRAY(sa.Double()), server_default="{}", nullable=False))


def downgrade() -> None:
    op.drop_column("runners", "clock_readings")
    op.drop_index("evidence_held_index", "evidence")
    op.drop_column("evidence", "held")
