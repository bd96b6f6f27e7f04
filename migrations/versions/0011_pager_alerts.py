"""The PagerDuty alert that a notification belongs to"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("notifications", sa.Column("alert_id", sa.Uuid(), nullable=True))
    op.create_index(
        "notifications_alert_id_index", "notifications", ["alert_id"], postgresql_where="alert_id IS NOT NULL"
    )
    op.execute("UPDATE notifications SET alert_id = incident_id WHERE attempts > 0")


def downgrade() -> None:
    op.drop_column("notifications", "alert_id")
