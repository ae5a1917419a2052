"""Keep what the published site showed: each visit, the site's lists, and whether each post is live."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "site_visits",
        sa.Column("id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("site_urls", sa.JSON, nullable=False),
        sa.Column("choices", sa.Text, nullable=False),
        sa.Column("revision", sa.Text, nullable=False),
        sa.Column("changed_at", sa.DateTime, nullable=False),
        sa.Column("visited_at", sa.DateTime),
        sa.Column("due_at", sa.DateTime, nullable=False),
        sa.Column("problem", sa.Text, nullable=False),
        sa.Column("notes", sa.JSON, nullable=False),
        sa.Column("answers_anything", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_site_visits"),
        sa.ForeignKeyConstraint(["id"], ["blogs.id"], name="fk_site_visits_id", ondelete="CASCADE"),
    )
    op.create_table(
        "site_files",
        sa.Column("blog_id", sa.Integer, nullable=False),
        sa.Column("host", sa.Text, nullable=False),
        sa.Column("url_path", sa.Text, nullable=False),
        sa.Column("document", sa.JSON, nullable=False),
        sa.Column("validators", sa.JSON, nullable=False),
        sa.Column("fetched_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("blog_id", "host", "url_path", name="pk_site_files"),
        sa.ForeignKeyConstraint(["blog_id"], ["blogs.id"], name="fk_site_files_blog_id", ondelete="CASCADE"),
    )
    op.create_table(
        "live_pages",
        sa.Column("post_id", sa.Integer, nullable=False),
        sa.Column("blog_id", sa.Integer, nullable=False),
        sa.Column("stated", sa.Text, nullable=False),
        sa.Column("url_path", sa.Text, nullable=False),
        sa.Column("is_live", sa.Boolean, nullable=False),
        sa.Column("is_listed", sa.Boolean, nullable=False),
        sa.Column("etag", sa.Text, nullable=False),
        sa.Column("looked_at", sa.DateTime, nullable=False),
        sa.Column("left", sa.Text, nullable=False),
        sa.Column("left_at", sa.DateTime),
        sa.PrimaryKeyConstraint("post_id", name="pk_live_pages"),
        sa.ForeignKeyConstraint(["post_id"], ["posts.id"], name="fk_live_pages_post_id", ondelete="CASCADE"),
    )
    op.create_index("ix_live_pages_blog_id", "live_pages", ["blog_id"])
