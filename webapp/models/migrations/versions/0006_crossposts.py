"""Cross-posts get typed records and approvals, and a platform has one account for each blog."""

import hashlib
import json
from collections import defaultdict
from datetime import UTC
from typing import Any

import sqlalchemy as sa
from alembic import op

from webapp.models.migrations.tools import add_reference, replace_values, rewrite_json

revision = "0006"
down_revision = "0005"

MAIL_SETTINGS = ("title", "description", "tags", "list_ids", "template_id", "from_email")


def upgrade() -> None:
    _add_columns()
    _merge_doubled_accounts()
    op.create_index("ix_accounts_own", "accounts", ["platform", "blog_id"], unique=True)
    shared = sa.text("blog_id IS NULL")
    op.create_index(
        "ix_accounts_shared", "accounts", ["platform"], unique=True, sqlite_where=shared, postgresql_where=shared
    )

    _carry_over_approvals()
    replace_values("crossposts", "goal", {"approval": "publish"})  # A mail with no approval waits for one.
    _find_matches()
    rewrite_json("crossposts", "history", lambda entries: [{"at": at, "text": text} for at, text in entries])
    op.execute("UPDATE crossposts SET compared_sha = '' WHERE status = 'scheduled'")
    _move_batches()
    rewrite_json("jobs", "params", lambda params: _without(params, "goal"), "kind = 'send'")


def _add_columns() -> None:
    for name in ("paused", "unlisted_allowed", "in_doubt", "doubt_overruled"):
        op.add_column("crossposts", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    for name in ("approval", "attempted"):
        op.add_column("crossposts", sa.Column(name, sa.JSON()))
    op.add_column("crossposts", sa.Column("rejected_ids", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("crossposts", sa.Column("unmatched_status", sa.Text()))
    add_reference("crossposts", "batch_id", "jobs", "SET NULL")
    op.create_index("ix_crossposts_batch_id", "crossposts", ["batch_id"])
    op.add_column("accounts", sa.Column("remedy", sa.Text()))


def _merge_doubled_accounts() -> None:
    """Fold the accounts that a double click made into the last of them, which is the one that was sent to."""
    twins = defaultdict(list)
    for row in op.get_bind().execute(sa.text("SELECT id, platform, blog_id FROM accounts ORDER BY id")):
        twins[row.platform, row.blog_id].append(row.id)
    for *others, kept in twins.values():
        for other in others:
            _merge_account(other, kept)


def _merge_account(other: int, kept: int) -> None:
    def posts_of(account_id: int, condition: str = "true") -> str:
        return f"SELECT post_id FROM crossposts WHERE account_id = {account_id} AND {condition}"

    # Of two cross-posts of one post, one that readers got is kept.
    unreleased = f"account_id = {kept} AND NOT released"
    op.execute(f"DELETE FROM crossposts WHERE {unreleased} AND post_id IN ({posts_of(other, 'released')})")
    op.execute(f"DELETE FROM crossposts WHERE account_id = {other} AND post_id IN ({posts_of(kept)})")
    with_rule = f"SELECT blog_id FROM rules WHERE account_id = {kept}"
    op.execute(f"DELETE FROM rules WHERE account_id = {other} AND blog_id IN ({with_rule})")

    def repoint(params: dict[str, Any]) -> dict[str, Any]:
        return params | {"account_id": kept} if params.get("account_id") == other else params

    rewrite_json("jobs", "params", repoint)
    replace_values("jobs", "lock", {f"account-{other}": f"account-{kept}", f"bulk-{other}": f"bulk-{kept}"})
    for table in ("crossposts", "rules", "jobs"):
        op.execute(f"UPDATE {table} SET account_id = {kept} WHERE account_id = {other}")
    op.execute(f"DELETE FROM accounts WHERE id = {other}")


def _carry_over_approvals() -> None:
    """Tie the yes of each mail that is still to go to its present text, lists and time. One that failed asks again."""
    approved = sa.text("""
        SELECT c.id, c.blog_id, c.send_at, c.overrides, a.settings, a.blog_settings,
            p.title, p.description, p.hero, p.canonical, p.url, t.content, t.body_start
        FROM crossposts c JOIN accounts a ON a.id = c.account_id
            JOIN posts p ON p.id = c.post_id JOIN post_texts t ON t.post_id = p.id
        WHERE a.platform = 'listmonk' AND c.goal = 'publish' AND c.send_at IS NOT NULL
            AND c.status IN ('scheduled', 'queued', 'waiting', 'sending')
    """).columns(send_at=sa.DateTime, overrides=sa.JSON, settings=sa.JSON, blog_settings=sa.JSON)
    crossposts = sa.table("crossposts", sa.column("id"), sa.column("approval", sa.JSON))
    for row in op.get_bind().execute(approved).all():
        settings = row.settings | row.blog_settings.get(str(row.blog_id), {}) | row.overrides
        chosen = {name: settings[name] for name in MAIL_SETTINGS if name in settings}
        body = bytes(row.content).decode()[row.body_start :]
        sources = [row.title, row.description, body, row.hero, row.canonical or row.url, chosen]
        approval = {
            "text": hashlib.sha256(json.dumps(sources, sort_keys=True).encode()).hexdigest()[:24],
            "list_ids": sorted(settings.get("list_ids", [])),
            "at": row.send_at.replace(tzinfo=UTC).isoformat(),
        }
        op.get_bind().execute(crossposts.update().where(crossposts.c.id == row.id).values(approval=approval))


def _find_matches() -> None:
    """Let the owner take back what was adopted, marked by hand, or read from Medium's feed."""
    op.execute("UPDATE crossposts SET unmatched_status = 'unsent' WHERE status = 'published' AND adopted")
    on_medium = "account_id IN (SELECT id FROM accounts WHERE platform = 'medium')"
    op.execute(
        "UPDATE crossposts SET unmatched_status = 'unconfirmed' "
        f"WHERE status = 'published' AND NOT adopted AND (remote_id IS NULL OR {on_medium})"
    )


def _move_batches() -> None:
    """Have each cross-post name the bulk send that waits for it, which used to list them in its params."""
    batches = sa.text("SELECT id, params FROM jobs WHERE kind = 'send_many'").columns(params=sa.JSON)
    crossposts = sa.table("crossposts", sa.column("id"), sa.column("batch_id"))
    for job_id, params in op.get_bind().execute(batches).all():
        asked = crossposts.c.id.in_(params.get("asked") or [])
        op.get_bind().execute(crossposts.update().where(asked).values(batch_id=job_id))
    rewrite_json("jobs", "params", lambda params: _without(params, "asked"), "kind = 'send_many'")


def _without(params: dict[str, Any], name: str) -> dict[str, Any]:
    return {key: value for key, value in params.items() if key != name}
