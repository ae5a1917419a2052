"""Keep where each post's images really are. Cross-posts sent without this keep the URLs that they have."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "post_images",
        sa.Column("blog_id", sa.Integer, nullable=False),
        sa.Column("page", sa.Text, nullable=False),
        sa.Column("placements", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("blog_id", "page", name="pk_post_images"),
        sa.ForeignKeyConstraint(["blog_id"], ["blogs.id"], name="fk_post_images_blog_id", ondelete="CASCADE"),
    )
    op.execute("DELETE FROM checkups")  # Bodies are read in more dialects, so every blog is checked anew.
