"""Add webhooks."""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.create_table(
        "webhooks",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("blog_id", sa.Integer),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("host", sa.Text, nullable=False),
        sa.Column("style", sa.Text, nullable=False),
        sa.Column("events", sa.JSON, nullable=False),
        sa.Column("is_gone", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_webhooks"),
        sa.ForeignKeyConstraint(["blog_id"], ["blogs.id"], name="fk_webhooks_blog_id", ondelete="CASCADE"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "webhook_deliveries",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("webhook_id", sa.Integer, nullable=False),
        sa.Column("blog_id", sa.Integer),
        sa.Column("post_id", sa.Integer),
        sa.Column("job_id", sa.Integer),
        sa.Column("message_id", sa.Text, nullable=False),
        sa.Column("event", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("link", sa.Text, nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("result", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_webhook_deliveries"),
        sa.ForeignKeyConstraint(
            ["webhook_id"], ["webhooks.id"], name="fk_webhook_deliveries_webhook_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["blog_id"], ["blogs.id"], name="fk_webhook_deliveries_blog_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name="fk_webhook_deliveries_job_id", ondelete="SET NULL"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_webhook_deliveries_webhook_id", "webhook_deliveries", ["webhook_id"])
    op.create_index("ix_webhook_deliveries_job_id", "webhook_deliveries", ["job_id"])
    op.create_table(
        "news_watches",
        sa.Column("id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("since", sa.DateTime, nullable=False),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("look_at", sa.DateTime),
        sa.PrimaryKeyConstraint("id", name="pk_news_watches"),
        sa.ForeignKeyConstraint(["id"], ["blogs.id"], name="fk_news_watches_id", ondelete="CASCADE"),
    )
    op.create_table(
        "post_news",
        sa.Column("post_id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("blog_id", sa.Integer, nullable=False),
        sa.Column("sha", sa.Text, nullable=False),
        sa.Column("words", sa.Text),
        sa.Column("crossposts", sa.JSON, nullable=False),
        sa.Column("pending", sa.Text),
        sa.Column("pending_since", sa.DateTime, nullable=False),
        sa.Column("look_at", sa.DateTime),
        sa.Column("problem", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("post_id", name="pk_post_news"),
        sa.ForeignKeyConstraint(["blog_id"], ["news_watches.id"], name="fk_post_news_blog_id", ondelete="CASCADE"),
    )
    op.create_index("ix_post_news_blog_id", "post_news", ["blog_id"])
