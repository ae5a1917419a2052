"""A new URL is checked without reading every post, and a commit remembers the tags' pages that it moved."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("posts", sa.Column("alias_words", sa.Text, server_default="", nullable=False))
    has_aliases = sa.text("alias_words <> ''")
    op.create_index("ix_posts_aliased", "posts", ["blog_id"], sqlite_where=has_aliases, postgresql_where=has_aliases)
    op.create_index("ix_posts_url_path", "posts", ["url_path"], postgresql_using="hash")
    op.add_column("commits", sa.Column("renamed_terms", sa.JSON))
    op.execute("UPDATE blogs SET detected_with = NULL")  # The next sync reads every file anew.
