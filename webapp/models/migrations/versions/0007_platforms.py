"""Remember what is on each platform, apart from blogs and accounts."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "known_posts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("login", sa.Text(), nullable=False),
        sa.Column("remote_id", sa.Text()),
        sa.Column("url", sa.Text()),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("original_url", sa.Text(), nullable=False),
        sa.Column("sketch", sa.JSON(), nullable=False),
        sa.Column("published_at", sa.DateTime()),
        sa.Column("archived", sa.JSON()),
        sa.PrimaryKeyConstraint("id", name="pk_known_posts"),
    )
    op.create_index("ix_known_posts_login", "known_posts", ["login"])
    op.create_table(
        "login_histories",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("login", sa.Text(), nullable=False),
        sa.Column("unseen_before", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_login_histories"),
        sa.UniqueConstraint("login", name="uq_login_histories_login"),
    )
