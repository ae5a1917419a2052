"""The index holds the words of each post's aliases, so that a new URL is checked without reading every post."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("posts", sa.Column("alias_words", sa.Text, server_default="", nullable=False))
    has_aliases = sa.text("alias_words <> ''")
    op.create_index("ix_posts_aliased", "posts", ["blog_id"], sqlite_where=has_aliases, postgresql_where=has_aliases)
    op.create_index("ix_posts_url_path", "posts", ["url_path"], postgresql_using="hash")
    op.execute("UPDATE blogs SET detected_with = NULL")  # The next sync reads every file anew.
