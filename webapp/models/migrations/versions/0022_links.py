"""Findings have fixes and can be ignored, and outside links are remembered."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.execute("DELETE FROM findings")  # The next look at the page checks anew.
    op.execute("DELETE FROM checkups")
    op.add_column("checkups", sa.Column("coverage", sa.JSON))
    op.add_column("checkups", sa.Column("answers", sa.JSON))
    op.add_column("findings", sa.Column("post_id", sa.Integer, nullable=False, server_default="0"))
    op.add_column("findings", sa.Column("fix", sa.Text))
    for name in ("key", "target", "fixed"):
        op.add_column("findings", sa.Column(name, sa.Text, nullable=False, server_default=""))
    for name in ("is_safe", "can_unlink"):
        op.add_column("findings", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "ignored_findings",
        sa.Column("blog_id", sa.Integer, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("blog_id", "key", name="pk_ignored_findings"),
        sa.ForeignKeyConstraint(["blog_id"], ["blogs.id"], name="fk_ignored_findings_blog_id", ondelete="CASCADE"),
    )
    op.create_table(
        "outside_links",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("blog_id", sa.Integer, nullable=False),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("days", sa.JSON, nullable=False),
        sa.Column("is_used", sa.Boolean, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("moved_to", sa.Text, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("failed_at", sa.DateTime),
        sa.Column("due_at", sa.DateTime, nullable=False),
        sa.Column("copies", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_outside_links"),
        sa.ForeignKeyConstraint(["blog_id"], ["blogs.id"], name="fk_outside_links_blog_id", ondelete="CASCADE"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_outside_links_blog_id", "outside_links", ["blog_id"])
    op.create_table(
        "link_watches",
        sa.Column("id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("due_at", sa.DateTime),
        sa.Column("learnt_at", sa.DateTime),
        sa.PrimaryKeyConstraint("id", name="pk_link_watches"),
        sa.ForeignKeyConstraint(["id"], ["blogs.id"], name="fk_link_watches_id", ondelete="CASCADE"),
    )
