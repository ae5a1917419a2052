"""The index holds pages and left-out files too, and a job says which files it did not touch."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("posts", sa.Column("is_page", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.drop_index("ix_posts_listed", "posts")
    listed = ["blog_id", "sort_date", "id", "is_page", "draft", "locale", "published_at", "has_tags", "has_hero"]
    op.create_index("ix_posts_listed", "posts", listed)
    op.create_table(
        "left_out_files",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("blog_id", sa.Integer(), sa.ForeignKey("blogs.id", ondelete="CASCADE"), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("sha", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("movable", sa.Boolean(), nullable=False),
        sa.Column("looks_like_post", sa.Boolean(), nullable=False),
        sa.Column("tags", sa.JSON(), nullable=False),
        sa.Column("categories", sa.JSON(), nullable=False),
        sa.Column("opening", sa.LargeBinary(), nullable=False),
        sa.UniqueConstraint("blog_id", "path", name="uq_left_out_files_blog_id_path"),
    )
    op.add_column("crossposts", sa.Column("asked_as_page", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("jobs", sa.Column("untouched", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("blogs", sa.Column("settled", sa.JSON(), nullable=False, server_default="[]"))
    # The next sync reads every file anew, and so finds those that were passed over.
    op.execute("UPDATE blogs SET detected_with = NULL")
