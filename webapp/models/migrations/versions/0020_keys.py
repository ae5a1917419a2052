"""The index holds front matter keys and every taxonomy, and a blog remembers which names are no duplicates."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.create_table(
        "post_keys",
        sa.Column("post_id", sa.Integer(), sa.ForeignKey("posts.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("blog_id", sa.Integer(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_post_keys_blog_id_name_type", "post_keys", ["blog_id", "name", "type"])
    op.add_column("left_out_files", sa.Column("other_terms", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("blogs", sa.Column("not_duplicates", sa.JSON(), nullable=False, server_default="{}"))
    # The next sync reads every file anew, and the search index follows it.
    op.execute("UPDATE posts SET searched_sha = ''")
    op.execute("UPDATE blogs SET detected_with = NULL")
    op.execute("UPDATE blogs SET search_is_behind = true WHERE id IN (SELECT blog_id FROM posts)")
