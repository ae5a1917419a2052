"""Rules outlive their accounts and say why they doubt a post. Alerts are kept by job, and not by message."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

from webapp.models.migrations.tools import rewrite_json

revision = "0008"
down_revision = "0007"

Row = dict[str, Any]


def upgrade() -> None:
    _rebuild_rules()
    _rebuild_alerts()
    rewrite_json("jobs", "params", _new_schedule, "kind = 'schedule_many'")


def _new_schedule(params: Row) -> Row:
    """Return a backlog's params with named fields. A yes that named no text is dropped, so those mails ask again."""
    requests = [{"post_id": post_id, "path": path, "at": at} for post_id, path, at in params["slots"]]
    return {"account_id": params["account_id"], "requests": requests}


def _rebuild_rules() -> None:
    # SQLite cannot change a reference in place. Nothing else refers to these two tables.
    accounts = {row["id"]: row for row in _rows("accounts", "id", "platform", "blog_id", "settings", "blog_settings")}
    old_rules = _rows("rules")
    old_candidates = _rows("rule_candidates")
    op.drop_table("rule_candidates")
    op.drop_table("rules")

    # A blog may have a rule on the shared account and one on its own. Only the second was at work, so it comes last.
    old_rules.sort(key=lambda rule: accounts[rule["account_id"]]["blog_id"] is not None)
    by_platform = {(rule["blog_id"], accounts[rule["account_id"]]["platform"]): rule for rule in old_rules}
    rules = {rule["id"]: _new_rule(rule, accounts[rule["account_id"]]) for rule in by_platform.values()}
    candidates = [_new_candidate(row, rules[row["rule_id"]]) for row in old_candidates if row["rule_id"] in rules]
    op.bulk_insert(_create_rules(), list(rules.values()))
    op.bulk_insert(_create_candidates(), candidates)
    if rules and op.get_bind().dialect.name == "postgresql":
        op.execute("SELECT setval(pg_get_serial_sequence('rules', 'id'), max(id)) FROM rules")


def _rows(table: str, *names: str) -> list[Row]:
    connection = op.get_bind()
    reflected = sa.Table(table, sa.MetaData(), autoload_with=connection, resolve_fks=False)
    columns = [reflected.c[name] for name in names] or list(reflected.c)
    return [dict(row) for row in connection.execute(sa.select(*columns)).mappings()]


def _new_rule(old: Row, account: Row) -> Row:
    kept = ("id", "blog_id", "account_id", "since", "tags", "locale", "delay_minutes")
    recent_sends = [datetime.fromtimestamp(moment, UTC).isoformat() for moment in old["recent"]]
    settings = account["settings"] | account["blog_settings"].get(str(old["blog_id"]), {})
    mails_unasked = old["mails_unasked"] and account["platform"] == "listmonk"
    return {name: old[name] for name in kept} | {
        "platform": account["platform"],
        "approved_lists": sorted(settings.get("list_ids", [])) if mails_unasked else None,
        "recent_sends": recent_sends,
    }


def _new_candidate(old: Row, rule: Row) -> Row:
    return {
        "rule_id": old["rule_id"],
        "post_id": old["post_id"],
        "awaited_since": rule["since"] if old["awaited"] else None,
        "doubt": "baseline" if old["doubtful"] else None,
        "look_at": old["look_at"],
        "held_because": old["held"] or None,
    }


def _create_rules() -> sa.Table:
    return op.create_table(
        "rules",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("blog_id", sa.Integer(), nullable=False),
        sa.Column("platform", sa.Text(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=True),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("tags", sa.JSON(), nullable=False),
        sa.Column("locale", sa.Text(), nullable=False),
        sa.Column("delay_minutes", sa.Integer(), nullable=False),
        sa.Column("approved_lists", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("restored_at", sa.DateTime(), nullable=True),
        sa.Column("recent_sends", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_rules_account_id", ondelete="SET NULL"),
        sa.ForeignKeyConstraint(["blog_id"], ["blogs.id"], name="fk_rules_blog_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_rules"),
        sa.UniqueConstraint("blog_id", "platform", name="uq_rules_blog_id_platform"),
        sqlite_autoincrement=True,
    )


def _create_candidates() -> sa.Table:
    table = op.create_table(
        "rule_candidates",
        sa.Column("rule_id", sa.Integer(), nullable=False),
        sa.Column("post_id", sa.Integer(), nullable=False),
        sa.Column("awaited_since", sa.DateTime(), nullable=True),
        sa.Column("doubt", sa.Text(), nullable=True),
        sa.Column("look_at", sa.DateTime(), nullable=True),
        sa.Column("held_because", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["post_id"], ["posts.id"], name="fk_rule_candidates_post_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["rule_id"], ["rules.id"], name="fk_rule_candidates_rule_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("rule_id", "post_id", name="pk_rule_candidates"),
    )
    op.create_index("ix_rule_candidates_post_id", "rule_candidates", ["post_id"])
    return table


def _rebuild_alerts() -> None:
    op.drop_table("alerts")  # Its causes were digests of messages, so trouble that goes on is reported once more.
    op.create_table(
        "sent_alerts",
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("request", sa.Text(), nullable=False),
        sa.Column("sent_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("cause", name="pk_sent_alerts"),
    )
    op.create_table(
        "pending_alerts",
        sa.Column("job_id", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name="fk_pending_alerts_job_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("job_id", name="pk_pending_alerts"),
    )
    # An alert that was not delivered is for the failure that ended just before it was asked for.
    op.execute("""
        INSERT INTO pending_alerts (job_id, due_at)
        SELECT id, ended_at FROM jobs WHERE id IN (
            SELECT (
                SELECT failed.id FROM jobs AS failed
                WHERE failed.state = 'failed' AND failed.kind != 'send_alert' AND failed.ended_at <= alert.created_at
                ORDER BY failed.ended_at DESC LIMIT 1
            )
            FROM jobs AS alert
            WHERE alert.kind = 'send_alert' AND alert.state NOT IN ('done', 'cancelled') AND NOT alert.dismissed
        )
    """)
    op.execute("UPDATE jobs SET params = '{}' WHERE kind = 'send_alert'")
