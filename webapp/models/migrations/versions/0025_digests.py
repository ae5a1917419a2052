"""Add digests, and the rules that make them."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.add_column("crossposts", sa.Column("digest_key", sa.Text))
    op.add_column("crossposts", sa.Column("digest", sa.JSON))
    op.create_index("ix_crossposts_digest_key_account_id", "crossposts", ["digest_key", "account_id"], unique=True)
    op.create_table(
        "digest_rules",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("blog_id", sa.Integer, nullable=False),
        sa.Column("platform", sa.Text, nullable=False),
        sa.Column("account_id", sa.Integer),
        sa.Column("since", sa.DateTime, nullable=False),
        sa.Column("tags", sa.JSON, nullable=False),
        sa.Column("locale", sa.Text, nullable=False),
        sa.Column("approved_lists", sa.JSON),
        sa.Column("restored_at", sa.DateTime),
        sa.Column("rhythm", sa.JSON, nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("intro", sa.Text, nullable=False),
        sa.Column("overrides", sa.JSON, nullable=False),
        sa.Column("due_after", sa.DateTime, nullable=False),
        sa.Column("newest_post_id", sa.Integer, nullable=False),
        sa.Column("awaited_ids", sa.JSON, nullable=False),
        sa.Column("looked_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_digest_rules"),
        sa.ForeignKeyConstraint(["blog_id"], ["blogs.id"], name="fk_digest_rules_blog_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name="fk_digest_rules_account_id", ondelete="SET NULL"
        ),
        sa.UniqueConstraint("blog_id", "platform", name="uq_digest_rules_blog_id_platform"),
        sqlite_autoincrement=True,
    )
