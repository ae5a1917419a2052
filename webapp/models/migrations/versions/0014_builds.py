"""Follow the builds of commits from now on, and give each blog a deploy hook."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "builds",
        sa.Column("commit_id", sa.Integer, nullable=False),
        sa.Column("sha", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("url", sa.Text),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("landed_at", sa.DateTime, nullable=False),
        sa.Column("looks", sa.Integer, nullable=False),
        sa.Column("forge", sa.Text),
        sa.Column("job_id", sa.Integer),
        sa.PrimaryKeyConstraint("commit_id", name="pk_builds"),
        sa.ForeignKeyConstraint(["commit_id"], ["commits.id"], name="fk_builds_commit_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name="fk_builds_job_id", ondelete="SET NULL"),
    )
    op.create_index("ix_builds_state", "builds", ["state"])
    op.create_index("ix_builds_job_id", "builds", ["job_id"])
    op.add_column("blogs", sa.Column("deploy_hook", sa.Text))
    op.add_column("blogs", sa.Column("rebuilt_at", sa.DateTime))
