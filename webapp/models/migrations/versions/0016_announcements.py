"""Keep the earlier announcements of a post that is announced again."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("crossposts", sa.Column("announcements", sa.JSON, nullable=False, server_default="[]"))
