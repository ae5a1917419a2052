"""A commit's files become records, an undo can take back several commits, and tag batches get keyed steps."""

import sqlalchemy as sa
from alembic import op

from webapp.models.migrations.tools import rename_column, replace_values, rewrite_json

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    replace_values("commits", "state", {"declined": "closed"})
    rewrite_json("commits", "files", _as_records)
    for name in ("series", "checked_tip", "check_error"):
        op.add_column("commits", sa.Column(name, sa.Text()))

    op.add_column("commits", sa.Column("undoes", sa.JSON()))
    commits = sa.table("commits", sa.column("id"), sa.column("undoes_id"), sa.column("undoes", sa.JSON()))
    undos = sa.select(commits.c.id, commits.c.undoes_id).where(commits.c.undoes_id.is_not(None))
    for commit_id, undone_id in op.get_bind().execute(undos).all():
        op.get_bind().execute(commits.update().where(commits.c.id == commit_id).values(undoes=[undone_id]))
    op.execute("ALTER TABLE commits DROP COLUMN undoes_id")

    rename_column("blogs", "gathered", "tag_batch")
    rewrite_json("blogs", "tag_batch", _as_steps)


def _as_records(files: dict[str, list[object]]) -> dict[str, dict[str, object]]:
    return {path: dict(zip(("before", "after", "post_id"), facts, strict=True)) for path, facts in files.items()}


def _as_steps(operations: list[object]) -> list[dict[str, object]]:
    return [{"key": str(number), "operation": operation} for number, operation in enumerate(operations)]
