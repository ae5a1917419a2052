"""Jobs get stable kinds, and columns for what was read from the names of their locks and errors."""

import sqlalchemy as sa
from alembic import op

from webapp.models.migrations.tools import add_reference, rename_column, replace_values

revision = "0002"
down_revision = "0001"

KINDS = {
    "tasks.scan.scan": "sync",
    "tasks.scan.index_words": "index_words",
    "tasks.checks.check": "check",
    "tasks.retag.retag": "retag",
    "tasks.undo.undo": "undo",
    "tasks.editor.commit_draft": "commit_edit",
    "tasks.editor.delete_post": "delete_post",
    "tasks.hero.set_hero": "set_hero",
    "tasks.syndication.send": "send",
    "tasks.syndication.send_test": "send_test",
    "tasks.syndication.update": "update_crosspost",
    "tasks.syndication.confirm": "confirm_crosspost",
    "tasks.syndication.send_many": "send_many",
    "tasks.syndication.compare": "compare_crossposts",
    "tasks.syndication.refresh": "refresh_account",
    "tasks.automation.apply": "apply_rule",
    "tasks.automation.schedule_many": "schedule_many",
    "tasks.automation.tell": "send_alert",
}
REMEDIES = {
    "AuthError": "fix_credentials",
    "Rejected": "open_pull_request",
    "NotDeployed": "send_anyway",
    "EditedThere": "overwrite",
}


def upgrade() -> None:
    replace_values("jobs", "kind", KINDS)
    op.execute("UPDATE jobs SET title = 'Sync' WHERE kind = 'sync'")
    rename_column("jobs", "fate", "ends_as")

    op.add_column("jobs", sa.Column("touches_repository", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute("UPDATE jobs SET touches_repository = true WHERE lock LIKE 'blog-%'")
    add_reference("jobs", "account_id", "accounts", "CASCADE")
    op.execute("UPDATE jobs SET account_id = (SELECT id FROM accounts WHERE 'account-' || accounts.id = jobs.lock)")

    for table in ("jobs", "crossposts"):
        rename_column(table, "cause", "remedy")
        op.execute(f"UPDATE {table} SET remedy = NULL WHERE remedy NOT IN {tuple(REMEDIES)}")
        replace_values(table, "remedy", REMEDIES)
    op.execute(
        "UPDATE jobs SET remedy = 'send_anyway' WHERE state = 'waiting' AND message LIKE 'Waiting for the site%'"
    )

    rename_column("blogs", "corrections", "overrides")
    rename_column("blogs", "scanned_at", "synced_at")
