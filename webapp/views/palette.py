"""The command palette: the posts, places and actions that fit what is typed, across blogs."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from flask import Blueprint, render_template, request, url_for
from sqlalchemy import false, or_, select

from webapp.blogs import listing
from webapp.blogs.counts import term_counts
from webapp.content.words import fold
from webapp.editing import autosaves
from webapp.models import Autosave, Blog, Post, db
from webapp.views.formatting import post_link
from webapp.views.navigation import SECTIONS

bp = Blueprint("palette", __name__)

MOST_POSTS, MOST_COMMANDS, MOST_TAGS, MOST_SEARCHES = 8, 10, 3, 3
MOST_REMEMBERED = 20


class Entry(NamedTuple):
    label: str
    icon: str
    url: str
    note: str = ""
    posts: bool = False  # It is a button, not a link.


@bp.get("/palette")
def options() -> str:
    """Render the options for `q`. `blog` and `path` say where the owner is, and each `recent` is "blog/path"."""
    typed = request.args.get("q", "").strip()[:200]
    words = fold(typed).split()
    blogs = sorted(Blog.all(), key=lambda blog: blog.name != request.args.get("blog"))
    opened = _opened(blogs, request.args.getlist("recent")[:MOST_REMEMBERED])
    here = (request.args.get("blog"), request.args.get("path"))
    in_hand = next((post for post in opened if (post.blog.name, post.path) == here), None)

    recent = [
        *(_post_entry(post) for post in opened if post is not in_hand),
        *map(_autosave_entry, autosaves.unfinished()),
    ]
    found = [entry for entry in recent if _fits(entry.label, words)]
    found += map(_post_entry, listing.with_title(blogs, typed, MOST_POSTS))
    posts = list(dict.fromkeys(found))[: MOST_POSTS if words else 5]
    fitting = (entry for entry in _commands(blogs, in_hand) if _fits(f"{entry.label} {entry.note}", words))
    commands = list(islice(fitting, MOST_COMMANDS))

    groups = {"Posts and pages" if words else "Recent": posts, "Go to or do": commands}
    if words and commands and fold(commands[0].label).startswith(words[0]):
        groups = dict(reversed(groups.items()))  # "tags" or "new" most likely means the command.
    if words:
        groups["Tags"] = list(islice(_tags(blogs, typed), MOST_TAGS))
        groups["Search the text"] = [
            Entry(f"Search for “{typed}”", "search", url_for("posts.index", name=blog.name, q=typed), blog.name)
            for blog in blogs[:MOST_SEARCHES]
        ]
    return render_template("_palette_options.html", groups=groups)


def _fits(text: str, words: Iterable[str]) -> bool:
    folded = fold(text)
    return all(word in folded for word in words)


def _opened(blogs: list[Blog], remembered: list[str]) -> list[Post]:
    """Return those of the remembered posts that are still there, in the same order."""
    ids = {blog.name: blog.id for blog in blogs}
    places = [(ids[name], path) for name, _, path in (each.partition("/") for each in remembered) if name in ids]
    is_wanted = or_(false(), *((Post.blog_id == blog_id) & (Post.path == path) for blog_id, path in places))
    posts = db.session.scalars(select(Post).where(is_wanted))
    return sorted(posts, key=lambda post: places.index((post.blog_id, post.path)))


def _post_entry(post: Post) -> Entry:
    note = " · ".join(filter(None, ["Draft" if post.draft else "", post.locale, post.blog.name]))
    return Entry(post.title, post.noun, post_link(post), note)


def _autosave_entry(autosave: Autosave) -> Entry:
    if autosave.post:
        return _post_entry(autosave.post)
    url = url_for("editor.edit", name=autosave.blog.name, path=autosave.path)
    return Entry(autosave.fields.title or "Untitled", "edit", url, f"Draft · {autosave.blog.name}")


def _commands(blogs: list[Blog], post: Post | None) -> Iterator[Entry]:
    """Yield every place and action, the nearest first."""
    if post:
        for label, icon, endpoint in (
            ("Edit this {}", "edit", "editor.edit"),
            ("Publish or share this {}", "send", "publish.dialog"),
            ("History of this {}", "history", "post_actions.history"),
            ("Hero image of this {}", "image", "heroes.choose"),
            ("Delete this {}", "trash", "url_moves.delete"),
        ):
            yield Entry(label.format(post.noun), icon, url_for(endpoint, name=post.blog.name, path=post.path))
    for blog in blogs[:1]:
        yield from _commands_of(blog)
    yield Entry("Home", "home", url_for("home.index"))
    yield Entry("Calendar", "calendar", url_for("calendar.index"))
    yield Entry("Activity", "activity", url_for("activity.index"))
    yield Entry("Settings", "settings", url_for("home.settings"), "General")
    yield Entry("Add a blog", "plus", url_for("blogs.add"))
    for label, section in (
        ("Connect an account", "accounts"),
        ("Time zone", "time-zone"),
        ("Failure alerts", "alerts"),
        ("Backups", "backups"),
        ("Webhooks: Discord, Slack, n8n", "webhooks"),
        ("Theme, light or dark", "browser"),
        ("Log out", "browser"),
    ):
        yield Entry(label, "settings", url_for("home.settings", _anchor=section), "Settings")
    for blog in blogs[1:]:
        yield from _commands_of(blog)


def _commands_of(blog: Blog) -> Iterator[Entry]:
    name = blog.name
    yield Entry("New post", "plus", url_for("post_actions.new_post", name=name), name, posts=True)
    for section in SECTIONS:
        yield Entry(section.label, section.icon, url_for(section.endpoint, name=name), name)
    yield Entry("Sync", "sync", url_for("blogs.sync", name=name), name, posts=True)
    yield Entry("Drafts", "edit", url_for("posts.index", name=name, show="drafts"), name)
    yield Entry("Settings", "settings", url_for("blogs.edit", name=name), name)
    yield Entry("Verify the published site", "globe", url_for("published.ask", name=name), name, posts=True)


def _tags(blogs: list[Blog], typed: str) -> Iterator[Entry]:
    wanted = typed.casefold()
    for blog in blogs:
        for tag in term_counts(blog):
            if tag.casefold().startswith(wanted):
                yield Entry(tag, "tag", url_for("posts.index", name=blog.name, tag=tag), blog.name)
