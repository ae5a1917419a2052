"""The index holds the time before which a site keeps a post back, such as Hugo's publishDate."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("posts", sa.Column("live_from", sa.DateTime))
    op.execute("UPDATE blogs SET detected_with = NULL")  # The next sync reads every file anew.
