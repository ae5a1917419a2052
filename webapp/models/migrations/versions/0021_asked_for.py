"""A cross-post remembers which version of the post its latest request was for."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.add_column("crossposts", sa.Column("asked_for", sa.Text, server_default="", nullable=False))
