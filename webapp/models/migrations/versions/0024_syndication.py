"""Add the links to what was shared by hand, and those that are written back to the blog."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.add_column("blogs", sa.Column("link_places", sa.JSON))
    op.create_table(
        "hand_shares",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("blog_id", sa.Integer, nullable=False),
        sa.Column("post_id", sa.Integer, nullable=False),
        sa.Column("site", sa.Text, nullable=False),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("kept_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_hand_shares"),
        sa.ForeignKeyConstraint(["blog_id"], ["blogs.id"], name="fk_hand_shares_blog_id", ondelete="CASCADE"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "links_back",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("blog_id", sa.Integer, nullable=False),
        sa.Column("post_id", sa.Integer, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("shape", "key", "site", "url")),
        sa.Column("crosspost_id", sa.Integer),
        sa.Column("job_id", sa.Integer),
        sa.Column("is_ours", sa.Boolean, nullable=False),
        sa.Column("is_withdrawn", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_links_back"),
        sa.ForeignKeyConstraint(["blog_id"], ["blogs.id"], name="fk_links_back_blog_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["crosspost_id"], ["crossposts.id"], name="fk_links_back_crosspost_id", ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name="fk_links_back_job_id", ondelete="SET NULL"),
    )
    for column in ("blog_id", "post_id"):
        op.create_index(f"ix_hand_shares_{column}", "hand_shares", [column])
    for column in ("blog_id", "post_id", "crosspost_id", "job_id"):
        op.create_index(f"ix_links_back_{column}", "links_back", [column])
