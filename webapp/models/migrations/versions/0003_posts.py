"""Deleted posts are remembered, so that one which comes back is known, and a blog says why it could not sync."""

from collections import defaultdict
from typing import Any
from urllib.parse import urlsplit

import sqlalchemy as sa
from alembic import op

from webapp.content.likeness import sketch
from webapp.models.migrations.tools import rewrite_json

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("posts", sa.Column("was_public", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("blogs", sa.Column("sync_error", sa.Text(), nullable=False, server_default=""))
    deleted_posts = op.create_table(
        "deleted_posts",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("blog_id", sa.Integer(), sa.ForeignKey("blogs.id", ondelete="CASCADE"), nullable=False),
        sa.Column("post_id", sa.Integer()),
        sa.Column("traits", sa.JSON(), nullable=False),
        sa.Column("was_public", sa.Boolean(), nullable=False),
        sa.Column("crosspost_ids", sa.JSON(none_as_null=True)),
        sa.Column("autosave_id", sa.Integer()),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_deleted_posts_blog_id", "deleted_posts", ["blog_id"])
    op.bulk_insert(deleted_posts, _posts_deleted_earlier())

    rewrite_json("blogs", "detected", _typed_site)
    rewrite_json("blogs", "overrides", lambda overrides: {name: value for name, value in overrides.items() if value})
    # Detection has learnt more, so each site is detected again.
    op.execute("UPDATE blogs SET detected_with = NULL")
    # A name that is not UTF-8 was stored with U+FFFD in it. Comparing every file finds it under its true name.
    mangled = "SELECT blog_id FROM posts WHERE path LIKE '%\ufffd%'"
    op.execute(f"UPDATE blogs SET indexed_commit = NULL WHERE id IN ({mangled})")


def _posts_deleted_earlier() -> list[dict[str, object]]:
    """Describe the deleted posts that left cross-posts or typed text, from what those hold of them."""
    connection = op.get_bind()
    texts: dict[tuple[int, str], str] = {}
    titles: dict[tuple[int, str], str] = {}
    url_paths: dict[tuple[int, str], str] = {}
    crossposts = defaultdict(list)
    autosaves = {}
    orphans = sa.text(
        "SELECT id, blog_id, path, title, first_url, sent, account_id FROM crossposts WHERE post_id IS NULL"
        " ORDER BY released, id"
    )
    # Of two for one account, the one that readers got counts.
    latest = {(row.blog_id, row.path, row.account_id): row for row in connection.execute(orphans.columns(sent=sa.JSON))}
    for row in latest.values():
        post = (row.blog_id, row.path)
        crossposts[post].append(row.id)
        titles[post] = row.title
        texts[post] = max(texts.get(post, ""), (row.sent or {}).get("body", ""), key=len)
        if row.first_url:
            url_paths[post] = urlsplit(row.first_url).path
    typed = "SELECT id, blog_id, path, base FROM drafts WHERE post_id IS NULL AND base_file_sha IS NOT NULL"
    for row in connection.execute(sa.text(typed)):
        autosaves[row.blog_id, row.path] = row.id
        texts[row.blog_id, row.path] = bytes(row.base).decode(errors="replace")
    return [
        {
            "blog_id": blog_id,
            "traits": {
                "path": path,
                "blob": "",
                "title": titles.get((blog_id, path), ""),
                "day": None,
                "locale": "",
                "url_path": url_paths.get((blog_id, path)),
                "sketch": sketch(text),
            },
            "was_public": (blog_id, path) in crossposts,
            "crosspost_ids": crossposts.get((blog_id, path)),
            "autosave_id": autosaves.get((blog_id, path)),
        }
        for (blog_id, path), text in texts.items()
    ]


def _typed_site(site: dict[str, Any]) -> dict[str, Any]:
    """Give names to what the detected settings held as pairs, and file the options under their generator."""
    site["locale_folders"] = {
        folder: {"locale": locale, "home": home} for folder, (locale, home) in site["locale_folders"].items()
    }
    site["inherited"] = [{"glob": glob, "values": values} for glob, values in site["inherited"]]
    if options := site.pop("options"):
        site[site["generator"]] = options
    return site
