"""Keep each request to publish a post on its blog, and when each autosave was started."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

REFERENCES = {"post_id": "posts", "autosave_id": "autosaves", "job_id": "jobs", "commit_id": "commits"}


def upgrade() -> None:
    op.create_table(
        "publications",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("blog_id", sa.Integer, nullable=False),
        *(sa.Column(column, sa.Integer) for column in REFERENCES),
        sa.Column("path", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("aim", sa.Text, nullable=False),
        sa.Column("due_at", sa.DateTime, nullable=False),
        sa.Column("date", sa.Text, nullable=False),
        sa.Column("message", sa.Text, nullable=False),
        sa.Column("may_break", sa.Boolean, nullable=False),
        sa.Column("shares", sa.JSON, nullable=False),
        sa.Column("declined", sa.JSON, nullable=False),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("stage_at", sa.DateTime, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("error", sa.Text, nullable=False),
        sa.Column("dismissed", sa.Boolean, nullable=False),
        sa.Column("url", sa.Text),
        sa.Column("committed_at", sa.DateTime),
        sa.Column("live_at", sa.DateTime),
        sa.Column("shared_at", sa.DateTime),
        sa.PrimaryKeyConstraint("id", name="pk_publications"),
        sa.ForeignKeyConstraint(["blog_id"], ["blogs.id"], name="fk_publications_blog_id", ondelete="CASCADE"),
        *(
            sa.ForeignKeyConstraint([column], [f"{table}.id"], name=f"fk_publications_{column}", ondelete="SET NULL")
            for column, table in REFERENCES.items()
        ),
        sqlite_autoincrement=True,
    )
    for columns in (["stage", "due_at"], ["blog_id", "due_at"], *([column] for column in REFERENCES)):
        op.create_index(f"ix_publications_{'_'.join(columns)}", "publications", columns)
    op.add_column("autosaves", sa.Column("started_at", sa.DateTime))
