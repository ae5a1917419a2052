"""The editor's drafts become autosaves."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from webapp.models.migrations.tools import rewrite_json

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    # SQLite cannot rename constraints, so the rows move to new tables.
    _create_tables()
    columns = "id, blog_id, post_id, path, base_file_sha, base, fields, version, saved_at, job_id"
    op.execute(f"INSERT INTO autosaves ({columns}) SELECT {columns} FROM drafts")
    op.execute(
        "INSERT INTO autosave_images (id, autosave_id, reference, path, data) "
        "SELECT id, draft_id, reference, path, data FROM pasted_images"
    )
    for old, new in (("pasted_images", "autosave_images"), ("drafts", "autosaves")):
        _continue_ids(old, new)
        op.drop_table(old)
    rewrite_json("autosaves", "fields", _fields)
    rewrite_json("jobs", "params", _params, where="kind = 'commit_edit'")


def _create_tables() -> None:
    op.create_table(
        "autosaves",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("blog_id", sa.Integer(), nullable=False),
        sa.Column("post_id", sa.Integer(), nullable=True),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("refused_path", sa.Text(), nullable=True),
        sa.Column("base_file_sha", sa.Text(), nullable=True),
        sa.Column("base", sa.LargeBinary(), nullable=False),
        sa.Column("fields", sa.JSON(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("saved_at", sa.DateTime(), nullable=False),
        sa.Column("job_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["blog_id"], ["blogs.id"], name="fk_autosaves_blog_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name="fk_autosaves_job_id", ondelete="SET NULL"),
        sa.ForeignKeyConstraint(["post_id"], ["posts.id"], name="fk_autosaves_post_id", ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id", name="pk_autosaves"),
        sa.UniqueConstraint("post_id", name="uq_autosaves_post_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_autosaves_blog_id_path", "autosaves", ["blog_id", "path"])
    op.create_table(
        "autosave_images",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("autosave_id", sa.Integer(), nullable=False),
        sa.Column("reference", sa.Text(), nullable=False),
        sa.Column("path", sa.Text(), nullable=True),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["autosave_id"], ["autosaves.id"], name="fk_autosave_images_autosave_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_autosave_images"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_autosave_images_autosave_id", "autosave_images", ["autosave_id"])


def _continue_ids(old: str, new: str) -> None:
    """Keep the ids of deleted rows from being used again: a failed job may still name one."""
    if op.get_bind().dialect.name == "sqlite":
        op.execute(f"DELETE FROM sqlite_sequence WHERE name = '{new}'")
        op.execute(f"INSERT INTO sqlite_sequence SELECT '{new}', seq FROM sqlite_sequence WHERE name = '{old}'")
    else:
        op.execute(f"SELECT setval('{new}_id_seq', greatest(nextval('{old}_id_seq'), (SELECT max(id) FROM {old})))")


def _fields(fields: dict[str, Any]) -> dict[str, Any]:
    fields["front_matter"] = fields.pop("header")
    return fields


def _params(params: dict[str, Any]) -> dict[str, Any]:
    params["autosave_id"] = params.pop("draft_id")
    params["fields"] = _fields(params["fields"])
    return params
