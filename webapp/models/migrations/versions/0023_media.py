"""Add the media library."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.create_table(
        "media_surveys",
        sa.Column("id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("version", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_media_surveys"),
        sa.ForeignKeyConstraint(["id"], ["blogs.id"], name="fk_media_surveys_id", ondelete="CASCADE"),
    )
    op.create_table(
        "media_files",
        sa.Column("blog_id", sa.Integer, nullable=False),
        sa.Column("place", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("path", sa.Text, nullable=False),
        sa.Column("blob", sa.Text, nullable=False),
        sa.Column("size", sa.BigInteger),
        sa.Column("in_lfs", sa.Boolean, nullable=False),
        sa.Column("is_unused", sa.Boolean, nullable=False),
        sa.Column("is_doubtful", sa.Boolean, nullable=False),
        sa.Column("copies", sa.Integer, nullable=False),
        sa.Column("lacks_alt", sa.Integer, nullable=False),
        sa.Column("words", sa.Text, nullable=False),
        sa.Column("doubt", sa.Text, nullable=False),
        sa.Column("used_by", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("blog_id", "place", name="pk_media_files"),
        sa.ForeignKeyConstraint(["blog_id"], ["blogs.id"], name="fk_media_files_blog_id", ondelete="CASCADE"),
    )
    op.create_index("ix_media_files_blog_id_blob", "media_files", ["blog_id", "blob"])
    op.create_table(
        "media_uploads",
        sa.Column("blog_id", sa.Integer, nullable=False),
        sa.Column("blob", sa.Text, nullable=False),
        sa.Column("added_at", sa.DateTime, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("blog_id", "blob", name="pk_media_uploads"),
        sa.ForeignKeyConstraint(["blog_id"], ["blogs.id"], name="fk_media_uploads_blog_id", ondelete="CASCADE"),
    )
