"""What is learnt about a blog's URLs, and how each post's URL is known."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("blogs", sa.Column("learnt_urls", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("blogs", sa.Column("url_questions", sa.JSON(), nullable=True))
    op.add_column("posts", sa.Column("url_source", sa.Text(), nullable=False, server_default="unknown"))
    op.execute("UPDATE posts SET url_source = 'generator' WHERE url_path IS NOT NULL")
    op.add_column("rule_candidates", sa.Column("awaits_url", sa.Boolean(), nullable=False, server_default=sa.false()))
