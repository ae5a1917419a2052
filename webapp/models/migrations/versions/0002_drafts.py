"""Drafts."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "drafts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("blog_id", sa.Integer(), nullable=False),
        sa.Column("post_id", sa.Integer(), nullable=True),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("base_file_sha", sa.Text(), nullable=True),
        sa.Column("base", sa.LargeBinary(), nullable=False),
        sa.Column("fields", sa.JSON(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("saved_at", sa.DateTime(), nullable=False),
        sa.Column("job_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["blog_id"], ["blogs.id"], name="fk_drafts_blog_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name="fk_drafts_job_id", ondelete="SET NULL"),
        sa.ForeignKeyConstraint(["post_id"], ["posts.id"], name="fk_drafts_post_id", ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id", name="pk_drafts"),
        sa.UniqueConstraint("post_id", name="uq_drafts_post_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_drafts_blog_id_path", "drafts", ["blog_id", "path"])
    op.create_table(
        "pasted_images",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("draft_id", sa.Integer(), nullable=False),
        sa.Column("reference", sa.Text(), nullable=False),
        sa.Column("path", sa.Text(), nullable=True),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["draft_id"], ["drafts.id"], name="fk_pasted_images_draft_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_pasted_images"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_pasted_images_draft_id", "pasted_images", ["draft_id"])
